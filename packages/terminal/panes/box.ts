import { lineWidth, type Area, type Canvas, type Line, type Size } from '../screen/canvas.ts';
import { wrap } from '../screen/glyphs.ts';
import type { Style } from '../screen/style.ts';
import { FAINT, KEY, STRONG } from '../theme.ts';

export interface BoxLook {
  /** Stands in the lower border, if it fits. */
  readonly foot?: Line;
  readonly border?: Style;
}

/** A key, and what it does. */
export type Hint = readonly [key: string, does: string];

/** Draws an empty box with a title, and returns its inside. */
export function drawBox(canvas: Canvas, area: Area, title: string, { foot = [], border = FAINT }: BoxLook = {}): Area {
  const inside = inset(area, 1, 1);
  const [across, blank] = ['─'.repeat(inside.width), ' '.repeat(inside.width)];
  const bottom = area.y + area.height - 1;
  canvas.write(area.x, area.y, [[`╭${across}╮`, border]]);
  for (let y = inside.y; y < bottom; y++) canvas.write(area.x, y, [['│', border], [blank], ['│', border]]);
  canvas.write(area.x, bottom, [[`╰${across}╯`, border]]);
  canvas.write(area.x + 2, area.y, [[` ${title} `, STRONG]], area.width - 4);
  const footX = area.x + area.width - lineWidth(foot) - 4;
  if (foot.length > 0 && footX > area.x) canvas.write(footX, bottom, [[' '], ...foot, [' ']]);
  return inside;
}

export function inset({ x, y, width, height }: Area, columns: number, rows: number): Area {
  return {
    x: x + columns,
    y: y + rows,
    width: Math.max(0, width - 2 * columns),
    height: Math.max(0, height - 2 * rows),
  };
}

export function centred(within: Area, size: Size): Area {
  const [width, height] = [Math.min(size.width, within.width), Math.min(size.height, within.height)];
  return { x: within.x + ((within.width - width) >> 1), y: within.y + ((within.height - height) >> 1), width, height };
}

export function wrapped(text: string, columns: number, style?: Style): Line[] {
  return wrap(text, columns).map((part) => [[part, style]]);
}

export function hintLine(hints: readonly Hint[]): Line {
  return hints.flatMap(([key, does], index): Line => [[index > 0 ? '  ' : ''], [key, KEY], [` ${does}`, FAINT]]);
}
