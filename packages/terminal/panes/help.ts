import { lineWidth, type Area, type Canvas, type Line } from '../screen/canvas.ts';
import { COLORS, KEY } from '../theme.ts';
import { centred, drawBox, hintLine, inset, type Hint } from './box.ts';

const KEYS: readonly Hint[] = [
  ['Space', 'play or pause'],
  ['← →', 'one round back or forward (also , . Enter)'],
  ['< >', 'ten rounds back or forward'],
  ['Home End', 'the first or the last round'],
  ['g', 'go to a round'],
  ['+ -', 'faster or slower (also ↑ ↓)'],
  ['h j k l', 'pan, or move the pick (also Shift-arrows)'],
  ['Tab', 'pick the next unit; Shift-Tab goes back'],
  ['u', 'pick a unit by id or name'],
  ['PgUp PgDn', 'scroll its decision'],
  ['Esc', 'drop the pick, and follow the action'],
  ['z', 'zoom out to the whole map, and back'],
  ['t', 'team numbers in place of icons'],
  ['v', 'one pane at a time'],
  ['[ ]', 'page through the teams'],
  ['r', 'retry with a new seed'],
  ['s', 'save the replay'],
  ['q', 'quit'],
];
const LINES = KEYS.map(([key, does]): Line => [[key.padEnd(11), KEY], [does]]);

/** Returns the lines scrolled by, which is `scroll` or the nearest that fills the sheet. */
export function drawHelp(canvas: Canvas, within: Area, scroll: number): number {
  const box = centred(within, { width: Math.max(...LINES.map(lineWidth)) + 4, height: LINES.length + 2 });
  const hidden = LINES.length + 2 - box.height;
  const foot = hintLine([hidden > 0 ? ['↑ ↓', 'scroll'] : ['Esc', 'close']]);
  const inside = drawBox(canvas, box, 'Keys', { foot, border: { color: COLORS.accent } });
  scroll = Math.max(0, Math.min(scroll, hidden));
  canvas.writeLines(inset(inside, 1, 0), LINES.slice(scroll));
  return scroll;
}
