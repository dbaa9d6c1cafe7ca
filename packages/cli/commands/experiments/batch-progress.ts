import type { Journal } from '../../../batch/journal.ts';
import { describeDuration, matchesText } from '../../../batch/wording.ts';
import { formatCount } from '../../../core/text.ts';
import { clearProgress, showProgress } from '../../progress.ts';

const REDRAW_MS = 200;

/** Shows the bar and the time left. Returns what takes them away. */
export function watchProgress(journal: Journal, total: number): () => void {
  // The pace is taken from the first result on, as threads take time to start and workers may come late.
  const resumed = journal.finished;
  let first: { atMs: number; finished: number } | undefined;
  const describe = () => {
    const { finished } = journal;
    if (finished > resumed) first ??= { atMs: Date.now(), finished };
    const count = `${formatCount(finished)} of ${matchesText(total)}`;
    if (!first || finished === first.finished) return count;
    const secondsEach = (Date.now() - first.atMs) / 1000 / (finished - first.finished);
    return `${count}, ${describeDuration(secondsEach * (total - finished))} left`;
  };
  const timer = setInterval(() => showProgress(describe, journal.finished / total), REDRAW_MS);
  return () => {
    clearInterval(timer);
    clearProgress();
  };
}
