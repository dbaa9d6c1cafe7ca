import { expect, test } from 'vitest';
import { edited, load, snapshotOfText } from '../../editor/model/snapshot.ts';

test("choosing granted abilities writes the rule, and none of the seats' abilities", () => {
  const text = 'map: { width: 5, height: 1 }\nunits:\n  - { at: [0, 0], strategy: blinker }\n';
  const snapshot = snapshotOfText(text);
  const { scenario } = load(snapshot);
  const result = edited(snapshot, scenario, { ...scenario, rules: { ...scenario.rules, abilities: 'granted' } });
  expect(result.text).toContain('abilities: granted');
  expect(result.text).not.toContain('warp');
  expect(load(result).scenario.units[0].abilities).toBeUndefined();
});
