import type { Cell } from '../../packages/core/grid.ts';
import type { Viewport } from './camera.ts';
import type { BoardColors } from './colors.ts';
import { DrawnMarks } from './marks.ts';

export const BOARD_FONT = 'system-ui, "PingFang SC", "Noto Sans CJK SC", "Microsoft YaHei", sans-serif';

export interface Stroke {
  readonly color: string;
  readonly widthPx?: number;
  readonly opacity?: number;
  readonly dashed?: boolean;
  /** Edged with the ground's colour, to stand out on anything. */
  readonly halo?: boolean;
}

interface Plate {
  readonly color: string;
  readonly background: string;
  readonly sizePx: number;
  readonly weight?: number;
  /** Longer text is squeezed to this width. */
  readonly widestCells?: number;
}

/** Draws in cells. Shapes gather in one path until `stroke` or `fill` paints them all at once. */
export class Pen {
  readonly marks: DrawnMarks;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: Viewport,
    readonly colors: BoardColors,
  ) {
    this.marks = new DrawnMarks(view);
    context.lineCap = context.lineJoin = 'round';
    context.beginPath();
  }

  /** A length in cells that is at least this many pixels on screen. */
  atLeast(cells: number, px: number): number {
    return Math.max(cells, px / this.view.cellPx);
  }

  line(...places: readonly Cell[]): this {
    const { context, view } = this;
    places.forEach(([x, y], index) => context[index === 0 ? 'moveTo' : 'lineTo'](view.x(x), view.y(y)));
    return this;
  }

  /** Stops short of both ends by `gap` cells. */
  arrow(from: Cell, to: Cell, gap: number, head = 0.2): this {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length <= 2 * gap) return this;
    const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const tip: Cell = [to[0] - dx * gap, to[1] - dy * gap];
    const barb = (side: number): Cell => [tip[0] - (dx + dy * side) * head, tip[1] - (dy - dx * side) * head];
    return this.line([from[0] + dx * gap, from[1] + dy * gap], tip).line(barb(0.7), tip, barb(-0.7));
  }

  circle([x, y]: Cell, radius: number): this {
    const { context, view } = this;
    context.moveTo(view.x(x + radius), view.y(y));
    context.arc(view.x(x), view.y(y), radius * view.cell, 0, 2 * Math.PI);
    return this;
  }

  square([x, y]: Cell, side: number, rounding = 0.24): this {
    const { context, view } = this;
    const dots = side * view.cell;
    context.roundRect(view.x(x) - dots / 2, view.y(y) - dots / 2, dots, dots, dots * rounding);
    return this;
  }

  /** The four corners of a square. */
  brackets([x, y]: Cell, side: number): this {
    const [far, near] = [side / 2, side / 5];
    for (const dx of [-1, 1]) {
      for (const dy of [-1, 1])
        this.line([x + dx * near, y + dy * far], [x + dx * far, y + dy * far], [x + dx * far, y + dy * near]);
    }
    return this;
  }

  cross([x, y]: Cell, arm: number): this {
    return this.line([x - arm, y - arm], [x + arm, y + arm]).line([x - arm, y + arm], [x + arm, y - arm]);
  }

  /** The outline of exactly the cells that are within `distance` of a cell, cut to the rows on screen. */
  reach([x, y]: Cell, distance: number): this {
    const { rows, map } = this.view;
    const most = Math.min(distance, map.width + map.height);
    const firstDy = Math.max(-Math.floor(most), Math.floor(rows[0] - y) - 1);
    const lastDy = Math.min(Math.floor(most), Math.ceil(rows[1] - y));
    const [west, east]: Cell[][] = [[], []];
    for (let dy = firstDy; dy <= lastDy; dy++) {
      const half = Math.floor(Math.sqrt(most * most - dy * dy)) + 0.5;
      west.push([x - half, y + dy - 0.5], [x - half, y + dy + 0.5]);
      east.push([x + half, y + dy - 0.5], [x + half, y + dy + 0.5]);
    }
    this.line(...east, ...west.reverse()).context.closePath();
    return this;
  }

  wholeMap(): this {
    const { left, top, cell, map } = this.view;
    this.context.rect(left, top, map.width * cell, map.height * cell);
    return this;
  }

  /** Whatever `draw` paints stays inside the map. */
  withinMap(draw: () => void): void {
    this.context.save();
    this.wholeMap().context.clip();
    this.context.beginPath();
    draw();
    this.context.restore();
  }

  stroke({ color, widthPx = 1.5, opacity = 1, dashed, halo }: Stroke): void {
    const { context } = this;
    const { dotsPerPx } = this.view.screen;
    context.globalAlpha = opacity;
    if (halo) {
      context.strokeStyle = this.colors.paper;
      context.lineWidth = (widthPx + 2) * dotsPerPx;
      context.stroke();
    }
    context.setLineDash(dashed ? [3 * dotsPerPx, (3 + widthPx) * dotsPerPx] : []);
    context.strokeStyle = color;
    context.lineWidth = widthPx * dotsPerPx;
    context.stroke();
    context.setLineDash([]);
    this.#finish();
  }

  fill(color: string, opacity = 1, rule?: CanvasFillRule): void {
    this.context.globalAlpha = opacity;
    this.context.fillStyle = color;
    this.context.fill(rule);
    this.#finish();
  }

  fillWithHalo(color: string, opacity: number): void {
    const { context, view } = this;
    context.globalAlpha = opacity;
    context.strokeStyle = this.colors.paper;
    context.lineWidth = Math.min(2 * view.screen.dotsPerPx, view.cell / 10);
    context.stroke();
    this.fill(color, opacity);
  }

  /** Words that are edged with the ground's colour. */
  text(text: string, [x, y]: Cell, color: string, sizePx: number): void {
    const { context, view } = this;
    this.#setFont(700, sizePx);
    context.strokeStyle = this.colors.paper;
    context.lineWidth = 3 * view.screen.dotsPerPx;
    context.strokeText(text, view.x(x), view.y(y));
    context.fillStyle = color;
    context.fillText(text, view.x(x), view.y(y));
  }

  /** A number on a solid plate, so that no line beneath it can be read as part of it. */
  plate(text: string, [x, y]: Cell, { color, background, sizePx, weight = 700, widestCells = Infinity }: Plate): void {
    const { context, view } = this;
    const { dotsPerPx } = view.screen;
    this.#setFont(weight, sizePx);
    const padding = (sizePx / 5) * dotsPerPx;
    const textWidth = Math.min(context.measureText(text).width, widestCells * view.cell - 2 * padding);
    const [width, height] = [textWidth + 2 * padding, (sizePx + 1) * dotsPerPx];
    context.roundRect(view.x(x) - width / 2, view.y(y) - height / 2, width, height, height / 4);
    this.fill(background);
    context.fillStyle = color;
    context.fillText(text, view.x(x), view.y(y) + dotsPerPx / 2, textWidth);
  }

  #setFont(weight: number, sizePx: number): void {
    const { context, view } = this;
    context.font = `${weight} ${sizePx * view.screen.dotsPerPx}px ${BOARD_FONT}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
  }

  #finish(): void {
    this.context.globalAlpha = 1;
    this.context.beginPath();
  }
}
