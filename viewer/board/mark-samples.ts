import { FOREST, MOUNTAIN, SPRING, type Cell } from '../../packages/core/grid.ts';
import { screenOf, Viewport } from './camera.ts';
import type { BoardColors } from './colors.ts';
import {
  drawBolt,
  drawCross,
  drawDart,
  drawGlow,
  drawRestoration,
  drawRewindRings,
  drawSplit,
  drawTeleport,
} from './effects.ts';
import { drawFeature } from './ground.ts';
import { drawActor, drawDifference, drawTarget, paintSelected, visionEdge } from './highlights.ts';
import { blockerColors } from './layers.ts';
import type { MarkName } from './marks.ts';
import { Pen } from './pen.ts';
import { drawBuffBadge, drawCrystal } from './pieces.ts';
import { TokenCache } from './tokens.ts';
import { drawChosen, drawPath } from './trace-marks.ts';

export const SAMPLE_PX = { width: 32, height: 22 };
const CELL_PX = 15;
const MIDDLE: Cell = [0, 0];
const [LEFT, RIGHT]: Cell[] = [
  [-0.85, 0],
  [0.85, 0],
];
/** Stands for any team's colour. */
const TEAM = '#7d8798';

type Sample = (pen: Pen, colors: BoardColors) => unknown;

function terrain(code: number): Sample {
  return (pen, { ground }) => {
    pen.square(MIDDLE, 1.2, 0.1).fill(ground[code]);
    drawFeature(pen, code, MIDDLE);
  };
}

function ramp(pen: Pen, shades: readonly string[]): void {
  const side = 1.9 / shades.length;
  for (const [index, shade] of shades.entries()) {
    for (const y of [-side, 0, side]) pen.square([(index + 0.5) * side - 0.95, y], side * 1.1, 0);
    pen.fill(shade);
  }
}

const tile = (pen: Pen, side = 1.1) => pen.square(MIDDLE, side, 0.1);

/** Each calls what draws the mark on the board, so that the two look alike. */
const SAMPLES: Record<MarkName, Sample> = {
  forest: terrain(FOREST),
  mountain: terrain(MOUNTAIN),
  spring: terrain(SPRING),
  spawner: ({ context, view }) =>
    new TokenCache().stamp(context, { shape: 'spawner', color: TEAM, icon: '' }, view.cell * 1.2, view.x(0), view.y(0)),
  attackCrystal: (pen) => drawCrystal(pen, 'atk', MIDDLE, 0.45),
  visionCrystal: (pen) => drawCrystal(pen, 'vision', MIDDLE, 0.45),
  selected: (pen) => paintSelected(pen, MIDDLE),
  range: (pen, { accent }) => {
    pen.square(MIDDLE, 1.1, 0).fill(accent, 0.1);
    pen.square(MIDDLE, 1.1, 0).stroke({ color: accent, opacity: 0.85 });
  },
  vision: (pen, colors) => pen.square(MIDDLE, 1.1, 0).stroke(visionEdge(colors)),
  unseen: (pen, { fog }) => tile(pen).fill(fog),
  target: (pen) => drawTarget(pen, MIDDLE, MIDDLE),
  chosen: (pen) => drawChosen(pen, MIDDLE),
  marked: (pen, { accent }) => tile(pen).fill(accent, 0.24),
  score: (pen, { scores }) => ramp(pen, scores),
  plan: (pen) => drawPath(pen, [LEFT, RIGHT], true),
  otherPath: (pen) => drawPath(pen, [LEFT, RIGHT], false),
  actor: (pen) => drawActor(pen, MIDDLE, 0.5),
  attack: (pen) => drawDart(pen, [-1.1, -0.14], [1.2, -0.14], 1),
  bolt: (pen) => drawBolt(pen, [-1.2, 0], [1.2, 0], 1),
  death: (pen) => drawCross(pen, MIDDLE, TEAM, 1, 0.3),
  heal: (pen, { heal }) => drawGlow(pen, MIDDLE, heal, 0.3),
  buff: (pen, { boost }) => drawGlow(pen, MIDDLE, boost, 0.3),
  buffed: (pen) => drawBuffBadge(pen, MIDDLE, 2.5),
  pickup: (pen, { crystal }) => {
    drawGlow(pen, [-0.35, 0], crystal.atk, 0.2);
    drawGlow(pen, [0.35, 0], crystal.vision, 0.2);
  },
  edited: (pen, { difference }) => drawGlow(pen, MIDDLE, difference, 0.3),
  teleport: (pen) => drawTeleport(pen, [-0.62, 0], [1.4, 0], TEAM),
  split: (pen) => drawSplit(pen, MIDDLE, [MIDDLE]),
  rewind: (pen, { rewind }) => {
    tile(pen).fill(rewind, 0.08);
    tile(pen).stroke({ color: rewind, widthPx: 2.5 });
  },
  rewinder: (pen) => drawRewindRings(pen, MIDDLE, 0.45),
  restored: (pen) => drawRestoration(pen, [-0.62, 0], [1.3, 0]),
  differs: (pen) => drawDifference(pen, MIDDLE),
  same: (pen) => pen.square(MIDDLE, 1).fill(TEAM, 0.35),
  planned: (pen, { difference }) => pen.arrow(LEFT, RIGHT, 0, 0.35).stroke({ color: difference, widthPx: 2.5 }),
  did: (pen, { ink }) => pen.arrow(LEFT, RIGHT, 0, 0.35).stroke({ color: ink, widthPx: 2, opacity: 0.7 }),
  would: (pen, { difference }) => pen.arrow(LEFT, RIGHT, 0, 0.35).stroke({ color: difference, widthPx: 3 }),
  blockingUnit: (pen, colors) => tile(pen).fill(blockerColors(colors).unit, 0.85),
  blockingSpawner: (pen, colors) => tile(pen).fill(blockerColors(colors).spawner, 0.85),
  blockingMountain: (pen, colors) => tile(pen).fill(blockerColors(colors).mountain, 0.85),
  failedStep: (pen, { harm }) => pen.arrow(LEFT, RIGHT, 0.3, 0.3).stroke({ color: harm }),
  trail: (pen) => pen.line([-0.8, 0.3], [0, 0.3], [0.7, -0.3]).stroke({ color: TEAM, widthPx: 3, opacity: 0.5 }),
  targetLine: (pen) => pen.line(LEFT, RIGHT).stroke({ color: TEAM, widthPx: 1 }),
  deaths: (pen, { deaths }) => ramp(pen, deaths),
};

/** Paints a small picture of a mark on plain ground, for the key. */
export function paintSample(canvas: HTMLCanvasElement, name: MarkName, colors: BoardColors): void {
  const screen = screenOf(SAMPLE_PX);
  Object.assign(canvas, { width: screen.width, height: screen.height });
  const view = new Viewport(screen, { width: 1, height: 1 }, CELL_PX * screen.dotsPerPx, [0.5, 0.5]);
  const pen = new Pen(canvas.getContext('2d')!, view, colors);
  pen.square(MIDDLE, 3, 0).fill(colors.ground[0]);
  SAMPLES[name](pen, colors);
}
