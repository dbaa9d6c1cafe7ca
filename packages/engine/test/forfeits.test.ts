import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { clipReplay, repairReplay } from '../../replay/copy.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';
import { checkReplay } from '../../tools/check-replay.ts';
import { localRunner } from '../../tools/match-runner.ts';
import { replayInput } from '../../tools/replay-input.ts';
import { unitReportOf } from '../../tools/unit-report.ts';
import { explainDecision } from '../../words/decision.ts';
import { describeForfeit } from '../../words/endings.ts';
import { Voice } from '../../words/voice.ts';
import { BotFailure, OutOfFuel } from '../bot.ts';
import { drawn, script, still } from './simulate.ts';

const IDLE = { type: 'idle' };
const BOT = { strategy: 'bot' };
const STILL = { strategy: 'still' };
const SPAWNER = { at: [0, 1], delay: 50, unit: { team: 0, ...BOT } };
const field = (rules, legend) =>
  drawn(
    ['ABC....a', '........'],
    { A: BOT, B: BOT, C: BOT, a: STILL, ...legend },
    { rules: { maxRounds: 9, ...rules }, spawners: [SPAWNER] },
  );
const threeTeams = (maxRounds) =>
  drawn(['AB..a..b'], { A: BOT, B: BOT, a: STILL, b: { ...STILL, team: 2 } }, { rules: { maxRounds } });

/** Plays with an adapter for `bot`, which notes every call in `calls`. */
async function playWith(scenario, adapter, input = { forfeit: true }, strategies = {}) {
  const calls = [];
  const bot = {
    decide: (context) => (calls.push(`${context.round}:${context.id}`), adapter.decide?.(context) ?? IDLE),
    plan: adapter.plan,
    close: () => calls.push('close'),
    ...Object.fromEntries(
      ['locate', 'memoryOf', 'setMemory', 'saveMemories', 'restoreMemories'].map((name) => [name, () => {}]),
    ),
  };
  const createBot = (name) => (name === 'bot' ? bot : undefined);
  return {
    calls,
    ...(await play(scenario, {
      strategies: { bot: {}, still, ...strategies },
      engine: { createBot, share: adapter.share },
      input,
    })),
  };
}

function hangsAt(round, unit) {
  return {
    decide(context) {
      context.tracer().log('thinking');
      if (context.round === round && context.id === unit) throw new BotFailure('hang', 'It took 5 s.');
    },
  };
}

const FORFEIT = { team: 0, strategy: 'bot', round: 2, cause: 'hang', message: 'It took 5 s.', unit: 1 };

async function copyOf(write) {
  const pieces = [];
  await write((piece) => pieces.push(piece));
  return openReplay(bytesSource(Buffer.concat(pieces)));
}

test.each(['sequential', 'simultaneous'])('a bot that hangs in a %s round loses its team', async (turns) => {
  const { calls, events, replay, stage } = await playWith(field({ turns }), hangsAt(2, 1));
  expect(calls).toEqual(['1:0', '1:1', '1:2', '2:0', '2:1', 'close']);
  const ofRound = (number) => events.filter(({ round, type }) => round === number && type !== 'round');
  expect(ofRound(2).map(({ type, reason }) => reason ?? type)).toEqual(['idle', 'error', 'error', 'idle']);
  expect(ofRound(3).slice(0, 4)).toEqual([
    ...[0, 1, 2].map((unit) => ({ round: 3, type: 'remove', unit, forfeit: true })),
    { round: 3, type: 'spent', spawner: 0, forfeit: true },
  ]);
  expect(replay.result).toMatchObject({ outcome: 'win', winner: 1, rounds: 3, forfeits: [FORFEIT] });
  expect(replay.result.teams.map(({ kills, deaths }) => kills + deaths)).toEqual([0, 0]);
  expect((await replay.summary()).marks.map(({ type }) => type)).not.toContain('fork');
  expect(explainDecision(stage, await replay.cursor().seek(2), 2).summary).toContain('its team had forfeited');
});

test('without forfeits the match stops, and the bot is closed', async () => {
  const { result, calls } = await playWith(field({ turns: 'simultaneous' }), hangsAt(2, 1), {});
  expect(result.stop).toEqual({ cause: 'hang', round: 2, unit: 1, strategy: 'bot', message: 'It took 5 s.' });
  expect(calls.at(-1)).toBe('close');
});

describe('a match that ends in the round of the forfeit', () => {
  test('goes to the rival at the round limit', async () => {
    expect((await playWith(field({ maxRounds: 2 }), hangsAt(2, 1))).result).toMatchObject({
      outcome: 'win',
      winner: 1,
    });
  });

  test('goes to the rival that the team has just wiped out', async () => {
    const scenario = drawn(['BAa'], { A: BOT, B: BOT, a: { ...STILL, hp: 1 } }, { rules: { maxRounds: 9 } });
    const decide = (context) => hangsAt(1, 1).decide(context) ?? { type: 'attack', target: 2 };
    const { result, replay } = await playWith(scenario, { decide });
    expect(result).toMatchObject({ outcome: 'win', winner: 1, rounds: 1 });
    expect((await unitReportOf(replay)).teams().map(({ place }) => place)).toEqual([2, 1]);
  });

  test('has no winner while two rivals stand', async () => {
    expect((await playWith(threeTeams(2), hangsAt(2, 1))).result).toMatchObject({ outcome: 'limit', winner: null });
  });

  test('is a draw if all have forfeited', async () => {
    const decide = () => {
      throw new BotFailure('crash', 'It exited.');
    };
    const { result } = await playWith(field({ maxRounds: 1 }, { a: BOT }), { decide });
    expect([result.outcome, result.forfeits.map(({ team }) => team)]).toEqual(['draw', [0, 1]]);
  });
});

