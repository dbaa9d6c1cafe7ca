import { formatCount } from '../../core/text.ts';
import type { Playback } from '../playback.ts';
import { lineWidth, type Canvas, type Line, type Span } from '../screen/canvas.ts';
import { shorten, widthOf } from '../screen/glyphs.ts';
import { COLORS, FAINT, STRONG } from '../theme.ts';
import { hintLine, type Hint } from './box.ts';

const LEAST_BAR_COLUMNS = 8;
const MOST_SEED_COLUMNS = 16;

/** The top row: the match, how far it has come, and whether it moves. A narrow window keeps the last two. */
export function drawStatus(canvas: Canvas, playback: Playback): void {
  const { stage, header, firstRound, lastRound, result, warnings } = playback.source;
  const state: Line = [
    [`Round ${formatCount(playback.round)}`, STRONG],
    [result ? ` of ${formatCount(lastRound)}  ` : '  ', FAINT],
    stateOf(playback),
    [` ${playback.speed}/s`, FAINT],
    [warnings.size > 0 ? '  damaged ' : ' ', { color: COLORS.caution, bold: true }],
  ];
  const stateX = Math.max(0, canvas.width - lineWidth(state));
  canvas.write(stateX, 0, state);

  const seed = `  seed ${shorten(header.seed, MOST_SEED_COLUMNS)}`;
  const nameRoom = stateX - widthOf(seed) - 3;
  if (nameRoom < 4) return;
  const title: Line = [
    [` ${shorten(stage.name, nameRoom)}`, STRONG],
    [seed, FAINT],
  ];
  canvas.write(0, 0, title);

  const barColumns = stateX - lineWidth(title) - 4;
  if (!result || barColumns < LEAST_BAR_COLUMNS) return;
  const done = Math.round((barColumns * (playback.round - firstRound)) / Math.max(1, lastRound - firstRound));
  canvas.write(lineWidth(title) + 2, 0, [
    ['━'.repeat(done), { color: COLORS.accent }],
    ['─'.repeat(barColumns - done), FAINT],
  ]);
}

function stateOf({ isAtEnd, isPlaying, isRushing }: Playback): Span {
  if (isPlaying) return ['playing', { color: COLORS.good }];
  if (isRushing) return ['seeking', { color: COLORS.good }];
  return isAtEnd ? ['ended', { color: COLORS.accent }] : ['paused', { color: COLORS.caution }];
}

/** The bottom row: as many of `hints` as fit, then always `last`. */
export function drawHints(canvas: Canvas, hints: readonly Hint[], last: readonly Hint[] = []): void {
  const lineOf = (count: number) => hintLine([...hints.slice(0, count), ...last]);
  let count = hints.length;
  while (count > 0 && lineWidth(lineOf(count)) >= canvas.width) count--;
  canvas.write(1, canvas.height - 1, lineOf(count));
}
