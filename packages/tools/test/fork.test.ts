import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { firstDifference } from '../first-difference.ts';
import { readChanges } from '../fork-changes.ts';
import { forkPoint, forkReplay } from '../fork.ts';
import { localRunner } from '../match-runner.ts';
import { replayInput } from '../replay-input.ts';
import { verifyReplay } from '../verify.ts';
import { clipOf, DUEL, eventsIn, walker, written } from './support.ts';

async function fork(source, round, { dropLater, runner = localRunner(), ...typed } = {}) {
  const changes = readChanges(await forkPoint(source, round), runner, typed);
  const { input } = replayInput(source.header, runner);
  return written((sink) => forkReplay(source, runner, input, { round, changes, dropLater }, sink));
}

const duel = async () => (await play(DUEL)).replay;

test.each([6, 10])('a fork of save %i with no change has the rounds of its source', async (save) => {
  const { replay, events } = await play(save, { rounds: 30 });
  expect(await eventsIn(await fork(replay, 12))).toEqual(events);
});

test.each([
  [{ set: ['unit.1.hp=1'] }, { type: 'set', unit: 1, stat: 'hp', was: 60, value: 1 }],
  [{ set: ['Units[1].MAXHP = "90"'] }, { type: 'set', unit: 1, stat: 'maxHp', value: 90 }],
  [{ set: ['unit.1.vision=unlimited'] }, { type: 'set', stat: 'vision', value: null }],
  [{ set: ['unit.1.at=[3, 4]'] }, { type: 'teleport', unit: 1, to: [3, 4], cause: 'fork' }],
  [{ set: ['unit.1.x=2', 'unit.1.y=4'] }, { type: 'teleport', unit: 1, to: [2, 4] }],
  [{ set: ['unit.1.strategy=Tracker'] }, { type: 'strategy', unit: 1, was: 'pawn', strategy: 'tracker' }],
  [{ use: ['0=tracker'] }, { type: 'strategy', unit: 0, strategy: 'tracker' }],
  [{ remove: [2] }, { type: 'remove', unit: 2 }],
  [{ seed: 'other' }, { type: 'seed', seed: 'other' }],
])('%j is the first event after the shared rounds', async (typed, expected) => {
  const { replay, events } = await play(DUEL);
  const shared = events.filter(({ round }) => round <= 2);
  const forked = await eventsIn(await fork(replay, 2, typed));
  expect(forked.slice(0, shared.length)).toEqual(shared);
  expect(forked[shared.length]).toMatchObject({ round: 3, ...expected });
});

describe('a fork of a fork', () => {
  const first = async () => fork(await duel(), 3, { set: ['unit.2.atk=50'] });

  test('has both changes in its header, and verifies', async () => {
    const second = await fork(await first(), 5, { seed: '2' });
    expect(second.header.interventions.map(({ round, type }) => [round, type])).toEqual([
      [4, 'set'],
      [6, 'seed'],
    ]);
    const runner = localRunner();
    expect(await verifyReplay(second, runner, replayInput(second.header, runner).input)).toEqual({
      status: 'verified',
    });
  });

  test('keeps the later changes, unless they are dropped', async () => {
    expect(await firstDifference(await first(), await fork(await first(), 1))).toBeUndefined();
    expect(await firstDifference(await duel(), await fork(await first(), 1, { dropLater: true }))).toBeUndefined();
  });

  test('says when a later change no longer applies', async () => {
    await expect(fork(await first(), 1, { remove: [2] })).rejects.toMatchObject({
      message: expect.stringContaining('round 4 no longer applies'),
      details: { kind: 'fork-later-change', round: 4 },
    });
  });
});

test('a fork of a clip is a whole match', async () => {
  const source = await duel();
  const forked = await fork(await clipOf(source, 3, 5), 4);
  expect([forked.firstRound, forked.lastRound]).toEqual([0, source.lastRound]);
});

describe('is refused', () => {
  test.each([
    [999, {}, 'There is no round 999'],
    [2, { set: ['unit.9.hp=1'] }, 'ids so far run from 0 to 2'],
    [2, { set: ['unit.1.at=2,0'] }, 'cannot go to [2, 0]'],
    [2, { set: ['unit.1.at=99,0'] }, 'cannot go to [99, 0]'],
    [2, { set: ['unit.1.at=here'] }, 'expected a cell'],
    [2, { set: ['unit.1.hp=0'] }, 'has to be removed'],
    [2, { set: ['unit.1.hp=1.5'] }, 'a whole number'],
    [2, { set: ['unit.1.hp='] }, 'expected a number'],
    [2, { set: ['unit.1.sped=1'] }, 'Did you mean "speed"?'],
    [2, { set: ['unit.1.strategy=traker'] }, 'Did you mean "tracker"?'],
    [2, { set: ['rules.moves=4'] }, 'as in unit.7.hp=1'],
    [2, { use: ['5=tracker'] }, 'no team "5"'],
  ])('at round %i with %j', async (round, typed, message) => {
    await expect(fork(await duel(), round, typed)).rejects.toThrow(message);
  });

  test('for a dead unit, with the round of its death', async () => {
    const { replay, events } = await play(DUEL);
    const { round, unit } = events.find(({ type }) => type === 'death');
    await expect(fork(replay, round, { remove: [unit] })).rejects.toThrow(`died or left in round ${round}`);
  });

  test('when the match is over before the change', async () => {
    const source = await duel();
    await expect(fork(source, source.lastRound, { seed: '2' })).rejects.toThrow('no change can follow');
  });

  test("when today's code plays the shared rounds otherwise", async () => {
    const { replay } = await play(DUEL, { strategies: { walker: walker() }, use: ['0=walker'] });
    const runner = localRunner([{ name: 'walker', hash: 'other', strategy: walker(3) }]);
    await expect(fork(replay, 3, { runner })).rejects.toThrow('otherwise today from round 3');
    expect((await fork(replay, 2, { runner })).header.strategies).toEqual([{ name: 'walker', hash: 'other' }]);
  });
});