test('no rewind brings a team back', async () => {
  const rewind = { type: 'ability', name: 'rewind' };
  const scenario = { ...threeTeams(5), abilities: { rewind: { cost: 0, cooldown: 0 } } };
  Object.assign(scenario.units[2], { strategy: 'late', abilities: ['rewind'] });
  const late = script(IDLE, rewind, rewind, rewind);
  const { events, result } = await playWith(scenario, hangsAt(2, 1), undefined, { late });
  expect(events.filter(({ type }) => type === 'rewind').map(({ round, toRound }) => [round, toRound])).toEqual([
    [2, 0],
    [4, 3],
  ]);
  expect(result.teams[0].alive).toBe(0);
});

describe('fuel', () => {
  const thirsty = {
    decide({ round, id }) {
      if (round % 2 === 0 && id === 1) throw new OutOfFuel();
    },
  };

  test("running out costs the round's remaining decisions, and the third time the match", async () => {
    const { calls, result, replay, stage } = await playWith(field(), thirsty);
    expect(calls.slice(3, 8)).toEqual(['2:0', '2:1', '3:0', '3:1', '3:2']);
    expect(result.forfeits).toEqual([
      { ...FORFEIT, round: 6, cause: 'fuel', message: 'It ran out of fuel in rounds 2, 4 and 6.' },
    ]);
    expect((await unitReportOf(replay)).teams()[0].failed).toEqual(new Map([['out of fuel', 6]]));
    const transition = await replay.cursor().seek(2);
    expect(explainDecision(stage, transition, 2).summary).toMatch(/out of fuel\.$/);
    expect(explainDecision(stage, transition, 2, 'zh').summary).toContain('燃料耗尽');
    expect(describeForfeit(new Voice(stage, 'zh'), result.forfeits[0])).toMatch(/它在第 2、4 和 6 回合耗尽了燃料。$/);
  });

  test("running out stops the team's other strategies too, with any threads and from recorded actions", async () => {
    const mixed = { A: STILL, C: STILL };
    const scenario = field({ turns: 'simultaneous' }, mixed);
    const { events, bytes, replay } = await playWith(scenario, thirsty);
    const failed = events.filter(({ round, type }) => round === 2 && type === 'fail');
    expect(failed.map(({ unit, message }) => `${unit} ${message}`).sort()).toEqual(['1 out of fuel', '2 out of fuel']);
    const share = ({ requests }, answer) => requests.map(answer);
    expect((await playWith(scenario, { ...thirsty, share })).bytes).toEqual(bytes);
    const runner = localRunner([{ name: 'still', hash: 'still', strategy: still }]);
    const { finding } = await checkReplay(replay, runner, { file: 'a.rpl', recordedActions: true });
    expect(finding.status).toBe('verified');
  });

  test('a bot cannot pass its own throw off as a lack of fuel', async () => {
    const decide = () => {
      throw 'out of fuel';
    };
    const { events } = await playWith(field({ maxRounds: 1 }), { decide });
    expect(events.find(({ type }) => type === 'fail').message).toBe('Error: out of fuel');
  });
});

describe('playing again', () => {
  const failsInPlan = {
    plan(context) {
      context.tracer().note('planning');
      if (context.round === 2) throw new BotFailure('memory', 'It passed 64 MB.');
    },
  };

  test.each([
    ['a decision', hangsAt(2, 1), '2:1'],
    ['a plan', failsInPlan, '2:0'],
  ])('repeats a forfeit in %s byte for byte, without asking the bot', async (_, adapter, unasked) => {
    const first = await playWith(field(), adapter);
    const { input } = replayInput(first.replay.header, first.runner, { forfeits: first.replay.result.forfeits });
    const again = await playWith(field(), adapter, input);
    expect(again.bytes).toEqual(first.bytes);
    expect(again.calls).not.toContain(unasked);
  });

  test('gives a changed bot, or a changed match, its chance', async () => {
    const { replay, runner } = await playWith(field(), hangsAt(2, 1));
    const { forfeits } = replay.result;
    const mended = localRunner([
      { name: 'bot', hash: 'new', strategy: still },
      { name: 'still', hash: 'still', strategy: still },
    ]);
    expect(replayInput(replay.header, mended, { forfeits }).input).toMatchObject({ forfeit: true, knownForfeits: [] });
    expect(replayInput(replay.header, runner, { forfeits, set: ['units.0.hp=5'] }).input.knownForfeits).toEqual([]);
  });

  test('verifies from recorded actions', async () => {
    const { replay } = await playWith(field(), failsInPlan);
    const { finding } = await checkReplay(replay, localRunner(), { file: 'a.rpl', recordedActions: true });
    expect(finding.status).toBe('verified');
  });
});

test('clips, repairs and a file without its footer keep the forfeits so far', async () => {
  const { replay, bytes } = await playWith(threeTeams(9), hangsAt(2, 1));
  const clipped = async (from, to) => (await copyOf((sink) => clipReplay(replay, { from, to }, sink))).result.forfeits;
  expect([await clipped(0, 1), await clipped(2, 3), await clipped(5, 9)]).toEqual([undefined, [FORFEIT], [FORFEIT]]);
  const cut = await openReplay(bytesSource(bytes.subarray(0, bytes.length - 60)));
  expect([cut.complete, cut.result.forfeits]).toEqual([false, [FORFEIT]]);
  expect((await copyOf((sink) => repairReplay(cut, sink))).result.forfeits).toEqual([FORFEIT]);
});
