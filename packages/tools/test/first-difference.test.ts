import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { differingUnits } from '../frame-difference.ts';
import { firstDifference, firstTurnDifference } from '../first-difference.ts';
import { inputDifferences } from '../input-differences.ts';
import { clipOf, DUEL, walker } from './support.ts';

async function compare(source, optionsA, optionsB) {
  return firstDifference((await play(source, optionsA)).replay, (await play(source, optionsB)).replay);
}

const withWalker = (strategy, name = 'walker') => ({ strategies: { [name]: strategy }, use: [`0=${name}`] });

describe('firstDifference', () => {
  test('traces one hit point to round 0 and its unit', async () => {
    const difference = await compare(DUEL, {}, { set: ['units.1.hp=61'] });
    expect(difference).toEqual({ round: 0, in: 'state', unit: 1, field: 'hp', a: 60, b: 61 });
  });

  test('traces a one-line change of a strategy to its first turn', async () => {
    const difference = await compare(DUEL, withWalker(walker()), withWalker(walker(3)));
    expect(difference).toMatchObject({ round: 3, in: 'turn', unit: 0, field: 'type', a: 'move', b: 'idle' });
    expect(difference.turns.b).toMatchObject({ type: 'idle', why: 'wait' });
  });

  test.each([
    [
      { type: 'set', unit: 2, stat: 'vision', value: 3 },
      { field: 'vision', a: null, b: 3 },
    ],
    [
      { type: 'place', unit: 2, at: [5, 4] },
      { field: 'at', b: [5, 4] },
    ],
    [
      { type: 'remove', unit: 2 },
      { field: 'alive', a: true, b: false },
    ],
  ])("blames a fork's change %j, not the turns that follow from it", async (change, expected) => {
    const difference = await compare(DUEL, {}, { interventions: [{ round: 2, ...change }] });
    expect(difference).toMatchObject({ round: 2, in: 'state', unit: 2, ...expected });
  });

  test('sees the order of turns, when nothing else differs', async () => {
    const difference = await compare(DUEL, { rounds: 3 }, { rounds: 3, set: ['rules.order=id'] });
    expect(difference).toMatchObject({ in: 'order', field: 'order' });
  });

  test("ignores traces, a strategy's name and the text of its errors", async () => {
    const thrower = (message) => ({
      decide(view) {
        view.trace.note(message);
        throw new Error(message);
      },
    });
    expect(await compare(DUEL, withWalker(thrower('one'), 'old'), withWalker(thrower('two'), 'new'))).toBeUndefined();
  });

  test('reports the round that only the longer match has', async () => {
    expect(await compare(DUEL, { rounds: 5 }, {})).toEqual({
      round: 6,
      in: 'length',
      field: 'played',
      a: false,
      b: true,
    });
  });

  test('compares a clip over its own rounds, and refuses two that share none', async () => {
    const { replay } = await play(DUEL);
    const [early, late] = [await clipOf(replay, 1, 3), await clipOf(replay, 5, 6)];
    expect(await firstDifference(early, replay)).toBeUndefined();
    await expect(firstDifference(early, late)).rejects.toThrow('no round in common');
  });

  test('names the first round whose events differ', async () => {
    const crowd = {
      map: { width: 9, height: 4 },
      units: [0, 1].map((team) => ({ rect: { from: [team * 7, 0], to: [team * 7 + 1, 3] }, team, hp: 30 })),
    };
    const source = await play(crowd);
    const lines = ({ events }) => events.filter(({ type }) => type !== 'seed');
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 8 }), fc.string(), async (round, seed) => {
        const fork = await play(crowd, { interventions: [{ round, type: 'seed', seed }] });
        const first = lines(source).find(
          (event, index) => JSON.stringify(event) !== JSON.stringify(lines(fork)[index]),
        );
        expect((await firstDifference(source.replay, fork.replay))?.round).toBe(first?.round);
      }),
      { numRuns: 15 },
    );
  });
});

test('firstTurnDifference finds the turn in which a hit point first tells', async () => {
  const [a, b] = [await play(DUEL), await play(DUEL, { set: ['units.1.hp=61'] })];
  const { round } = a.events.find(({ type, unit }) => type === 'death' && unit === 1);
  const difference = await firstTurnDifference(a.replay, b.replay);
  expect(difference.in).toBe('turn');
  expect([round, round + 1]).toContain(difference.round);
});

test('differingUnits lists the changed and the missing', async () => {
  const frameOf = async (options) => (await (await play(DUEL, options)).replay.cursor().seek(1)).after;
  const interventions = [
    { round: 1, type: 'remove', unit: 2 },
    { round: 1, type: 'set', unit: 0, stat: 'atk', value: 1 },
  ];
  expect(differingUnits(await frameOf({}), await frameOf({ interventions }))).toEqual([0, 2]);
  expect(differingUnits(await frameOf({}), await frameOf({}))).toEqual([]);
});

test('inputDifferences gives paths as --set takes them', async () => {
  const [a, b] = [await play(DUEL), await play(DUEL, { seed: 2, set: ['units.1.at=[8, 1]', 'units.2.vision=4'] })];
  expect(inputDifferences(a.replay.header, b.replay.header)).toEqual([
    { path: 'seed', a: '1', b: '2' },
    { path: 'units.1.at', a: [9, 0], b: [8, 1] },
    { path: 'units.2.vision', a: null, b: 4 },
  ]);
});
