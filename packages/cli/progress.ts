import { formatCount, printable } from '../core/text.ts';
import type { RoundProgress } from '../library/options.ts';

const REDRAW_MS = 100;
const BAR_COLUMNS = 20;
const ERASE_LINE = '\r\x1b[K';
// With wrapping off, a line that is too long is cut instead of scrolling the screen.
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];

const onTerminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
let drawnAtMs = Date.now();
let shown = false;

/**
 * Redraws the progress line, on a terminal only and a few times a second, so it is cheap to call often.
 * With a `fraction` from 0 to 1, a bar stands before the text. Printing anything clears it.
 */
export function showProgress(describe: () => string, fraction?: number): void {
  if (!onTerminal || Date.now() - drawnAtMs < REDRAW_MS) return;
  drawnAtMs = Date.now();
  shown = true;
  const bar = fraction === undefined ? '' : `${barOf(fraction)} `;
  process.stderr.write(`${ERASE_LINE}${WRAP_OFF}${bar}${printable(describe())}${WRAP_ON}`);
}

/** For work that goes through a range of rounds. */
export function showRoundProgress({ round, lastRound }: RoundProgress): void {
  showProgress(() => `round ${formatCount(round)} of ${formatCount(lastRound)}`, round / (lastRound + 1));
}

export function clearProgress(): void {
  if (shown) process.stderr.write(ERASE_LINE);
  shown = false;
}

function barOf(fraction: number): string {
  return '█'.repeat(Math.round(Math.min(1, Math.max(0, fraction)) * BAR_COLUMNS)).padEnd(BAR_COLUMNS, '░');
}
