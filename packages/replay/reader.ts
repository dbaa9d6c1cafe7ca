import { momentWithin, parseMoment, type Moment } from '../core/moment.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { ChunkStore } from './chunk-store.ts';
import { scanRecords } from './container/scan.ts';
import { checkRound, ReplayCursor } from './cursor.ts';
import { gapsIn, isDamage, mergeRanges } from './damage.ts';
import type {
  ByteSource,
  Cursor,
  Header,
  Integrity,
  MatchResult,
  ReplayReader,
  RoundRange,
  Summary,
} from './replay.ts';
import { SummaryBuilder } from './summary.ts';

/** What is known of a file once it is open. */
export interface Contents {
  readonly source: ByteSource;
  readonly header: Header;
  /** The moment of the report that the replay came in. */
  readonly moment?: Moment;
  readonly stage: Stage;
  /** Where the records after the stage begin. */
  readonly bodyBytes: number;
  readonly store: ChunkStore;
  readonly result: MatchResult;
  /** Absent if the file has no footer. */
  readonly summary?: Summary;
  readonly damage: Integrity;
}

export class IndexedReader implements ReplayReader {
  readonly header: Header;
  readonly moment: Moment;
  readonly stage: Stage;
  readonly source: ByteSource;
  readonly sizeBytes: number;
  readonly firstRound: number;
  readonly lastRound: number;
  readonly result: MatchResult;
  readonly complete: boolean;
  readonly damage: Integrity;
  readonly #contents: Contents;
  #summary: Summary | undefined;

  constructor(contents: Contents) {
    this.header = contents.header;
    this.stage = contents.stage;
    this.source = contents.source;
    this.sizeBytes = contents.source.sizeBytes;
    this.firstRound = contents.store.entries[0].from;
    this.lastRound = contents.store.entries.at(-1)!.to;
    const moment = contents.moment ?? parseMoment(contents.header.opensAt ?? '');
    this.moment = momentWithin(moment, { from: this.firstRound, to: this.lastRound });
    this.result = contents.result;
    this.complete = contents.summary !== undefined;
    this.damage = contents.damage;
    this.#contents = contents;
    this.#summary = contents.summary;
  }

  cursor(): Cursor {
    return new ReplayCursor(this.stage, this.#contents.store, { from: this.firstRound, to: this.lastRound });
  }

  async *transitions(options: Parameters<ReplayReader['transitions']>[0] = {}): AsyncGenerator<Transition> {
    const { from = this.firstRound, to = this.lastRound, onLost } = options;
    for (const round of [from, to]) checkRound({ from: this.firstRound, to: this.lastRound }, round);
    const cursor = this.cursor();
    for (let round = from; round <= to; round++) {
      let transition: Transition;
      try {
        transition = await cursor.seek(round);
      } catch (error) {
        if (!onLost || !isDamage(error)) throw error;
        const lost = { from: round, to: Math.min(to, this.#contents.store.locate(round).to) };
        onLost(lost);
        round = lost.to;
        continue;
      }
      yield transition;
    }
  }

  async summary(): Promise<Summary> {
    if (this.#summary) return this.#summary;
    const builder = new SummaryBuilder(this.stage);
    for await (const { before, round, after } of this.transitions({ onLost: () => {} })) {
      builder.startRound(round, before);
      builder.endRound(round, after);
      if (round.number === this.lastRound) this.#summary = builder.finish(after);
    }
    return this.#summary ?? { rounds: [], teams: [], marks: [] };
  }

  /** Checks every checksum. It decodes no round, so it runs at the speed of reading. */
  async checkIntegrity(): Promise<Integrity> {
    if (!this.damage.intact) return this.damage;
    const { source, bodyBytes, store } = this.#contents;
    const { chunks, problems } = await scanRecords(source, this.stage, bodyBytes);
    const found = new Map(chunks.map((chunk) => [chunk.offsetBytes, chunk]));
    const sound = store.entries.filter(({ offsetBytes, from, to, sizeBytes }) => {
      const chunk = found.get(offsetBytes);
      return chunk?.from === from && chunk.to === to && chunk.sizeBytes === sizeBytes;
    });
    if (problems.length === 0 && sound.length < store.entries.length)
      problems.push('Its index does not fit its chunks.');
    const missing: RoundRange[] = gapsIn({ from: this.firstRound, to: this.lastRound }, sound);
    return { intact: problems.length === 0, lost: mergeRanges([...this.damage.lost, ...missing]), problems };
  }
}
