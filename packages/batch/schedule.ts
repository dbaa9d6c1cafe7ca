import { writeOutput } from '../host/output-file.ts';
import { keptFile, matchAt, matchCount, type Experiment } from './experiment.ts';
import type { Journal } from './journal.ts';
import { BATCH_LIMITS, type MatchKey } from './plan.ts';
import type { Played } from './played.ts';
import type { Pool } from './pool.ts';
import type { LoadedPlan } from './thread-messages.ts';

/** Long enough that sending a group costs next to nothing, and short enough that little is lost with one. */
const GROUP_MS = 100;

/** Hands out the matches that the journal lacks, in groups, and saves them as they come back. */
export class Schedule {
  readonly total: number;
  #nextIndex = 0;
  #groupSize = 1;

  constructor(
    private readonly experiment: Experiment,
    private readonly journal: Journal,
  ) {
    this.total = matchCount(experiment);
  }

  get isComplete(): boolean {
    return this.journal.finished === this.total;
  }

  /** Empty once all are handed out. */
  nextGroup(): MatchKey[] {
    const group: MatchKey[] = [];
    for (; this.#nextIndex < this.total && group.length < this.#groupSize; this.#nextIndex++) {
      if (!this.journal.has(this.#nextIndex)) group.push(matchAt(this.experiment, this.#nextIndex));
    }
    return group;
  }

  /** Whether a record from another machine names a winner that its match had, and a replay only if one was wanted. */
  isPossible({ variant, winner, kept }: Played['record']): boolean {
    const { variants, plan } = this.experiment;
    return (plan.keep || !kept) && (winner === null || variants[variant].teams.some(({ team }) => team === winner));
  }

  /** Replays are written first, so that the journal never promises one that is missing. */
  async save(played: readonly Played[], tookMs: number): Promise<void> {
    if (played.length === 0) return;
    for (const { record, replay } of played)
      if (replay && record.kept) await writeOutput(keptFile(this.experiment, record), replay);
    this.journal.add(played.map(({ record }) => record));
    const fitting = Math.floor((played.length * GROUP_MS) / Math.max(1, tookMs));
    this.#groupSize = Math.max(1, Math.min(fitting, 2 * this.#groupSize, BATCH_LIMITS.groupSize));
  }
}

/** Plays all that is left on this machine, until the signal aborts. It closes the pool. */
export async function playOnPool(
  schedule: Schedule,
  loaded: LoadedPlan,
  pool: Pool,
  signal: AbortSignal,
): Promise<void> {
  signal.addEventListener('abort', () => pool.close());
  const keepThreadBusy = async () => {
    for (let group; !signal.aborted && (group = schedule.nextGroup()).length > 0;) {
      const startedAtMs = performance.now();
      const played = await pool.play(loaded, group);
      if (played.length === 0) return;
      await schedule.save(played, performance.now() - startedAtMs);
    }
  };
  try {
    await Promise.all(Array.from({ length: pool.size }, keepThreadBusy));
  } finally {
    pool.close();
  }
}
