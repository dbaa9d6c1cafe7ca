import stringWidth from 'string-width';
import { printable } from '../../core/text.ts';
import { wrapLine } from '../../words/wrap.ts';

/** What a reader takes for one character, and the columns that it fills. */
export interface Glyph {
  readonly text: string;
  readonly width: number;
}

/** ASCII, and the box and block characters that the panes are made of. */
const NARROW = /^[ -~·\u2500-\u259f]*$/;
const MOST_REMEMBERED = 4096;
const segmenter = new Intl.Segmenter();
const remembered = new Map<string, readonly Glyph[]>();

/** All text passes through here on its way to the screen, so none of it can steer the terminal. */
export function glyphsOf(text: string): readonly Glyph[] {
  if (NARROW.test(text)) return Array.from(text, (mark) => ({ text: mark, width: 1 }));
  let glyphs = remembered.get(text);
  if (glyphs) return glyphs;
  glyphs = Array.from(segmenter.segment(printable(text)), ({ segment }) => ({
    text: segment,
    width: NARROW.test(segment) ? 1 : Math.min(2, stringWidth(segment)),
  })).filter(({ width }) => width > 0);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(text, glyphs);
  return glyphs;
}

export function widthOf(text: string): number {
  return NARROW.test(text) ? text.length : glyphsOf(text).reduce((sum, { width }) => sum + width, 0);
}

/** As much of the start of `text` as fits. */
export function startOf(text: string, columns: number): string {
  let kept = '';
  for (const glyph of glyphsOf(text)) {
    columns -= glyph.width;
    if (columns < 0) break;
    kept += glyph.text;
  }
  return kept;
}

export function shorten(text: string, columns: number): string {
  return widthOf(text) <= columns ? text : `${startOf(text, columns - 1)}…`;
}

export function padEnd(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - widthOf(text)));
}

/** Breaks a line between words. The later lines keep its indentation. */
export function wrap(line: string, columns: number): string[] {
  const text = printable(line);
  return widthOf(text) <= columns ? [text] : wrapLine(text, columns);
}
