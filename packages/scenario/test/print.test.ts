import { expect, test } from 'vitest';
import { scenarioToYaml } from '../print.ts';
import { load } from './support.ts';

test('a tidy file prints as itself', () => {
  const text = `name: Ambush
map:
  rows:
    - "..f"
    - "#.+"
rules: { turns: simultaneous }
teams:
  - { name: Red, color: "#dd3333" }
abilities:
  blink: { reach: 9 }
units:
  - { at: [0, 0], team: 0, name: "a: [ b ], c", icon: 将, strategy: prophet, params: { depth: 2 } }
  - { rect: { from: [1, 0], to: [2, 0] }, team: each, hp: 5, abilities: [blink, bolt] }
spawners:
  - { at: [1, 1], count: 3, unit: { team: 1 } }
`;
  expect(scenarioToYaml(load(text))).toBe(text);
});

test("a stranger's text cannot steer a terminal", () => {
  const scenario = load({ name: 'a\x1b[2J\x9b\u202eb', map: { width: 1, height: 1 } });
  expect(scenarioToYaml(scenario)).toBe('name: "a\\u001b[2J\\u009b\\u202eb"\nmap: { width: 1, height: 1 }\n');
});

test('a scenario too large for YAML prints as a file that loads, also under a comment', () => {
  const units = Array.from({ length: 8000 }, (_, x) => ({ at: [x, 0], name: `\x9b${'将'.repeat(90)}` }));
  const scenario = load({ map: { width: 1, height: 1 }, units });
  const text = scenarioToYaml(scenario);
  expect(text).not.toContain('\x9b');
  expect(load(`# A comment\n${text}`)).toStrictEqual(scenario);
});
