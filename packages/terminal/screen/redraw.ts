import { Canvas, COVERED } from './canvas.ts';
import { styleCode, type ColorDepth } from './style.ts';

const CLEAR = '\x1b[0m\x1b[2J';
/** Terminals disagree about the width of emoji and of joined characters. */
const UNCERTAIN_WIDTH = /\p{Extended_Pictographic}|\p{Regional_Indicator}|../u;
/** The width of a family emoji in a terminal that draws its four members separately. */
const MOST_SPILLED_COLUMNS = 8;

const moveTo = (x: number, y: number) => `\x1b[${y + 1};${x + 1}H`;

/** The escape codes that turn a screen showing `shown` into one showing `next`. They touch only what differs. */
export function redraw(shown: Canvas | undefined, next: Canvas, depth: ColorDepth): string {
  const { width, height, glyphs, styles } = next;
  if (shown?.width !== width || shown.height !== height) return CLEAR + redraw(new Canvas(width, height), next, depth);
  let output = '';
  let styleInUse: string | undefined;
  for (let y = 0; y < height; y++) {
    let cursorX: number | undefined;
    let spilledTo = 0;
    for (let x = 0, index = y * width; x < width; x++, index++) {
      const glyph = glyphs[index];
      if (glyph === COVERED) continue;
      const mayStay = x >= spilledTo && glyph === shown.glyphs[index];
      if (mayStay && styles[index] === shown.styles[index]) continue;
      const style = styleCode(styles[index], depth);
      if (mayStay && style === styleCode(shown.styles[index], depth)) continue;

      if (cursorX !== x) output += moveTo(x, y);
      if (style !== styleInUse) output += styleInUse = style;
      const columns = glyphs[index + 1] === COVERED ? 2 : 1;
      if (UNCERTAIN_WIDTH.test(glyph)) {
        // However wide it comes out, its columns are filled and its neighbours start in their own.
        output += ' '.repeat(columns) + moveTo(x, y) + glyph;
        cursorX = undefined;
        spilledTo = glyph.length > 2 ? x + MOST_SPILLED_COLUMNS : x + 2;
      } else {
        output += glyph;
        cursorX = x + columns;
      }
    }
  }
  return output;
}
