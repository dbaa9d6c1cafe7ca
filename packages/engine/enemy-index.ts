import { LIMITS } from '../core/limits.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT } from '../core/units.ts';
import { BitLines } from './bit-lines.ts';

const WHOLE_MAP_SQUARED = 2 * LIMITS.mapSide * LIMITS.mapSide;
const NO_CELL = -1;

/**
 * Finds the nearest enemy exactly, without ever looking at a teammate.
 *
 * Teams are ranked from 0, and each bit of the rank divides the units into two sides. Whoever is on the other side of
 * any bit is an enemy, so two teams need one search and 10,000 teams fourteen. A search sweeps outwards over the lines
 * that hold anyone, takes the nearest unit of each, and ends at the first line that is further than the best so far.
 */
export class EnemyIndex {
  private readonly width: number;
  /** By cell: a unit's slot plus 1. */
  private readonly occupants: Int32Array;
  private readonly rankOfTeam: Uint16Array;
  private readonly rankBits: number;
  /** Both by `2 * bit + side`. */
  private readonly columns: BitLines[] = [];
  private readonly rows: BitLines[] = [];
  private bestCell = NO_CELL;
  private bestSquared = 0;

  constructor({ width, height, teams }: Pick<Stage, 'width' | 'height' | 'teams'>, occupants: Int32Array) {
    this.width = width;
    this.occupants = occupants;
    this.rankOfTeam = new Uint16Array((teams.at(-1)?.team ?? 0) + 1);
    teams.forEach(({ team }, rank) => (this.rankOfTeam[team] = rank));
    this.rankBits = 32 - Math.clz32(Math.max(0, teams.length - 1));
    for (let side = 0; side < 2 * this.rankBits; side++) {
      this.columns.push(new BitLines(width, height));
      this.rows.push(new BitLines(height, width));
    }
  }

  add(team: number, x: number, y: number): void {
    const rank = this.rankOfTeam[team];
    for (let bit = 0; bit < this.rankBits; bit++) {
      const side = 2 * bit + ((rank >> bit) & 1);
      this.columns[side].add(x, y);
      this.rows[side].add(y, x);
    }
  }

  remove(team: number, x: number, y: number): void {
    const rank = this.rankOfTeam[team];
    for (let bit = 0; bit < this.rankBits; bit++) {
      const side = 2 * bit + ((rank >> bit) & 1);
      this.columns[side].remove(x, y);
      this.rows[side].remove(y, x);
    }
  }

  /** The slot of the nearest unit of another team within `vision`, ties to the lowest; or `NO_UNIT`. */
  nearest(team: number, x: number, y: number, vision: number): number {
    this.bestCell = NO_CELL;
    this.bestSquared = Math.min(vision * vision, WHOLE_MAP_SQUARED) | 0;
    const rank = this.rankOfTeam[team];
    for (let bit = 0; bit < this.rankBits; bit++) this.search(2 * bit + ((~rank >> bit) & 1), x, y);
    return this.bestCell === NO_CELL ? NO_UNIT : this.occupants[this.bestCell] - 1;
  }

  /** Sweeps along the axis with the wider empty gap: its lines run along the front, so few of them are in reach. */
  private search(side: number, x: number, y: number): void {
    const columns = this.columns[side];
    const rows = this.rows[side];
    if (gapAround(columns, x) >= gapAround(rows, y)) this.sweep(columns, x, y, 1, this.width);
    else this.sweep(rows, y, x, this.width, 1);
  }

  private sweep(lines: BitLines, home: number, place: number, cellsPerLine: number, cellsPerPlace: number): void {
    const { summary } = lines;
    let ahead = lines.next(summary, home);
    let behind = lines.previous(summary, home - 1);
    for (;;) {
      const forwards = ahead - home <= home - behind;
      const line = forwards ? ahead : behind;
      const across = (line - home) * (line - home);
      if (across > this.bestSquared) return;
      const after = lines.next(line, place) - place;
      const before = place - lines.previous(line, place);
      const along = Math.min(after, before);
      const squared = across + along * along;
      if (squared <= this.bestSquared) {
        const level = line * cellsPerLine + place * cellsPerPlace;
        if (after === along) this.consider(level + along * cellsPerPlace, squared);
        if (before === along) this.consider(level - along * cellsPerPlace, squared);
      }
      if (forwards) ahead = lines.next(summary, line + 1);
      else behind = lines.previous(summary, line - 1);
    }
  }

  private consider(cell: number, squared: number): void {
    const { occupants, bestCell } = this;
    if (squared === this.bestSquared && bestCell !== NO_CELL && occupants[cell] > occupants[bestCell]) return;
    this.bestCell = cell;
    this.bestSquared = squared;
  }
}

function gapAround(lines: BitLines, home: number): number {
  return Math.min(lines.next(lines.summary, home) - home, home - lines.previous(lines.summary, home));
}
