import { MOUNTAIN, NO_DIRECTION, STEP_X, STEP_Y, type Cell } from '../../packages/core/grid.ts';
import { FIRST_FAILURE, MOVE } from '../../packages/core/round.ts';
import { NO_UNIT, slotOf, type Units } from '../../packages/core/units.ts';
import { dotOf, rampAt, teamColorsOf, type BoardColors } from './colors.ts';
import type { Footprints, LayerHistory } from './layer-history.ts';
import type { Pen } from './pen.ts';
import { placeOf, type Scene } from './scene.ts';

export const LAYER_NAMES = ['collision', 'trails', 'targets', 'deaths'] as const;
export type LayerName = (typeof LAYER_NAMES)[number];
export type Layers = Readonly<Record<LayerName, boolean>>;

/** Lines are drawn for an even sample of this many units. More would only paint the map solid. */
const MOST_LINES = 2500;

/** The visible cells as a small picture. Zoomed far out, several cells share one of its squares. */
class Mosaic {
  readonly squares: Uint32Array<ArrayBuffer>;
  readonly #cellsPerSquare: number;
  readonly #width: number;

  constructor(
    private readonly pen: Pen,
    smallestSquareDots: number,
  ) {
    const { cell, columns, rows } = pen.view;
    this.#cellsPerSquare = Math.ceil(smallestSquareDots / cell);
    const count = ([first, end]: readonly number[]) => Math.max(1, Math.ceil((end - first) / this.#cellsPerSquare));
    this.#width = count(columns);
    this.squares = new Uint32Array(this.#width * count(rows));
  }

  /** -1 off screen, which a typed array ignores. */
  indexOf(x: number, y: number): number {
    const { columns, rows } = this.pen.view;
    if (x < columns[0] || x >= columns[1] || y < rows[0] || y >= rows[1]) return -1;
    const size = this.#cellsPerSquare;
    return Math.floor((y - rows[0]) / size) * this.#width + Math.floor((x - columns[0]) / size);
  }

  at([x, y]: Cell): number | undefined {
    return this.squares[this.indexOf(Math.round(x), Math.round(y))];
  }

  forEachSquare(visit: (x: number, y: number) => void): void {
    const { columns, rows } = this.pen.view;
    for (let y = rows[0]; y < rows[1]; y += this.#cellsPerSquare) {
      for (let x = columns[0]; x < columns[1]; x += this.#cellsPerSquare) visit(x, y);
    }
  }

  paint(): void {
    const { context, view } = this.pen;
    const image = new ImageData(new Uint8ClampedArray(this.squares.buffer), this.#width);
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext('2d')!.putImageData(image, 0, 0);
    const side = view.cell * this.#cellsPerSquare;
    const [left, top] = [view.x(view.columns[0] - 0.5), view.y(view.rows[0] - 0.5)];
    this.pen.withinMap(() => {
      context.imageSmoothingEnabled = false;
      context.drawImage(canvas, left, top, image.width * side, image.height * side);
    });
  }
}

export function blockerColors(colors: BoardColors) {
  return { unit: colors.accent, spawner: colors.boost, mountain: colors.ink };
}

/** Colours each cell by what blocks it, and points out the steps that failed. */
export function paintCollisionMap(pen: Pen, scene: Scene): void {
  const { stage, to, round } = scene;
  const mosaic = new Mosaic(pen, 1);
  const { unit, spawner, mountain } = blockerColors(pen.colors);
  const [unitDot, spawnerDot, mountainDot] = [unit, spawner, mountain].map((color) => dotOf(color, 0.85));
  const used = new Set<number>();
  const block = (x: number, y: number, dot: number) => {
    const index = mosaic.indexOf(x, y);
    mosaic.squares[index] = dot;
    if (index >= 0) used.add(dot);
  };
  mosaic.squares.fill(dotOf(pen.colors.ground[0], 0.7));
  mosaic.forEachSquare((x, y) => stage.terrain[y * stage.width + x] === MOUNTAIN && block(x, y, mountainDot));
  const { x, y, hp, count } = to.units;
  for (let slot = 0; slot < count; slot++) if (hp[slot] > 0) block(x[slot], y[slot], unitDot);
  stage.spawners.forEach(({ at }, id) => to.spawners.active[id] && block(...at, spawnerDot));
  mosaic.paint();
  const blockers = [
    ['blockingUnit', unitDot],
    ['blockingSpawner', spawnerDot],
    ['blockingMountain', mountainDot],
  ] as const;
  for (const [name, dot] of blockers) {
    if (used.has(dot)) pen.marks.area(name, (place) => mosaic.at(place) === dot);
  }

  const { action, result, direction } = round.turns;
  const stopped = scene.actors.filter(
    (slot) => action[slot] === MOVE && result[slot] >= FIRST_FAILURE && direction[slot] !== NO_DIRECTION,
  );
  for (const slot of sampleInView(pen, to.units, stopped)) {
    pen.marks.cell('failedStep', [x[slot], y[slot]]);
    pen.arrow(
      [x[slot], y[slot]],
      [x[slot] + STEP_X[direction[slot]] * 0.55, y[slot] + STEP_Y[direction[slot]] * 0.55],
      0,
    );
  }
  pen.stroke({ color: pen.colors.harm, halo: pen.view.cellPx >= 12 });
}

export function paintDeathMap(
  pen: Pen,
  { deaths: { rounds, cells, undoneIn } }: LayerHistory,
  { stage, round }: Scene,
): void {
  const mosaic = new Mosaic(pen, 3);
  const { squares } = mosaic;
  for (let death = 0; death < rounds.length && rounds[death] <= round.number; death++) {
    if (undoneIn[death] <= round.number) continue;
    squares[mosaic.indexOf(cells[death] % stage.width, Math.floor(cells[death] / stage.width))]++;
  }
  const highest = squares.reduce((found, count) => Math.max(found, count), 0);
  if (highest === 0) return;
  pen.marks.area('deaths', (place) => Boolean(mosaic.at(place)));
  pen.marks.list({ name: 'deaths', scale: ['1', String(highest)] });
  const most = Math.max(2, highest);
  const ramp = pen.colors.deaths.map((color, index) => dotOf(color, 0.7 + index * 0.05));
  squares.set(squares.map((count) => count && rampAt(ramp, (count - 1) / (most - 1))));
  mosaic.paint();
}

export function paintTargetLines(pen: Pen, scene: Scene, progress: number): void {
  const { target } = scene.round.turns;
  const { units } = scene.to;
  const colors = teamColorsOf(scene.stage).css;
  const aiming = scene.actors.filter((slot) => target[slot] !== NO_UNIT);
  for (const slot of sampleInView(pen, units, aiming)) {
    const ends = [placeOf(scene, slot, progress), placeOf(scene, target[slot], progress)];
    pen.marks.line('targetLine', ends);
    pen.line(...ends);
    pen.stroke({ color: colors[units.team[slot]], widthPx: 1, opacity: 0.55 });
  }
}

export function paintTrails(pen: Pen, scene: Scene, trails: readonly Footprints[], progress: number): void {
  const { units } = scene.to;
  const colors = teamColorsOf(scene.stage).css;
  const widthPx = Math.max(1, pen.view.cellPx * 0.16);
  const everyone = Int32Array.from({ length: units.count }, (_, slot) => slot);
  for (const slot of sampleInView(pen, units, everyone)) {
    const places: Cell[] = [placeOf(scene, slot, progress)];
    for (const footprints of trails) {
      const old = slotOf(footprints as Units, units.id[slot]);
      if (old !== NO_UNIT) places.push([footprints.x[old], footprints.y[old]]);
    }
    pen.marks.line('trail', places);
    // The newer half is painted twice, so that a trail fades with age.
    for (const part of [places, places.slice(0, 4)]) {
      pen.line(...part).stroke({ color: colors[units.team[slot]], widthPx, opacity: 0.28 });
    }
  }
}

/** Sampled by id, so that the same units keep their lines from round to round. */
function sampleInView({ view }: Pen, { id, x, y, hp }: Units, slots: Int32Array): Int32Array {
  const seen = slots.filter((slot) => hp[slot] > 0 && view.shows(x[slot], y[slot]));
  const stride = Math.ceil(seen.length / MOST_LINES);
  return seen.filter((slot) => id[slot] % stride === 0);
}
