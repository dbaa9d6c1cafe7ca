import type { Cell } from '../../packages/core/grid.ts';
import type { Stage } from '../../packages/core/stage.ts';
import { clamp } from '../ui/clamp.ts';
import { Signal } from '../ui/signal.ts';

const MARGIN_PX = 6;
/** On the editor's board, when it is wide, the buttons stand in the margin. */
const WIDE_BOARD_PX = 600;
const WIDE_MARGIN_PX = 54;
const LARGEST_CELL_PX = 120;
const LARGEST_FITTED_CELL_PX = 64;
/** From this size on, a cell is a whole number of device pixels, so that its edges are sharp. */
const SNAPPED_CELL_DOTS = 8;

/** A canvas's size. Throughout the board, a "dot" is a device pixel and `Px` a CSS pixel. */
export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly dotsPerPx: number;
}

export function screenOf({ width, height }: { width: number; height: number }): Screen {
  const dotsPerPx = devicePixelRatio;
  return { width: Math.round(width * dotsPerPx), height: Math.round(height * dotsPerPx), dotsPerPx };
}

type MapSize = Pick<Stage, 'width' | 'height'>;

/** Where a map lies on a canvas, in dots. */
export class Viewport {
  /** The map's top left corner. */
  readonly left: number;
  readonly top: number;
  /** The visible cells, with the ends left out. */
  readonly columns: readonly [number, number];
  readonly rows: readonly [number, number];

  constructor(
    readonly screen: Screen,
    readonly map: MapSize,
    readonly cell: number,
    readonly center: Cell,
  ) {
    this.left = Math.round(screen.width / 2 - center[0] * cell);
    this.top = Math.round(screen.height / 2 - center[1] * cell);
    const span = (start: number, dots: number, cells: number) =>
      [clamp(Math.floor(-start / cell), 0, cells), clamp(Math.ceil((dots - start) / cell), 0, cells)] as const;
    this.columns = span(this.left, screen.width, map.width);
    this.rows = span(this.top, screen.height, map.height);
  }

  get cellPx(): number {
    return this.cell / this.screen.dotsPerPx;
  }

  /** The middle of a cell. */
  x(column: number): number {
    return this.left + (column + 0.5) * this.cell;
  }

  y(row: number): number {
    return this.top + (row + 0.5) * this.cell;
  }

  /** By default with a margin of one cell, for units that are moving into view. */
  shows(x: number, y: number, spare = 1): boolean {
    const { columns, rows } = this;
    return x >= columns[0] - spare && x < columns[1] + spare && y >= rows[0] - spare && y < rows[1] + spare;
  }

  /** The place on the map, in cells and fractions of one, under a point of the canvas. */
  placeAt(xPx: number, yPx: number): Cell {
    const { dotsPerPx } = this.screen;
    return [(xPx * dotsPerPx - this.left) / this.cell, (yPx * dotsPerPx - this.top) / this.cell];
  }
}

interface Pose {
  readonly cellPx: number;
  readonly center: Cell;
  /** The map that both are measured on. */
  readonly map: MapSize;
}

/** Zoom and pan. Two boards that are compared share one, and on maps of two sizes it shows the same part of each. */
export class Camera extends Signal {
  /** Undefined while the whole map is fitted. */
  #pose: Pose | undefined;

  constructor(private readonly layout = { hasButtonsInMargin: true }) {
    super();
  }

  get fitted(): boolean {
    return this.#pose === undefined;
  }

  /** With `focus`, a zoomed view is centred on that cell. */
  viewport(screen: Screen, map: MapSize, focus?: Cell): Viewport {
    if (this.#pose && focus) this.#pose = { ...this.#poseOn(screen, map), center: [focus[0] + 0.5, focus[1] + 0.5] };
    const { cellPx, center } = this.#poseOn(screen, map);
    const cell = Math.min(cellPx, LARGEST_CELL_PX) * screen.dotsPerPx;
    return new Viewport(screen, map, cell >= SNAPPED_CELL_DOTS ? Math.floor(cell) : cell, center);
  }

  fit(): void {
    this.#pose = undefined;
    this.notify();
  }

  /** Keeps the place under the given point, or else the middle, where it is. */
  zoom({ screen, map }: Viewport, factor: number, atPx?: Cell): void {
    const old = this.viewport(screen, map);
    const cellPx = Math.min(this.#poseOn(screen, map).cellPx * factor, LARGEST_CELL_PX);
    if (cellPx <= this.#fittedCellPx(screen, map)) return this.fit();
    this.#pose = { cellPx, center: old.center, map };
    const shrink = old.cell / this.viewport(screen, map).cell;
    const [x, y] = atPx ? old.placeAt(...atPx) : old.center;
    this.lookAt(old, [x + (old.center[0] - x) * shrink, y + (old.center[1] - y) * shrink]);
  }

  /** Drags the map by this much. */
  pan({ screen, map }: Viewport, xPx: number, yPx: number): void {
    const now = this.viewport(screen, map);
    this.lookAt(now, [now.center[0] - xPx / now.cellPx, now.center[1] - yPx / now.cellPx]);
  }

  lookAt({ screen, map }: Viewport, [x, y]: Cell): void {
    this.#pose = { ...this.#poseOn(screen, map), center: [clamp(x, 0, map.width), clamp(y, 0, map.height)] };
    this.notify();
  }

  #poseOn(screen: Screen, map: MapSize): Pose {
    const fitted = this.#fittedCellPx(screen, map);
    if (!this.#pose) return { cellPx: fitted, center: [map.width / 2, map.height / 2], map };
    const { cellPx, center, map: other } = this.#pose;
    return {
      cellPx: cellPx * (fitted / this.#fittedCellPx(screen, other)),
      center: [center[0] * (map.width / other.width), center[1] * (map.height / other.height)],
      map,
    };
  }

  #fittedCellPx({ width, height, dotsPerPx }: Screen, map: MapSize): number {
    const room = (dots: number, marginPx: number) => Math.max(1, dots / dotsPerPx - 2 * marginPx);
    const isWide = this.layout.hasButtonsInMargin && width / dotsPerPx >= WIDE_BOARD_PX;
    const across = room(width, isWide ? WIDE_MARGIN_PX : MARGIN_PX);
    return Math.min(across / map.width, room(height, MARGIN_PX) / map.height, LARGEST_FITTED_CELL_PX);
  }
}
