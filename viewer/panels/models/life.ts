import { ArenaError } from '../../../packages/core/errors.ts';
import type { Frame } from '../../../packages/core/frame.ts';
import type { Stage } from '../../../packages/core/stage.ts';
import { NO_UNIT, slotOf } from '../../../packages/core/units.ts';
import type { ReplayReader } from '../../../packages/replay/replay.ts';
import { firstRoundWhere, pacer } from './scan.ts';

export function isOnBoard({ units }: Frame, unit: number): boolean {
  return slotOf(units, unit) !== NO_UNIT;
}

/** For this many rounds after a unit is gone, a rewind can still bring it back. */
export function rewindReach({ abilities }: Stage): number {
  return Math.max(0, ...abilities.map((ability) => (ability.effect === 'rewind' ? ability.rounds : 0)));
}

/** Finds the two ends of a unit's life by seeking. Both are past the last round if they never come. */
export function lifeFinder(replay: ReplayReader, unit: number, signal: AbortSignal) {
  const { firstRound, lastRound } = replay;
  const cursor = replay.cursor();
  const pace = pacer(signal);

  async function holds(round: number, test: (frame: Frame) => boolean): Promise<boolean> {
    await pace();
    try {
      return test((await cursor.seek(round)).after);
    } catch (error) {
      if (error instanceof ArenaError && error.code === 'damaged') return false;
      throw error;
    }
  }

  const isBorn = (round: number) => holds(round, ({ nextId }) => nextId > unit);

  async function isGoneForGood(round: number): Promise<boolean> {
    const safeRound = Math.min(lastRound, round + rewindReach(replay.stage));
    for (let later = round; later <= safeRound; later++) {
      if (!(await holds(later, (frame) => !isOnBoard(frame, unit)))) return false;
    }
    return true;
  }

  return {
    birth: async (near: number) =>
      (await isBorn(firstRound)) ? firstRound : firstRoundWhere({ from: firstRound + 1, to: lastRound }, near, isBorn),
    end: (born: number) => firstRoundWhere({ from: born, to: lastRound }, born, isGoneForGood),
  };
}
