import { IntactCursor, type Direction } from '../../packages/reading/intact-rounds.ts';
import type { ByteSource, Integrity, ReplayReader } from '../../packages/replay/replay.ts';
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

/** Reads the rounds of one replay, stepping over those that are lost. */
export class Track {
  readonly #cursor: IntactCursor;
  #last?: RoundView;

  constructor(readonly file: ReplayFile) {
    this.#cursor = new IntactCursor(file.replay);
  }

  /** What is known to be wrong with the file. It grows when a seek runs into damage. */
  get damage(): Integrity {
    return this.#cursor.damage;
  }

  /** The intact round that is nearest to `round`, looking in `direction` first. One call at a time. */
  async read(round: number, direction: Direction): Promise<RoundView> {
    const found = await this.#cursor.seek(round, direction);
    if (this.#last?.round.number !== found.round.number)
      this.#last = new RoundView(this.file.replay.stage, found, this.#last);
    return this.#last;
  }
}
