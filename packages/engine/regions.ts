import { isWithin, MOUNTAIN } from '../core/grid.ts';
import type { Stage } from '../core/stage.ts';
import type { Point } from './strategy.ts';

/**
 * The parts into which mountains cut a map. They are worked out once, when first asked for, from *runs*: the stretches
 * of a row between two mountains. An open map thus costs little, however large it is.
 */
export class Regions {
  private readonly stage: Stage;
  /** By row, and one more: the index of its first run. */
  private readonly firstRuns: number[] = [];
  /** By run: the x of its first and last cell. */
  private readonly lefts: number[] = [];
  private readonly rights: number[] = [];
  /** By run: another run of the same region. Following these ends at the same run for the whole region. */
  private readonly parents: number[] = [];

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** Whether the terrain leaves a way from a passable cell to some cell within `radius` of (x, y). */
  connect(from: Point, x: number, y: number, radius: number): boolean {
    const { firstRuns, lefts, rights } = this;
    if (firstRuns.length === 0) this.findRuns();
    const region = this.regionOf(this.firstRunFrom(from.x, from.y));
    const lastRow = Math.min(this.stage.height - 1, y + radius + 1);
    for (let row = Math.max(0, Math.floor(y - radius)); row <= lastRow; row++) {
      for (let run = this.firstRunFrom(x - radius - 1, row); run < firstRuns[row + 1]; run++) {
        if (lefts[run] > x + radius + 1) break;
        const nearestX = Math.max(lefts[run], Math.min(Math.round(x), rights[run]));
        if (isWithin(x - nearestX, y - row, radius) && this.regionOf(run) === region) return true;
      }
    }
    return false;
  }

  /** The row's first run that ends at or after `x`. */
  private firstRunFrom(x: number, row: number): number {
    let low = this.firstRuns[row];
    for (let high = this.firstRuns[row + 1]; low < high;) {
      const middle = (low + high) >> 1;
      if (this.rights[middle] < x) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private regionOf(run: number): number {
    const { parents } = this;
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  }

  private findRuns(): void {
    const { firstRuns, lefts, rights, parents } = this;
    const { width, height, terrain } = this.stage;
    for (let y = 0; y < height; y++) {
      const row = terrain.subarray(y * width, (y + 1) * width);
      firstRuns.push(lefts.length);
      for (let x = 0; x < width; x++) {
        if (row[x] === MOUNTAIN) continue;
        lefts.push(x);
        x = row.indexOf(MOUNTAIN, x);
        if (x < 0) x = width;
        rights.push(x - 1);
        parents.push(parents.length);
      }
      if (y > 0) this.joinRows(firstRuns[y - 1], firstRuns[y], lefts.length);
    }
    firstRuns.push(lefts.length);
  }

  /** Joins the runs that touch. The upper row's are from `start` up to `middle`, and the lower row's up to `end`. */
  private joinRows(start: number, middle: number, end: number): void {
    const { lefts, rights, parents } = this;
    const diagonal = this.stage.moves === 8 ? 1 : 0;
    for (let upper = start, lower = middle; upper < middle && lower < end;) {
      if (lefts[upper] <= rights[lower] + diagonal && lefts[lower] <= rights[upper] + diagonal) {
        const [first, second] = [this.regionOf(upper), this.regionOf(lower)];
        parents[Math.max(first, second)] = Math.min(first, second);
      }
      if (rights[upper] < rights[lower]) upper++;
      else lower++;
    }
  }
}
