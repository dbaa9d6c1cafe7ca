import { describeDuration, matchesText } from '../../../batch/wording.ts';
import { formatCount } from '../../../core/text.ts';
import type { BatchProgress } from '../../../library/batch.ts';
import { note } from '../../output.ts';
import { clearProgress, showProgress } from '../../progress.ts';

const REDRAW_MS = 200;

/** Shows how many matches have been played, and the time that is left. */
export class MatchProgressBar {
  latest: BatchProgress | undefined;
  /** Shown in place of the count and the time, if it is set. */
  label: string | undefined;
  /** The pace is measured from the first new result, as threads take time to start and workers may come late. */
  #paceFrom: { atMs: number; finished: number } | undefined;
  readonly #timer = setInterval(() => {
    const { latest, label } = this;
    if (label !== undefined) showProgress(() => label);
    else if (latest) showProgress(() => this.#describe(), latest.finished / latest.total);
  }, REDRAW_MS);

  /** As in `20 of 100 matches`. */
  get count(): string {
    return `${formatCount(this.latest!.finished)} of ${matchesText(this.latest!.total)}`;
  }

  update(progress: BatchProgress): void {
    if (this.latest && progress.finished > this.latest.finished)
      this.#paceFrom ??= { atMs: Date.now(), finished: progress.finished };
    this.latest = progress;
  }

  stop(): void {
    clearInterval(this.#timer);
    clearProgress();
  }

  sayHowToResume(): void {
    if (this.latest?.finished) note(`${this.count} are saved in ${this.latest.journal}. The same command resumes.`);
  }

  #describe(): string {
    const [{ finished, total }, from] = [this.latest!, this.#paceFrom];
    if (!from || finished === from.finished) return this.count;
    const secondsEach = (Date.now() - from.atMs) / 1000 / (finished - from.finished);
    return `${this.count}, ${describeDuration(secondsEach * (total - finished))} left`;
  }
}
