import { ArenaError } from '../core/errors.ts';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../core/grid.ts';
import { ACTION_NAMES, ERROR, IDLE, ILLEGAL, whyOf, type Transition } from '../core/round.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { Action, Point, Strategy, View } from '../engine/strategy.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { localRunner, type MatchRunner, type UserStrategy } from './match-runner.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'clip-needs-strategies': object;
  }
}

/**
 * Plays a replay's match as far as its last round. The users' strategies that are not among `loaded` repeat their
 * recorded actions, which the engine checks and runs as it would any other.
 */
export function recordedActionsRunner(replay: ReplayReader, loaded: readonly UserStrategy[] = []): MatchRunner {
  if (replay.firstRound > 1) {
    const problem = `This clip starts at round ${replay.firstRound}, so it lacks the actions that lead up to it.`;
    throw new ArenaError('usage', problem, undefined, { kind: 'clip-needs-strategies' });
  }
  let transition: Transition;
  const standIns = replay.header.strategies
    .filter(({ name }) => !loaded.some((user) => user.name === name))
    .map(({ name, hash }) => {
      const recorded = replay.stage.strategies.find((entry) => entry.name === name);
      const abilities = recorded?.declared ?? recorded?.abilities;
      const strategy: Strategy = { abilities, decide: (view) => repeatTurn(transition, view) };
      return { name, hash, strategy };
    });
  const runner = localRunner([...loaded, ...standIns]);
  const isStandIn = (name: string) => standIns.some((standIn) => standIn.name === name);
  return {
    stamps: runner.stamps,
    signatures: runner.signatures.map((entry) => (isStandIn(entry.name) ? { name: entry.name } : entry)),
    async play(input) {
      const { stage, steps } = await runner.play(input);
      const cursor = replay.cursor();
      // The local runner plays a round only when asked for it, so the cursor can keep one round ahead.
      async function* inStep() {
        for await (const step of steps) {
          yield step;
          if (!step.round || step.round.number >= replay.lastRound) return;
          transition = await cursor.seek(step.round.number + 1);
        }
      }
      return { stage, steps: inStep() };
    },
  };
}

/** Traces the unit's recorded values, and repeats its recorded turn, even one that threw or was illegal. */
function repeatTurn(transition: Transition, { self, trace }: View): Action {
  const { before, round } = transition;
  const slot = slotOf(before.units, self.id);
  for (const [name, value] of Object.entries(round.traces.get(slot)?.values ?? {})) trace.value(name, value);
  const { action, result, direction, target } = round.turns;
  const { ability, at, rounds, message } = round.details.get(slot) ?? {};
  if (result[slot] === ERROR) throw new Error(message);

  const step = direction[slot];
  const cell: Point | undefined =
    step === NO_DIRECTION
      ? at && { x: at[0], y: at[1] }
      : { x: before.units.x[slot] + STEP_X[step], y: before.units.y[slot] + STEP_Y[step] };
  const fields = {
    type: ACTION_NAMES[action[slot]],
    why: whyOf(round, slot),
    target: idAt(transition, target[slot]),
    to: cell,
    at: cell,
    name: ability,
    rounds,
  };
  // The replay does not hold the illegal part of the action, so another illegal action is played.
  const spoiled = { rounds: rounds ?? 0, memories: [], ...(action[slot] === IDLE && { target: NO_UNIT }) };
  return (result[slot] === ILLEGAL ? { ...fields, ...spoiled } : fields) as Action;
}

function idAt({ before: { units, nextId } }: Transition, slot: number): number | undefined {
  if (slot === NO_UNIT) return undefined;
  return slot < units.count ? units.id[slot] : nextId + slot - units.count;
}
