import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chartOf, clusterMarks } from '../../panels/models/chart.ts';
import { following, ticksOf, zoomed } from '../../panels/models/scale.ts';
import { firstRoundWhere } from '../../../packages/reading/life.ts';

const whole = { from: 0, to: 100_000 };

test('ticks are round numbers inside the view', () => {
  expect(ticksOf({ from: 0, to: 104 }, 6)).toEqual([0, 20, 40, 60, 80, 100]);
  expect(ticksOf({ from: 997, to: 1000 }, 10)).toEqual([997, 998, 999, 1000]);
  expect(ticksOf({ from: 0, to: 0 }, 10)).toEqual([0]);
});

test('zooming keeps its anchor in view and stays inside the match', () => {
  const zooms = fc.array(fc.tuple(fc.constantFrom(0.5, 0.9, 1.1, 2, 50), fc.double({ min: 0, max: 1, noNaN: true })));
  fc.assert(
    fc.property(zooms, (steps) => {
      let view = whole;
      for (const [factor, place] of steps) {
        const anchor = Math.round(view.from + place * (view.to - view.from));
        view = zoomed(view, factor, anchor, whole);
        expect([0, view.from, anchor, view.to, whole.to]).toEqual(
          [0, view.from, anchor, view.to, whole.to].toSorted((a, b) => a - b),
        );
        expect(view.to - view.from).toBeGreaterThanOrEqual(10);
      }
    }),
  );
});

test('a view follows the round that leaves it', () => {
  expect(following({ from: 0, to: 100 }, 100, whole)).toEqual({ from: 0, to: 100 });
  expect(following({ from: 0, to: 100 }, 500, whole)).toEqual({ from: 450, to: 550 });
  expect(following({ from: 0, to: 100 }, 99_999, whole)).toEqual({ from: 99_900, to: 100_000 });
});

test('a chart is scaled to what its view shows', () => {
  const teams = [{ team: 3, alive: [100, 8, 4, 2], kills: [0, 1, 2, 6], deaths: [0, 0, 2, 2] }];
  const samples = { rounds: [0, 10, 20, 30], teams };
  expect(chartOf(samples, 'alive', { from: 10, to: 20 })).toMatchObject({
    top: 8,
    shapes: [{ team: 3, line: 'M0.00 0.0L100.00 50.0' }],
  });
  expect(chartOf(samples, 'kd', { from: 0, to: 30 }).top).toBe(3);
});

test("many teams' counts are stacked, and their ratios are not", () => {
  const teams = [0, 1, 2, 3].map((team) => ({ team, alive: [1, 1], kills: [2, 2], deaths: [0, 0] }));
  const chart = (metric) => chartOf({ rounds: [0, 1], teams }, metric, { from: 0, to: 1 });
  expect(chart('alive').shapes[1].area).toBe('M0.00 50.0L100.00 50.0L100.00 75.0L0.00 75.0');
  expect([chart('alive').top, chart('kd').top]).toEqual([4, 2]);
});

test('marks that would overlap are gathered', () => {
  const marks = [5, 6, 50, 200].map((round) => ({ round, type: 'rewind' as const }));
  const clusters = clusterMarks(marks, { from: 0, to: 100 }, 20);
  expect(clusters.map((cluster) => cluster.map(({ round }) => round))).toEqual([[5, 6], [50]]);
});

test('the first passing round is found with few probes, all in range', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(100_001), fc.nat(100_000), async (answer, near) => {
      const probes: number[] = [];
      const passes = (round: number) => Promise.resolve(probes.push(round) > 0 && round >= answer);
      expect(await firstRoundWhere(whole, near, passes)).toBe(answer);
      expect(probes.length).toBeLessThanOrEqual(4 + 2 * Math.log2(2 + Math.abs(answer - near)));
      expect(probes.filter((round) => round < whole.from || round > whole.to)).toEqual([]);
    }),
  );
});
