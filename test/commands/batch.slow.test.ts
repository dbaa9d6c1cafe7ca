import { expect, test } from 'vitest';
import { batchJson } from '../support/batches.ts';

// So many battles could outlast the usual limit on a busy machine.
test('save 5 is even within chance over 1,000 seeds', { timeout: 600_000 }, async () => {
  const { matches, teams, lead } = await batchJson('--save 5 --seeds 1..1000');
  expect([matches, teams[0].wins + teams[1].wins]).toEqual([1000, 1000]);
  expect(teams[0].low).toBeLessThan(0.5);
  expect(teams[0].high).toBeGreaterThan(0.5);
  expect(lead.withinNoise).toBe(true);
});
