import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { isTurnEvent } from '../../core/events.ts';
import { cloneFrame } from '../../core/frame.ts';
import { eventsOf, walkOtherTurns } from '../../core/round-events.ts';
import { defineTeamStrategy } from '../../engine/strategy.ts';
import { explainDecision } from '../../words/decision.ts';
import { askingInput, askRounds } from '../ask.ts';
import { checkReplay } from '../check-replay.ts';
import { forkReplay, inputToFork } from '../fork.ts';
import { localRunner } from '../match-runner.ts';
import { playableInput } from '../replay-input.ts';
import { circus, clipOf, DUEL, eventsIn, monkey, walker, written } from './support.ts';

const runnerWith = (strategies) =>
  localRunner(Object.entries(strategies).map(([name, strategy]) => ({ name, hash: name, strategy })));

async function positions(replay, strategies, options) {
  const runner = runnerWith(strategies);
  const found = [];
  for await (const asked of askRounds(runner, await askingInput(replay, runner, options)))
    found.push(...[...asked.answers.bySlot.keys()].map((slot) => asked.position(slot)));
  return found;
}

/** Its every answer depends on its memory, its team's memory, `last` and `rewound`. */
const historian = defineTeamStrategy({
  abilities: monkey.abilities,
  teamMemory: () => ({ count: 0 }),
  plan(team) {
    team.teamMemory.count += team.dice.below(3) + team.enemies().length;
    team.trace.value('count', team.teamMemory.count);
  },
  decide(view) {
    const { memory, teamMemory, last, rewound, dice } = view;
    memory.count = (memory.count ?? 0) + 1 + (last?.failure?.length ?? 0) + (rewound ? 3 : 0);
    for (let draws = (memory.count + teamMemory.count++) % 5; draws > 0; draws--) dice.random();
    view.trace.value('count', memory.count);
    const action = monkey.decide(view);
    return action?.name === 'split' && dice.chance(0.5)
      ? { ...action, memories: [{ count: 1 }, { count: 7 }] }
      : action;
  },
});

const anyCircus = (check) =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom('sequential', 'simultaneous'), async (seed, turns) => {
      const options = { seed, rounds: 25, set: [`rules.turns=${turns}`], strategies: { monkey: historian } };
      await check((await play(circus, options)).replay);
    }),
    { numRuns: 4 },
  );

const duel = async () =>
  (await play(DUEL, { strategies: { mine: walker(), rival: walker() }, use: ['0=mine', '1=rival'] })).replay;

describe('asking', () => {
  test("an unchanged bot's answers are the recorded events", () =>
    anyCircus(async (replay) => {
      const runner = runnerWith({ monkey: historian });
      for await (const asked of askRounds(runner, await askingInput(replay, runner, { all: true }))) {
        const { stage, transition, answered, answers } = asked;
        expect(asked.differing).toEqual([]);
        const frame = cloneFrame(stage, transition.before);
        const events = [...walkOtherTurns(stage, frame, transition.round, answered, answers.bySlot)];
        const recorded = [...eventsOf(replay.stage, await replay.cursor().seek(asked.number))].filter(isTurnEvent);
        expect(events).toEqual(recorded.filter(({ unit }) => events.some((event) => event.unit === unit)));
      }
    }));

  test('any answer can be explained, whatever was recorded', () =>
    anyCircus(async (replay) => {
      const runner = runnerWith({ monkey });
      for await (const asked of askRounds(runner, await askingInput(replay, runner))) {
        for (const slot of asked.differing.slice(0, 1)) {
          const { unit, answer } = asked.position(slot);
          const { event } = explainDecision(asked.stage, asked.transitionWith(slot), unit);
          expect([event.action ?? event.type, event.reason]).toEqual([answer.type, answer.reason]);
        }
      }
    }));

  test('finds the one changed answer, and needs no rival', async () => {
    expect(await positions(await duel(), { mine: walker(2) })).toEqual([
      {
        round: 2,
        unit: 0,
        differs: true,
        recorded: { type: 'move', why: 'unstated', target: 1, to: { x: 2, y: 0 } },
        answer: { type: 'idle', why: 'wait', trace: {} },
      },
    ]);
  });

  test("a bot can take a pawn's or a hero's seat, and has the recorded abilities", async () => {
    const { replay } = await play(DUEL, { use: ['1=blinker'], rounds: 2 });
    const lister = {
      abilities: ['bolt'],
      decide: (view) => ({
        type: 'idle',
        why:
          view
            .abilities()
            .map(({ name }) => name)
            .join() || 'none',
      }),
    };
    const whys = async (use) =>
      (await positions(replay, { lister }, { use: [use], round: 1 })).map(({ answer }) => answer.why);
    expect([await whys('0=lister'), await whys('1=lister')]).toEqual([['none'], ['blink,warp', 'blink,warp']]);
  });

  test('a focus gives an answer that is the same', async () => {
    const found = await positions(await duel(), { mine: walker() }, { focus: { round: 3, unit: 0 } });
    expect(found).toMatchObject([{ round: 3, unit: 0, differs: false }]);
  });

  test('refuses a world that no longer replays, and a clip without its past', async () => {
    const replay = await duel();
    const runner = runnerWith({ mine: walker() });
    const input = await askingInput(replay, runner);
    const interventions = [{ round: 2, type: 'set', unit: 2, stat: 'def', value: 26 }];
    const rounds = askRounds(runner, { ...input, interventions });
    await rounds.next();
    await expect(rounds.next()).rejects.toThrow('from round 2 on');
    await expect(askingInput(await clipOf(replay, 3, 5), runner)).rejects.toThrow('starts at round 3');
  });
});

describe('a fork with recorded actions', () => {
  async function forked(source, strategies, round) {
    const runner = runnerWith(strategies);
    const input = await inputToFork(source, runner, { round, recordedActions: true });
    return written((sink) => forkReplay(source, runner, input, { round, changes: [] }, sink));
  }

  test('of an unchanged bot is its source', () =>
    anyCircus(async (replay) => {
      const fork = await forked(replay, { monkey: historian }, replay.lastRound >> 1);
      expect(await eventsIn(fork)).toEqual(await eventsIn(replay));
    }));

  test('keeps the past, lets the edit play on, and verifies', async () => {
    const source = await duel();
    const edited = { decide: (view) => (view.round <= 3 ? { type: 'idle' } : walker().decide(view)) };
    const strategies = { mine: edited, rival: walker() };
    const fork = await forked(source, strategies, 2);
    const turns = (await eventsIn(fork)).filter((event) => isTurnEvent(event) && event.unit === 0);
    expect(turns.slice(0, 4).map(({ type }) => type)).toEqual(['move', 'move', 'idle', 'move']);
    expect(fork.header.recordedThrough).toBe(2);
    expect((await checkReplay(fork, runnerWith(strategies), { file: 'a' })).finding).toEqual({ status: 'verified' });
    expect(() => playableInput(fork.header, runnerWith(strategies))).toThrow('through round 2');
    await expect(forked(source, { mine: edited }, 2)).rejects.toThrow('"rival" has to play from round 3 on');
  });
});
