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

const abilities = ['blink', 'bolt', 'split', 'rewind'];

/** Does anything at all, legal or not. */
export const monkey = {
  abilities,
  decide({ dice, self, enemies, allies }) {
    if (dice.chance(0.05)) throw new Error('Oops.');
    if (dice.chance(0.05)) return dice.pick([undefined, 7, { type: 'dance', why: 'joy' }]);
    const near = () => ({ x: self.x + dice.below(5) - 2, y: self.y + dice.below(3) - 1 });
    return {
      type: dice.pick(['idle', 'move', 'move', 'attack', 'attack', 'ability', 'ability']),
      why: dice.pick([undefined, 'whim', 'approach']),
      target: dice.pick([undefined, 999, enemies()[0], enemies()[0], enemies().at(-1), allies()[0]]),
      to: near(),
      at: dice.pick([undefined, near(), near()]),
      name: dice.pick([...abilities, 'fly']),
      rounds: dice.pick([undefined, 1, 9]),
      memories: dice.pick([undefined, undefined, 'none']),
    };
  },
};
export const circus = {
  map: { rows: ['..f...#.', '.+......', '....f...', '#.....+.'] },
  crystals: { rate: 0.5 },
  units: [
    { line: { from: [1, 0], to: [1, 3] }, team: 0, strategy: 'monkey', energy: 100, hp: 40 },
    { line: { from: [4, 0], to: [4, 3] }, team: 1, strategy: 'monkey', energy: 100, vision: 3 },
  ],
  spawners: [{ at: [7, 0], count: 4, unit: { team: 1 } }],
};
