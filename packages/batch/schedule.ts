import { isDeepStrictEqual } from 'node:util';
import { writeOutput } from '../host/output-file.ts';
import { keptFile, matchAt, matchCount, type Experiment } from './experiment.ts';
import type { Journal } from './journal.ts';
import type { MatchRecord, PlayedMatch } from './match-record.ts';
import { BATCH_LIMITS, keyOf, type LoadedBatch, type MatchKey } from './input.ts';
import type { MatchPool } from './pool.ts';

/** Long enough that sending a group costs next to nothing, and short enough that little is lost with one. */
const GROUP_MS = 100;

/** Matches for a pool or a queue to play. They go out in groups, and come back in any order. */
export interface MatchList {
  readonly isComplete: boolean;
  /** Empty once all have been handed out. */
  nextGroup(): MatchKey[];
  save(played: readonly PlayedMatch[], tookMs: number): Promise<void> | void;
}

/** How many matches to hand out at once, going by how long the latest took. */
export class GroupSize {
  matches = 1;

  adapt(played: number, tookMs: number): void {
    const fitting = Math.floor((played * GROUP_MS) / Math.max(1, tookMs));
    this.matches = Math.max(1, Math.min(fitting, 2 * this.matches, BATCH_LIMITS.groupSize));
  }
}

/** Plays the journal's samples again, and restarts the journal if one of them ends differently. */
export class JournalCheck implements MatchList {
  readonly #expected: Map<number, MatchRecord>;
  readonly #unsent: MatchKey[];

  constructor(
    private readonly journal: Journal,
    private readonly onStale: (match: MatchKey) => void,
  ) {
    this.#expected = new Map(journal.samples.map((record) => [record.variant, record]));
    this.#unsent = journal.samples.map(keyOf);
  }

  get isComplete(): boolean {
    return this.#expected.size === 0;
  }

  nextGroup(): MatchKey[] {
    return this.isComplete ? [] : this.#unsent.splice(0, 1);
  }

  save(played: readonly PlayedMatch[]): void {
    for (const { record } of played) {
      const expected = this.#expected.get(record.variant);
      this.#expected.delete(record.variant);
      if (!expected || isDeepStrictEqual(JSON.parse(JSON.stringify(record)), expected)) continue;
      this.#expected.clear();
      this.journal.restart();
      this.onStale(record);
    }
  }
}

/** Hands out the matches that the journal lacks, and saves them as they come back. */
export class Schedule implements MatchList {
  readonly total: number;
  #nextIndex = 0;
  readonly #groupSize = new GroupSize();

  constructor(
    private readonly experiment: Experiment,
    private readonly journal: Journal,
    private readonly onSaved: () => void,
  ) {
    this.total = matchCount(experiment);
  }

  get isComplete(): boolean {
    return this.journal.finished === this.total;
  }

  nextGroup(): MatchKey[] {
    const group: MatchKey[] = [];
    for (; this.#nextIndex < this.total && group.length < this.#groupSize.matches; this.#nextIndex++) {
      if (!this.journal.has(this.#nextIndex)) group.push(matchAt(this.experiment, this.#nextIndex));
    }
    return group;
  }

  /** Replays are written first, so that the journal never promises one that is missing. */
  async save(played: readonly PlayedMatch[], tookMs: number): Promise<void> {
    if (played.length === 0) return;
    for (const { record, replay } of played)
      if (replay && record.kept) await writeOutput(keptFile(this.experiment, record), replay, { kind: 'replay' });
    this.journal.add(played.map(({ record }) => record));
    this.#groupSize.adapt(played.length, tookMs);
    this.onSaved();
  }
}

/** Plays the lists on this machine, one after the other, until the signal aborts. The caller closes the pool. */
export async function playOnPool(
  lists: readonly MatchList[],
  loaded: LoadedBatch,
  pool: MatchPool,
  signal: AbortSignal,
): Promise<void> {
  const close = () => pool.close();
  signal.addEventListener('abort', close);
  const keepThreadBusy = async (list: MatchList) => {
    for (let group; !signal.aborted && (group = list.nextGroup()).length > 0;) {
      const startedAtMs = performance.now();
      const played = await pool.play(loaded, group);
      if (played.length === 0) return;
      await list.save(played, performance.now() - startedAtMs);
    }
  };
  try {
    for (const list of lists) await Promise.all(Array.from({ length: pool.size }, () => keepThreadBusy(list)));
  } finally {
    signal.removeEventListener('abort', close);
  }
}
