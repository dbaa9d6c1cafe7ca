import type { Cell } from '../../packages/core/grid.ts';
import { createTurns, type Round } from '../../packages/core/round.ts';
import type { Viewport } from '../board/camera.ts';
import { BOARD_COLORS } from '../board/colors.ts';
import { Painter } from '../board/painter.ts';
import { Pen } from '../board/pen.ts';
import { stillOf } from '../board/scene.ts';
import { preferences } from '../ui/preferences.ts';
import type { Preview } from './model/preview.ts';

const NO_LAYERS = { collision: false, trails: false, targets: false, deaths: false };
const BEFORE_PLAY: Round = {
  number: 0,
  key: 0,
  opening: [],
  turns: createTurns(0),
  whys: [],
  details: new Map(),
  traces: new Map(),
  closing: [],
};

/** Paints a scenario as its replay will begin. */
export class PreviewPainter {
  readonly #painter: Painter;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.#painter = new Painter(canvas);
  }

  paint(view: Viewport, { stage, frame }: Preview, selected: readonly Cell[], cursor: Cell | undefined): void {
    const colors = BOARD_COLORS[preferences.theme];
    const scene = stillOf({ stage, before: frame, round: BEFORE_PLAY, after: frame });
    this.#painter.paint({ view, colors, scene, progress: 1, layers: NO_LAYERS });
    const pen = new Pen(this.canvas.getContext('2d')!, view, colors);
    traceOutline(
      pen,
      selected.filter((cell) => view.shows(...cell)),
    );
    pen.stroke({ color: colors.accent, widthPx: 2.5, halo: true });
    if (cursor) pen.brackets(cursor, pen.atLeast(1.1, 10)).stroke({ color: colors.ink, widthPx: 2, halo: true });
  }
}

function traceOutline(pen: Pen, cells: readonly Cell[]): void {
  const keyOf = (x: number, y: number) => y * (pen.view.map.width + 1) + x;
  const inside = new Set(cells.map((cell) => keyOf(...cell)));
  for (const [x, y] of cells) {
    for (const way of [-1, 1]) {
      if (!inside.has(keyOf(x + way, y))) pen.line([x + way / 2, y - 0.5], [x + way / 2, y + 0.5]);
      if (!inside.has(keyOf(x, y + way))) pen.line([x - 0.5, y + way / 2], [x + 0.5, y + way / 2]);
    }
  }
}
