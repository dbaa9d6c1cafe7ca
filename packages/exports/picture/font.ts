import type { Color, Raster } from './raster.ts';

const GLYPH_COLUMNS = 5;
export const GLYPH_ROWS = 7;
const ADVANCE = GLYPH_COLUMNS + 1;

/** Each sheet names its characters in its first row, above their left edges. */
const SHEETS = `
A     B     C     D     E     F     G     H     I     J     K     L     M     N     O
.###. ####. .###. ####. ##### ##### .###. #...# .###. ..### #...# #.... #...# #...# .###.
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. ...#. #..#. #.... ##.## ##..# #...#
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#. #.#.. #.... #.#.# #.#.# #...#
##### ####. #.... #...# ####. ####. #.### ##### ..#.. ...#. ##... #.... #.#.# #..## #...#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #.#.. #.... #...# #...# #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #..#. #..#. #.... #...# #...# #...#
#...# ####. .###. ####. ##### #.... .###. #...# .###. .##.. #...# ##### #...# #...# .###.

P     Q     R     S     T     U     V     W     X     Y     Z     /     -     +     .
####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### ....# ..... ..... .....
#...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....# ....# ..... ..#.. .....
#...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. ...#. ..... ..#.. .....
####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. ..#.. .###. ##### .....
#.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#... .#... ..... ..#.. .....
#.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #.... #.... ..... ..#.. .....
#.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### #.... ..... ..... ..#..

0     1     2     3     4     5     6     7     8     9     _     :
.###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..... .....
#...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# ..... .....
#..## ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ..... ..#..
#.#.# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. .#### ..... .....
##..# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....# ..... .....
#...# ..#.. .#... ....# ...#. #...# #...# ..#.. #...# ....# ..... ..#..
.###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .###. ##### .....
`;

const GLYPHS = new Map(
  SHEETS.trim()
    .split('\n\n')
    .flatMap((sheet) => {
      const [names, ...rows] = sheet.split('\n').map((row) => row.split(/ +/));
      return names.map((name, index) => [name, rows.map((row) => row[index]).join('')] as const);
    }),
);

/** Whether the font has all of a text's characters. It has capitals only, and uses them for small letters too. */
export function canWrite(text: string): boolean {
  return Array.from(text.toUpperCase()).every((character) => character === ' ' || GLYPHS.has(character));
}

export function textWidth(text: string, zoom: number): number {
  return (text.length * ADVANCE - 1) * zoom;
}

export function write(raster: Raster, text: string, left: number, top: number, zoom: number, color: Color): void {
  Array.from(text.toUpperCase()).forEach((character, index) => {
    const dots = GLYPHS.get(character) ?? '';
    for (let dot = 0; dot < dots.length; dot++) {
      const [x, y] = [index * ADVANCE + (dot % GLYPH_COLUMNS), Math.floor(dot / GLYPH_COLUMNS)];
      if (dots[dot] === '#') raster.rect(left + x * zoom, top + y * zoom, zoom, zoom, color);
    }
  });
}
