import { ArenaError } from '../../packages/core/errors.ts';
import type { ByteSource, Cursor, Integrity, ReplayReader, RoundRange } from '../../packages/replay/replay.ts';
import { clamp } from '../ui/clamp.ts';
import { RoundView } from './round-view.ts';

export interface ReplayFile {
  /** The file's name, without a folder. */
  readonly name: string;
  /** The bytes as they were opened: a replay, or a report's zip. */
  readonly source: ByteSource;
  readonly replay: ReplayReader;
  /** Whether it is still being recorded. */
  readonly recording?: boolean;
  /** Dropped, picked or recorded here, so that no link leads to it. */
  readonly onlyInTab?: boolean;
}

export type Direction = 1 | -1;

/** Reads the rounds of one replay, stepping over those that are lost. */
export class Track {
  /** What is known to be wrong with the file. It grows when a seek runs into damage. */
  damage: Integrity;
  readonly #cursor: Cursor;
  #last?: RoundView;

  constructor(readonly file: ReplayFile) {
    this.damage = file.replay.damage;
    this.#cursor = file.replay.cursor();
  }

  /** The intact round that is nearest to `round`, looking in `direction` first. One call at a time. */
  async read(round: number, direction: Direction): Promise<RoundView> {
    try {
      return await this.#readIntact(round, direction);
    } catch (error) {
      if (!(error instanceof ArenaError && error.code === 'damaged')) throw error;
      this.damage = await this.file.replay.checkIntegrity();
      return this.#readIntact(round, direction);
    }
  }

  async #readIntact(wanted: number, direction: Direction): Promise<RoundView> {
    const { stage, firstRound, lastRound } = this.file.replay;
    const within = clamp(wanted, firstRound, lastRound);
    const round =
      [direction, -direction]
        .map((way) => skipLost(this.damage.lost, within, way))
        .find((found) => found >= firstRound && found <= lastRound) ?? within;
    if (this.#last?.round.number !== round)
      this.#last = new RoundView(stage, await this.#cursor.seek(round), this.#last);
    return this.#last;
  }
}

function skipLost(lost: readonly RoundRange[], round: number, direction: number): number {
  const gap = lost.find(({ from, to }) => round >= from && round <= to);
  return gap ? skipLost(lost, direction > 0 ? gap.to + 1 : gap.from - 1, direction) : round;
}
