import { rgbOf } from '../../core/palette.ts';

export interface Style {
  /** Both `#rrggbb`. */
  readonly color?: string;
  readonly background?: string;
  readonly bold?: boolean;
  readonly dim?: boolean;
  readonly underline?: boolean;
  readonly inverse?: boolean;
}

export type ColorDepth = 'none' | '256' | 'full';

const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
const FIRST_CUBE_CODE = 16;
/** The colours from code 16 on, which no theme changes: a cube, then greys. */
const FIXED_COLORS = [
  ...CUBE_LEVELS.flatMap((red) => CUBE_LEVELS.flatMap((green) => CUBE_LEVELS.map((blue) => [red, green, blue]))),
  ...Array.from({ length: 24 }, (_, step) => Array<number>(3).fill(8 + 10 * step)),
];
const colorCodes = { 256: new Map<string, string>(), full: new Map<string, string>() };

/** The escape code that sets a style, whatever the one before it. */
export function styleCode({ color, background, bold, dim, underline, inverse }: Style, depth: ColorDepth): string {
  let code = `\x1b[0${bold ? ';1' : ''}${dim ? ';2' : ''}${underline ? ';4' : ''}${inverse ? ';7' : ''}`;
  if (color && depth !== 'none') code += `;38;${colorCode(color, depth)}`;
  if (background && depth !== 'none') code += `;48;${colorCode(background, depth)}`;
  return `${code}m`;
}

function colorCode(color: string, depth: '256' | 'full'): string {
  let code = colorCodes[depth].get(color);
  if (code === undefined) {
    code = depth === 'full' ? `2;${rgbOf(color).join(';')}` : `5;${nearestFixedColor(rgbOf(color))}`;
    colorCodes[depth].set(color, code);
  }
  return code;
}

function nearestFixedColor([red, green, blue]: readonly number[]): number {
  const distances = FIXED_COLORS.map(([r, g, b]) => (r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2);
  return FIRST_CUBE_CODE + distances.indexOf(Math.min(...distances));
}
