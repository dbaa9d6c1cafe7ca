import type { Frame } from '../../core/frame.ts';
import { PLAIN, type Cell } from '../../core/grid.ts';
import type { Stage } from '../../core/stage.ts';
import { CRYSTAL, GRID, GROUND, HP, LANDMARK } from './colors.ts';
import { Raster, type Point } from './raster.ts';
import { SHAPED_FROM_PIXELS, type Sprites } from './sprites.ts';

/** By terrain code. */
const LANDMARKS = [undefined, ['tree', 0.62], ['peaks', 0.8], ['ring', 0.6]] as const;
const DETAILED_FROM_PIXELS = 10;

/** The map and all that stands on it. A `scale` under 1 puts several cells in a pixel. */
export class BoardPainter {
  readonly raster: Raster;
  readonly stage: Stage;
  readonly sprites: Sprites;
  /** Of a cell, in whole pixels. */
  readonly side: number;
  private readonly scale: number;
  private readonly ground: Uint32Array;

  constructor(stage: Stage, sprites: Sprites, scale: number) {
    this.stage = stage;
    this.sprites = sprites;
    this.scale = scale;
    this.side = Math.ceil(scale);
    this.raster = new Raster(Math.ceil(stage.width * scale), Math.ceil(stage.height * scale));
    this.drawGround();
    this.ground = this.raster.pixels.slice();
  }

  corner([x, y]: Cell): Point {
    return [Math.floor(x * this.scale), Math.floor(y * this.scale)];
  }

  middle([x, y]: Cell): Point {
    return [(x + 0.5) * this.scale, (y + 0.5) * this.scale];
  }

  clear(): void {
    this.raster.pixels.set(this.ground);
  }

  drawPieces({ crystals, spawners, units }: Frame): void {
    const { raster, sprites, side } = this;
    for (const { at, stat } of crystals) sprites.figure(raster, 'gem', ...this.corner(at), side, CRYSTAL[stat], 0.62);
    this.stage.spawners.forEach(({ at, team }, id) => {
      if (spawners.active[id]) sprites.spawner(raster, ...this.corner(at), side, sprites.teamColors[team]);
    });
    for (let slot = 0; slot < units.count; slot++) {
      const [left, top] = this.corner([units.x[slot], units.y[slot]]);
      sprites.unit(raster, sprites.looks[units.kind[slot]], left, top, side, sprites.teamColors[units.team[slot]]);
      const health = units.hp[slot] / units.maxHp[slot];
      if (health < 1 && side >= DETAILED_FROM_PIXELS) this.drawHealth(left, top, health);
    }
  }

  private drawHealth(left: number, top: number, health: number): void {
    const [width, height] = [this.side - 2, Math.max(2, Math.round(this.side / 7))];
    const color = health > 0.6 ? HP.high : health > 0.3 ? HP.middle : HP.low;
    this.raster.rect(left + 1, top + this.side - height, width, height, HP.lost);
    this.raster.rect(left + 1, top + this.side - height, Math.ceil(width * health), height, color);
  }

  private drawGround(): void {
    const { raster, stage, side } = this;
    raster.pixels.fill(GROUND[PLAIN]);
    if (side >= DETAILED_FROM_PIXELS) {
      for (let x = side; x < raster.width; x += side) raster.rect(x, 0, 1, raster.height, GRID);
      for (let y = side; y < raster.height; y += side) raster.rect(0, y, raster.width, 1, GRID);
    }
    for (let cell = 0; cell < stage.terrain.length; cell++) {
      const terrain = stage.terrain[cell];
      const landmark = LANDMARKS[terrain];
      if (!landmark) continue;
      const [left, top] = this.corner([cell % stage.width, Math.floor(cell / stage.width)]);
      const shaped = side >= SHAPED_FROM_PIXELS;
      raster.rect(left, top, side, side, (shaped ? GROUND : LANDMARK)[terrain]);
      if (shaped) raster.stamp(this.sprites.masks.of(landmark[0], side, landmark[1]), left, top, LANDMARK[terrain]);
    }
  }
}
