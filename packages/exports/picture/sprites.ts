import { teamColor } from '../../core/palette.ts';
import type { Stage, UnitKind } from '../../core/stage.ts';
import { INK, PAPER } from './colors.ts';
import { canWrite } from './font.ts';
import { blend, colorOf, type Color, type Raster } from './raster.ts';
import { Masks, UNIT_SHAPES, type Shape } from './shapes.ts';

/** Below this many pixels a side, a shape is a blur, so a thing is a plain block. */
export const SHAPED_FROM_PIXELS = 6;

/** How a kind of unit is drawn. When the shapes run out, they are reused with a badge in the middle. */
export interface Look {
  readonly shape: Shape;
  readonly badge: Color | undefined;
  readonly label: string;
}

const BADGES = [undefined, PAPER, INK];
const LABEL_CHARACTERS = 14;

/** A name as the pictures' font can write it, if it can. */
export function labelOf(name: string | undefined): string | undefined {
  return name?.trim() && canWrite(name) ? name.toUpperCase().slice(0, LABEL_CHARACTERS) : undefined;
}

/** Draws a match's things at any size. Colour tells the team, and shape the kind. */
export class Sprites {
  readonly masks = new Masks();
  /** By kind. Kinds that are alike in all that a reader would notice share one. */
  readonly looks: readonly Look[];
  /** By team number. */
  readonly teamColors: Color[] = [];

  constructor(stage: Stage) {
    for (const team of stage.teams) this.teamColors[team.team] = colorOf(teamColor(team));
    const known = new Map<string, Look>();
    this.looks = stage.kinds.map((kind) => {
      const { maxHp, atk, def, range } = kind.stats;
      const key = JSON.stringify([kind.icon, kind.name, kind.strategy, maxHp, atk, def, range]);
      if (!known.has(key)) known.set(key, lookOf(stage, kind, known.size));
      return known.get(key)!;
    });
  }

  /** A shape with a darker rim, in a square of `side` pixels. */
  figure(raster: Raster, shape: Shape, left: number, top: number, side: number, color: Color, size = 0.84): void {
    if (side < SHAPED_FROM_PIXELS) return raster.rect(left, top, side, side, color);
    raster.stamp(this.masks.of(shape, side, size), left, top, blend(color, INK, 0.5));
    raster.stamp(this.masks.of(shape, side, size - Math.max(0.08, 2 / side)), left, top, color);
  }

  unit(raster: Raster, { shape, badge }: Look, left: number, top: number, side: number, color: Color): void {
    this.figure(raster, shape, left, top, side, color);
    if (badge !== undefined && side >= SHAPED_FROM_PIXELS) {
      raster.stamp(this.masks.of('circle', side, 0.26), left, top, badge);
    }
  }

  /** A house with a door. */
  spawner(raster: Raster, left: number, top: number, side: number, color: Color): void {
    if (side < SHAPED_FROM_PIXELS) return raster.rect(left, top, side, side, blend(color, INK, 0.5));
    raster.stamp(this.masks.of('house', side, 0.96), left, top, INK);
    raster.stamp(this.masks.of('house', side, 0.76), left, top, blend(color, PAPER, 0.35));
    const inset = Math.floor(side * 0.4);
    raster.rect(left + inset, top + (side >> 1), side - 2 * inset, Math.ceil(side * 0.4), INK);
  }
}

function lookOf(stage: Stage, { name, strategy, stats }: UnitKind, index: number): Look {
  return {
    shape: UNIT_SHAPES[index % UNIT_SHAPES.length],
    badge: BADGES[Math.floor(index / UNIT_SHAPES.length) % BADGES.length],
    label: `${labelOf(name) ?? labelOf(stage.strategies[strategy].name) ?? 'UNIT'} ${stats.maxHp} HP`,
  };
}
