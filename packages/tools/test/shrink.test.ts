import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { parseCondition } from '../../conditions/parse.ts';
import { ATTACK } from '../../core/round.ts';
import { firstDifference } from '../first-difference.ts';
import { recordMatch } from '../record.ts';
import { reductions } from '../reduce.ts';
import { idsOf, ScenarioParts } from '../scenario-parts.ts';
import { shrinkMatch } from '../shrink.ts';
import { eventsIn, failing, written } from './support.ts';

const SKIRMISH = {
  map: { width: 14, height: 8 },
  units: [
    { line: { from: [2, 0], to: [2, 7] }, team: 0 },
    { diamond: { center: [10, 4], radius: 2 }, team: 1, hp: 40 },
  ],
  spawners: [
    { at: [0, 0], count: 5, unit: { team: 0 } },
    { at: [13, 7], count: 5, unit: { team: 1, hp: 20 } },
  ],
};

async function shrink({ runner, input, replay }, where, budget = 2000) {
  const options = { budget, lastRound: replay.lastRound };
  const shrunk = await shrinkMatch(runner, input, { condition: parseCondition(where) }, options);
  if (shrunk.absent) return undefined;
  const events = await eventsIn(await written((sink) => recordMatch(runner, shrunk.input, sink)));
  return { ...shrunk, events };
}

const birthOf = (events, id) => events.find(({ type, unit }) => type === 'spawn' && unit === id);

test('reductions end with just the items that are needed', () => {
  const items = Array.from({ length: 50 }, (_, index) => index);
  fc.assert(
    fc.property(fc.subarray(items, { minLength: 1, maxLength: 6 }), (needed) => {
      const search = reductions(items);
      let kept = items;
      for (let next = search.next(); !next.done;) {
        const willDo = needed.every((item) => next.value.includes(item));
        if (willDo) kept = next.value;
        next = search.next(willDo);
      }
      expect(kept).toEqual(needed);
    }),
  );
});

test.each([
  [3, []],
  [10, ['rules.rotate=3']],
])('save %i put together from all its parts plays the same', async (save, set) => {
  const { replay, input, runner } = await play(save, { set, rounds: 8 });
  const parts = new ScenarioParts(input);
  const rebuilt = await written((sink) => recordMatch(runner, parts.inputWith(parts.all, 8), sink));
  expect(await firstDifference(replay, rebuilt)).toBeUndefined();
});

test("an id keeps meaning the source's unit", async () => {
  const source = await play(SKIRMISH);
  const { kept, occurrence, events } = await shrink(source, 'type == "death" and unit == 14');
  expect(idsOf(kept, 'unit')).toContain(14);
  expect(kept.length).toBeLessThanOrEqual(3);
  expect(occurrence.event.unit).not.toBe(14);
  expect(birthOf(events, occurrence.event.unit).at).toEqual(birthOf(source.events, 14).at);
  expect(events.at(-1).round).toBe(occurrence.event.round);
});

test('so does the id of a unit that a spawner made', async () => {
  const source = await play(SKIRMISH);
  const madeBy = (events, id) => events.filter((event) => event.type === 'spawn' && event.spawner === id);
  const third = madeBy(source.events, 1)[2].unit;
  const { kept, occurrence, events } = await shrink(source, `type == "move" and unit == ${third}`);
  expect(kept).toHaveLength(2);
  expect(madeBy(events, idsOf(kept, 'spawner').indexOf(1))[2].unit).toBe(occurrence.event.unit);
});

test('the budget bounds the plays, and gives the same result each time', async () => {
  const source = await play(SKIRMISH);
  const [first, second] = [await shrink(source, 'kills >= 3', 4), await shrink(source, 'kills >= 3', 4)];
  expect(first).toMatchObject({ plays: 4, minimal: false });
  expect(second.input).toEqual(first.input);
});

test("a fork's change stays only if it is needed, and follows its unit", async () => {
  const interventions = [
    { round: 2, type: 'set', unit: 3, stat: 'def', value: 1 },
    { round: 2, type: 'set', unit: 6, stat: 'atk', value: 900 },
  ];
  const { input, kept } = await shrink(await play(SKIRMISH, { interventions }), 'damage > 400');
  expect(input.interventions).toEqual([{ ...interventions[1], unit: idsOf(kept, 'unit').indexOf(6) }]);
});

test('a crash is kept', async () => {
  const { runner, input } = await play(SKIRMISH);
  const crashing = failing(runner, 'crash', ({ turns }) => turns.action.subarray(0, turns.count).includes(ATTACK));
  const { stop } = await crashing.play(input).then(({ steps }) => [...steps].at(-1));
  const shrunk = await shrinkMatch(crashing, input, { failure: stop }, { budget: 200, lastRound: stop.round });
  expect(shrunk.kept).toHaveLength(2);
  expect((await recordMatch(crashing, shrunk.input, () => {})).result.stop).toMatchObject({ cause: 'crash' });
});

test('a condition that never holds gives nothing', async () => {
  expect(await shrink(await play(SKIRMISH), 'damage > 400')).toBeUndefined();
});
