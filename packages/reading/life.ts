import { ArenaError } from '../core/errors.ts';
import type { MatchEvent } from '../core/events.ts';
import type { Frame } from '../core/frame.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import { IntactCursor } from './intact-rounds.ts';
import { unitRound } from './unit-round.ts';

/** How a unit left the board. */
export interface Exit {
  /** The first round at whose end it was gone and stayed gone. */
  readonly round: number;
  /** Its death, split or removal, or the rewind that went back to before its birth. Undefined if damage hides it. */
  readonly cause?: MatchEvent;
}

export function isOnBoard({ units }: Frame, unit: number): boolean {
  return slotOf(units, unit) !== NO_UNIT;
}

/** Whether an event is the death, the split or the removal of this unit. */
export function takesOffBoard(event: MatchEvent, unit: number): boolean {
  return (event.type === 'death' || event.type === 'split' || event.type === 'remove') && event.unit === unit;
}

/** For this many rounds after a unit is gone, a rewind can still bring it back. */
export function rewindReach({ abilities }: Stage): number {
  return Math.max(0, ...abilities.map((ability) => (ability.effect === 'rewind' ? ability.rounds : 0)));
}

/** Finds the two ends of a unit's life by seeking, so a long replay is never read whole. */
export class LifeFinder {
  readonly #cursor: IntactCursor;

  constructor(
    private readonly replay: ReplayReader,
    private readonly unit: number,
    /** Awaited before each seek. It may throw, to give up. */
    private readonly pace?: () => Promise<void>,
  ) {
    this.#cursor = new IntactCursor(replay);
  }

  /** The round of its birth, or a clip's first round if it is older. Undefined if it is never born. */
  async birth(near: number): Promise<number | undefined> {
    const { firstRound, lastRound } = this.replay;
    const isBorn = async (round: number) => (await this.#seek(round)).after.nextId > this.unit;
    if (await isBorn(firstRound)) return firstRound;
    const born = await firstRoundWhere({ from: firstRound + 1, to: lastRound }, near, isBorn);
    return born <= lastRound ? born : undefined;
  }

  /**
   * The exit that stands at the end of round `asOf`, so not one that a rewind has undone by then.
   * Undefined if the unit is on the board then, or is not yet born.
   */
  async exit(near: number, asOf = this.replay.lastRound): Promise<Exit | undefined> {
    const { firstRound, stage } = this.replay;
    // Being off the board is not enough to search by, as a rewind can end that. Staying off for this long is final.
    const finalIn = (round: number) => Math.min(asOf, round + rewindReach(stage));
    const round = await firstRoundWhere({ from: firstRound, to: asOf }, near, async (from) => {
      for (let later = from; later <= finalIn(from); later++) {
        const { after } = await this.#seek(later);
        if (after.nextId <= this.unit || isOnBoard(after, this.unit)) return false;
      }
      return true;
    });
    if (round > asOf) return undefined;

    const last = await this.#seek(round);
    const wasThere = isOnBoard(last.before, this.unit) || this.unit >= last.before.nextId;
    if (last.round.number !== round || !wasThere) return { round };
    const cause = unitRound(stage, last, this.unit).events.find((event) => takesOffBoard(event, this.unit));
    for (let later = round; later <= finalIn(round); later++) {
      const { number, rewind } = (await this.#seek(later)).round;
      // This rewind undid the round of the exit and did not bring the unit back, so it undid the birth too.
      if (rewind && rewind.to < round)
        return { round, cause: { type: 'rewind', round: number, unit: rewind.unit, toRound: rewind.to } };
    }
    return { round, cause };
  }

  async #seek(round: number): Promise<Transition> {
    await this.pace?.();
    return this.#cursor.seek(round);
  }
}

/**
 * The first round of `range` that passes a test which stays true from then on, or `range.to + 1`.
 * It searches outwards from `near` in growing strides, so that an answer close by reads little of the file.
 */
export async function firstRoundWhere(
  range: RoundRange,
  near: number,
  passes: (round: number) => Promise<boolean>,
): Promise<number> {
  let failing = range.from - 1;
  let passing = range.to + 1;
  let probe = Math.max(range.from, Math.min(near, range.to));
  for (let stride = 1; passing - failing > 1; stride *= 4) {
    if (await passes(probe)) [passing, probe] = [probe, probe - stride];
    else [failing, probe] = [probe, probe + stride];
    if (probe <= failing || probe >= passing) probe = (failing + passing) >> 1;
  }
  return passing;
}

/** Refuses an id that no unit of the replay ever has. If the last round is damaged, any id passes. */
export async function checkUnit(replay: ReplayReader, unit: number): Promise<void> {
  let nextId = Infinity;
  for await (const { after } of replay.transitions({ from: replay.lastRound, onLost() {} })) nextId = after.nextId;
  if (unit < nextId) return;
  const known = nextId === 0 ? 'has no units' : `has units 0 to ${nextId - 1}`;
  throw new ArenaError('usage', `There is no unit ${unit}: the replay ${known}.`);
}
