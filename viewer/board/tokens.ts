import { inkOn } from './colors.ts';
import { BOARD_FONT } from './pen.ts';

const ICON_FROM_DOTS = 11;
/** With more kinds of token than this on screen, as when every unit is a team, the rest are drawn afresh. */
const MOST_KEPT = 256;

export interface Token {
  readonly shape: 'unit' | 'spawner';
  readonly color: string;
  readonly icon: string;
}

/** Keeps a picture of each token at the present zoom, since copying one is far cheaper than drawing its text. */
export class TokenCache {
  readonly #kept = new Map<string, HTMLCanvasElement>();
  #cell = 0;

  /** `x` and `y` are the token's middle. */
  stamp(context: CanvasRenderingContext2D, token: Token, cell: number, x: number, y: number, scale = 1): void {
    const side = Math.round(cell * scale);
    const [left, top] = [Math.round(x - side / 2), Math.round(y - side / 2)];
    const picture = this.#pictureOf(token, Math.round(cell));
    if (picture) context.drawImage(picture, left, top, side, side);
    else drawToken(context, token, left, top, side);
  }

  #pictureOf(token: Token, cell: number): HTMLCanvasElement | undefined {
    if (cell !== this.#cell) this.#kept.clear();
    this.#cell = cell;
    const key = token.shape + token.color + token.icon;
    let picture = this.#kept.get(key);
    if (!picture && this.#kept.size < MOST_KEPT) {
      picture = Object.assign(document.createElement('canvas'), { width: cell, height: cell });
      drawToken(picture.getContext('2d')!, token, 0, 0, cell);
      this.#kept.set(key, picture);
    }
    return picture;
  }
}

/** A unit is a filled tile, and a spawner a hollow one. */
function drawToken(context: CanvasRenderingContext2D, token: Token, left: number, top: number, cell: number): void {
  const gap = Math.max(1, Math.round(cell * 0.05));
  // The grid's line takes a cell's first dot.
  const [x, y, side] = [left + gap, top + gap, Math.max(1, cell - 2 * gap + 1)];
  context.fillStyle = token.color;
  context.beginPath();
  context.roundRect(x, y, side, side, side * (token.shape === 'unit' ? 0.24 : 0.08));
  if (token.shape === 'spawner') {
    const wall = Math.max(1, Math.round(side * 0.09));
    context.rect(x + wall, y + wall, side - 2 * wall, side - 2 * wall);
  }
  context.fill('evenodd');
  context.beginPath();
  if (cell < ICON_FROM_DOTS) return;
  if (token.shape === 'unit') context.fillStyle = inkOn(token.color);
  context.font = `500 ${Math.round(side * (cell < 24 ? 0.74 : 0.58))}px ${BOARD_FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'alphabetic';
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = context.measureText(token.icon);
  context.fillText(token.icon, x + side / 2, Math.round(y + (side + above - below) / 2), side * 0.86);
}
