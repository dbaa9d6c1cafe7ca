import { expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import type { MatchEvent } from '../../core/events.ts';
import { replayBytes } from '../../exports/page.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';
import { unitReportOf } from '../unit-report.ts';

/** The same figures by a plain reading of the events. */
function storyFrom(events: readonly MatchEvent[], unit: number) {
  const hits = events.filter((event) => event.type === 'attack' || event.type === 'damage');
  const sum = (some: typeof hits) => some.reduce((total, { damage }) => total + damage, 0);
  const own = events.filter((event) => 'why' in event && event.unit === unit);
  return {
    turns: own.length,
    damageDealt: sum(hits.filter((hit) => hit.unit === unit)),
    damageTaken: sum(hits.filter((hit) => hit.target === unit)),
    idle: own.filter(({ type }) => type === 'idle').length,
    failed: own.filter(({ type }) => type === 'fail').length,
  };
}

const total = (counts: ReadonlyMap<unknown, number>) => [...counts.values()].reduce((sum, count) => sum + count, 0);

test.each([
  [6, '1'],
  [10, '1'],
  [10, '2'],
  [10, '3'],
])('save %i with seed %s agrees with its events and its team table', async (save, seed) => {
  const { replay, events, result } = await play(save, { seed, rounds: save === 6 ? 30 : undefined });
  const report = await unitReportOf(replay);
  const units = [...report.units()];
  expect(units.map(({ unit }) => unit)).toEqual(events.flatMap((event) => (event.type === 'spawn' ? event.unit : [])));
  for (const story of units) {
    expect({ ...story, idle: total(story.idle), failed: total(story.failed) }).toMatchObject(
      storyFrom(events, story.unit),
    );
    const death = events.findLast((event) => event.type === 'death' && event.unit === story.unit);
    if (story.fate === 'killed') expect(death).toMatchObject({ round: story.leftIn, by: story.killedBy!.unit });
  }
  const countOf = (team: number, fate: string) =>
    units.filter((unit) => unit.team === team && unit.fate === fate).length;
  expect(result.teams).toMatchObject(
    report.teams().map(({ team, killedBy }) => ({ team, alive: countOf(team, 'survived'), deaths: total(killedBy) })),
  );
  expect(units.filter(({ fate }) => fate === 'unknown')).toEqual([]);
});

test('places follow the order of falling', async () => {
  const { replay } = await play(`
map: { width: 3, height: 1 }
units: [{ at: [0, 0], team: 1, atk: 0 }, { at: [1, 0], team: 0, atk: 100 }, { at: [2, 0], team: 2, atk: 0 }]`);
  const report = await unitReportOf(replay);
  const finishes = (stories: { place: number; roundsSurvived: number }[]) =>
    stories.map(({ place, roundsSurvived }) => [place, roundsSurvived]);
  expect(finishes([...report.units()])).toEqual([
    [3, 1],
    [1, 4],
    [2, 3],
  ]);
  expect(finishes(report.teams())).toEqual([
    [1, 4],
    [3, 1],
    [2, 3],
  ]);
});

test('a clip counts only its own rounds, as it does its damage', async () => {
  const { replay } = await play(9, { rounds: 30 });
  const clip = await openReplay(bytesSource(await replayBytes(replay, { from: 10, to: 20 })));
  const survivors = [...(await unitReportOf(clip)).units()].filter(({ fate }) => fate === 'survived');
  expect(survivors.length).toBeGreaterThan(0);
  for (const { roundsSurvived, turns } of survivors) expect([roundsSurvived, turns]).toEqual([11, 11]);
});
