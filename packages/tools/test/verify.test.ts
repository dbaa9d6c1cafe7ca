import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { localRunner } from '../match-runner.ts';
import { recordAgain } from '../record-again.ts';
import { recordMatch } from '../record.ts';
import { checkReplay, prepareCheck } from '../check-replay.ts';
import { replayInput } from '../replay-input.ts';
import { verifyReplay } from '../verify.ts';
import { circus, clipOf, monkey, DUEL, failing, walker, written } from './support.ts';

function verify(replay, runner = localRunner()) {
  return verifyReplay(replay, runner, replayInput(replay.header, runner).input);
}

function withHeader(replay, header) {
  return Object.assign(replay, { header: { ...replay.header, ...header } });
}

const walkerRunner = (strategy, hash) => localRunner([{ name: 'walker', hash, strategy }]);
const playWalker = () => play(DUEL, { strategies: { walker: walker() }, use: ['0=walker'] });

describe('verifyReplay', () => {
  test.each([6, 9, 10])('passes save %i and a clip of it', async (save) => {
    const { replay } = await play(save, { rounds: 40 });
    expect(await verify(replay)).toEqual({ status: 'verified' });
    expect(await verify(await clipOf(replay, 10, 20))).toEqual({ status: 'verified' });
  });

  test('finds one hit point in the header that the rounds do not have', async () => {
    const { input } = await play(DUEL, { set: ['units.1.hp=61'] });
    expect(await verify(withHeader((await play(DUEL)).replay, { scenario: input.scenario }))).toEqual({
      status: 'mismatch',
      difference: { round: 0, in: 'state', unit: 1, field: 'hp', a: 60, b: 61 },
      cause: { type: 'unknown' },
    });
  });

  test.each([
    ['other', 'strategy'],
    ['walker', 'chance'],
  ])('with the source hash %s, blames %s', async (hash, type) => {
    expect(await verify((await playWalker()).replay, walkerRunner(walker(3), hash))).toMatchObject({
      status: 'mismatch',
      difference: { round: 3, unit: 0 },
      cause: { type, strategies: ['walker'] },
    });
  });

  test('passes a changed strategy that plays the same', async () => {
    expect(await verify((await playWalker()).replay, walkerRunner(walker(), 'other'))).toEqual({ status: 'verified' });
  });

  test('tells another rules version from a mismatch', async () => {
    const replay = withHeader((await playWalker()).replay, { rules: 0 });
    expect(await verify(replay, walkerRunner(walker(), 'walker'))).toEqual({ status: 'verified' });
    expect(await verify(replay, walkerRunner(walker(3), 'walker'))).toMatchObject({
      status: 'other-rules',
      cause: { type: 'rules', recorded: 0 },
    });
  });

  test.each([
    [4, { round: 5, a: true, b: false }],
    [9, { round: 7, a: false, b: true }],
  ])('notices a match that now ends at round %i', async (rounds, expected) => {
    const { scenario } = (await play(DUEL, { rounds })).input;
    const verdict = await verify(withHeader((await play(DUEL, { rounds: 6 })).replay, { scenario }));
    expect(verdict.difference).toMatchObject({ in: 'length', ...expected });
  });

  test('plays the round in which a recording crashed', async () => {
    const { input, runner } = await play(DUEL);
    const crashing = failing(runner, 'crash', ({ number }) => number === 4);
    const replay = await written((sink) => recordMatch(crashing, input, sink));
    expect(await verify(replay, crashing)).toMatchObject({ status: 'stopped', reproduced: true, stop: { round: 4 } });
    expect(await verify(replay, runner)).toMatchObject({ status: 'verified', fixed: { cause: 'crash', round: 4 } });
    expect(await verify((await play(DUEL)).replay, crashing)).toMatchObject({ status: 'stopped', reproduced: false });
  });
});

describe('recordAgain', () => {
  test("keeps a clip's range", async () => {
    const { replay, input } = await playWalker();
    const [clip, changed] = [await clipOf(replay, 2, 5), walkerRunner(walker(3), 'other')];
    const again = await written((sink) => recordAgain(clip, changed, input, sink));
    expect([again.firstRound, again.lastRound]).toEqual([2, 5]);
    expect(await verify(again, changed)).toEqual({ status: 'verified' });
  });

  test("keeps an interrupted recording's length", async () => {
    const { input, runner } = await play(DUEL);
    const cut = await written((sink) =>
      recordMatch(
        failing(runner, 'interrupted', ({ number }) => number === 4),
        input,
        sink,
      ),
    );
    expect(await verify(cut)).toEqual({ status: 'verified' });
    expect((await written((sink) => recordAgain(cut, runner, input, sink))).lastRound).toBe(3);
  });
});

describe('recorded actions', () => {
  const options = { file: 'a.rpl', recordedActions: true };
  const repeat = async (replay, runner = localRunner()) => (await checkReplay(replay, runner, options)).finding;

  test('give every kind of turn and failure again', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.constantFrom('sequential', 'simultaneous'), async (seed, turns) => {
        const { replay } = await play(circus, {
          seed,
          rounds: 30,
          set: [`rules.turns=${turns}`],
          strategies: { monkey },
        });
        expect(await repeat(replay)).toEqual({ status: 'verified' });
      }),
      { numRuns: 15 },
    );
  });

  test('are still run by the engine', async () => {
    const { replay } = await playWalker();
    const { runner, input } = await prepareCheck(replay, localRunner(), options);
    const interventions = [
      { round: 2, type: 'set', unit: 1, stat: 'def', value: 25 },
      { round: 2, type: 'set', unit: 0, stat: 'atk', value: 1 },
    ];
    const verdict = await verifyReplay(replay, runner, { ...input, interventions });
    expect(verdict).toMatchObject({ status: 'mismatch', difference: { round: 2, unit: 0, field: 'atk' } });
  });

  test('leave the strategies that are loaded to play for themselves', async () => {
    const strategies = { walker: walker(), rival: walker() };
    const { replay } = await play(DUEL, { strategies, use: ['0=walker', '1=rival'] });
    const runner = localRunner([{ name: 'walker', hash: 'other', strategy: walker(3) }]);
    expect(await repeat(replay, runner)).toMatchObject({ difference: { round: 3, unit: 0 } });
  });

  test('cannot stand in before a clip begins', async () => {
    const clip = await clipOf((await playWalker()).replay, 3, 5);
    await expect(repeat(clip)).rejects.toThrow('starts at round 3');
  });
});
