import { eventsOf } from '../../core/round-events.ts';
import { clipReplay } from '../../replay/copy.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';

/** Two units that meet in round 4, and a third that stands by. */
export const DUEL = {
  map: { width: 12, height: 5 },
  units: [
    { at: [0, 0], team: 0 },
    { at: [9, 0], team: 1, hp: 60 },
    { at: [11, 4], team: 1, hp: 30, atk: 5 },
  ],
};

/** Heads for the nearest enemy and attacks it, but waits in round `waitsIn`. */
export function walker(waitsIn = -1) {
  return {
    decide(view) {
      const enemy = view.nearestEnemy();
      if (view.round === waitsIn) return { type: 'idle', why: 'wait' };
      if (view.inRange(enemy)) return { type: 'attack', target: enemy };
      return { type: 'move', to: view.pathTo(enemy).cells[0], target: enemy };
    },
  };
}

/** Opens what `write` gives its sink. */
export async function written(write) {
  const pieces = [];
  await write((piece) => pieces.push(piece));
  return openReplay(bytesSource(Buffer.concat(pieces)));
}

export function clipOf(replay, from, to) {
  return written((sink) => clipReplay(replay, { from, to }, sink));
}

export async function eventsIn(replay) {
  const events = [];
  for await (const transition of replay.transitions()) events.push(...eventsOf(replay.stage, transition));
  return events;
}

/** A runner whose matches end in a `cause` at the first round for which `when` holds. */
export function failing(runner, cause, when) {
  return {
    ...runner,
    async play(input) {
      const { stage, steps } = await runner.play(input);
      function* cut() {
        for (const step of steps) {
          if (when(step.round)) return yield { stop: { cause, round: step.round.number, message: 'Out of slots.' } };
          yield step;
        }
      }
      return { stage, steps: cut() };
    },
  };
}
