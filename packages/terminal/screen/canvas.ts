import { glyphsOf, widthOf } from './glyphs.ts';
import type { Style } from './style.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Area extends Size {
  readonly x: number;
  readonly y: number;
}

export type Span = readonly [text: string, style?: Style];
export type Line = readonly Span[];

/** Stands in the second column of a wide glyph. */
export const COVERED = '';
const PLAIN: Style = {};

export function lineWidth(line: Line): number {
  return line.reduce((sum, [text]) => sum + widthOf(text), 0);
}

/** A screenful of glyphs and their styles, row by row. Whatever falls outside it is dropped. */
export class Canvas implements Area {
  readonly x = 0;
  readonly y = 0;
  readonly glyphs: string[];
  readonly styles: Style[];

  constructor(
    readonly width: number,
    readonly height: number,
    readonly hasColor = false,
  ) {
    this.glyphs = Array<string>(width * height).fill(' ');
    this.styles = Array<Style>(width * height).fill(PLAIN);
  }

  /** Writes at most `columns` of a line. */
  write(x: number, y: number, line: Line, columns = Infinity): void {
    if (x < 0 || y < 0 || y >= this.height) return;
    const end = Math.min(this.width, x + columns);
    for (const [text, style = PLAIN] of line) {
      for (const glyph of glyphsOf(text)) {
        if (x + glyph.width > end) return;
        const index = y * this.width + x;
        this.#vacate(index);
        if (glyph.width === 2) this.#vacate(index + 1);
        this.styles.fill(style, index, index + glyph.width);
        this.glyphs[index] = glyph.text;
        if (glyph.width === 2) this.glyphs[index + 1] = COVERED;
        x += glyph.width;
      }
    }
  }

  /** Writes as many lines as the area has room for. */
  writeLines({ x, y, width, height }: Area, lines: readonly Line[]): void {
    lines.slice(0, Math.max(0, height)).forEach((line, row) => this.write(x, y + row, line, width));
  }

  /** Without styles, and without blanks at the ends. */
  toText(): string {
    const rowAt = (y: number) => this.glyphs.slice(y * this.width, (y + 1) * this.width).join('');
    return Array.from({ length: this.height }, (_, y) => rowAt(y).trimEnd())
      .join('\n')
      .trimEnd();
  }

  /** Blanks the other half of a wide glyph that is being overwritten. */
  #vacate(index: number): void {
    if (this.glyphs[index] === COVERED) this.glyphs[index - 1] = ' ';
    else if (this.glyphs[index + 1] === COVERED) this.glyphs[index + 1] = ' ';
    this.glyphs[index] = ' ';
  }
}
