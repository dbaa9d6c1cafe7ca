import { isWithin } from '../core/grid.ts';
import type { World } from './world.ts';

/** What any of several units sees, as long as nobody moves. Each part is worked out when it is first asked for. */
export class TeamSight {
  private readonly world: World;
  private readonly watchers: readonly number[];
  private readonly seesAll: boolean;
  /** By row, and then by column: how many of the watchers see the cell. */
  private readonly rows = new Map<number, Int32Array>();
  private seen: number[] | undefined;
  private hidden: number[] | undefined;

  /** `watchers` are slots. */
  constructor(world: World, watchers: readonly number[]) {
    const { width, height } = world.stage;
    this.world = world;
    this.watchers = watchers;
    this.seesAll = watchers.some((slot) => isWithin(width, height, world.units.vision[slot]));
  }

  /** Anything that is not a cell of the map is out of sight. */
  seesCell(x: number, y: number): boolean {
    if (!Number.isInteger(x) || !Number.isInteger(y) || !this.world.board.contains(x, y)) return false;
    return this.seesAll || this.row(y)[x] > 0;
  }

  /** False for the dead, and for `NO_UNIT`. */
  seesUnit(slot: number): boolean {
    const { hp, x, y } = this.world.units;
    return slot >= 0 && hp[slot] > 0 && this.seesCell(x[slot], y[slot]);
  }

  /** In ascending order, the watchers included. */
  seenSlots(): readonly number[] {
    return (this.seen ??= this.livingSlots().filter((slot) => this.seesUnit(slot)));
  }

  /** The cells out of sight on which a unit or a spawner stands. */
  hiddenCells(): readonly number[] {
    const { board, spawners } = this.world;
    return (this.hidden ??= [
      ...this.livingSlots().flatMap((slot) => (this.seesUnit(slot) ? [] : board.cellOf(slot))),
      ...spawners.list().flatMap(({ x, y }) => (this.seesCell(x, y) ? [] : board.cellAt(x, y))),
    ]);
  }

  private livingSlots(): number[] {
    const { hp, count } = this.world.units;
    return Array.from({ length: count }, (_, slot) => slot).filter((slot) => hp[slot] > 0);
  }

  /** Each watcher sees one stretch of a row. The stretches' ends are marked, and a running sum fills them in. */
  private row(row: number): Int32Array {
    const known = this.rows.get(row);
    if (known) return known;
    const { width } = this.world.stage;
    const { x, y, vision } = this.world.units;
    const counts = new Int32Array(width + 1);
    for (const slot of this.watchers) {
      const dy = row - y[slot];
      if (!isWithin(0, dy, vision[slot])) continue;
      let reach = Math.floor(Math.sqrt(vision[slot] * vision[slot] - dy * dy));
      // The square root may have been rounded up to a whole number.
      if (!isWithin(reach, dy, vision[slot])) reach--;
      counts[Math.max(0, x[slot] - reach)]++;
      counts[Math.min(width, x[slot] + reach + 1)]--;
    }
    for (let column = 1; column < width; column++) counts[column] += counts[column - 1];
    this.rows.set(row, counts);
    return counts;
  }
}
