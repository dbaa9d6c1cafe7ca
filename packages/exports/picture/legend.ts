import type { Frame } from '../../core/frame.ts';
import type { Stage } from '../../core/stage.ts';
import { FAINT_INK, INK } from './colors.ts';
import { GLYPH_ROWS, textWidth, write } from './font.ts';
import type { Color, Raster } from './raster.ts';
import { labelOf, type Look, type Sprites } from './sprites.ts';

export const ROW_PIXELS = 22;
const MAX_ROWS = 3;
const SYMBOL_PIXELS = 16;
const TEXT_INDENT = SYMBOL_PIXELS + 5;
const GAP_PIXELS = 16;
const NEUTRAL = 0xaab1bb;

/** A symbol with a text beside it. */
interface Entry {
  /** The widest that the text is expected to be, so that the legend does not shift in a GIF. */
  readonly sample: string;
  text(frame: Frame): string;
  symbol(raster: Raster, left: number, top: number, frame: Frame): void;
}

/** Entries in even columns. Those past the last row are left out, and counted. */
export class Legend {
  readonly height: number;
  private readonly entries: readonly Entry[];
  private readonly zoom: number;
  private readonly color: Color;
  private readonly columns: number;
  private readonly columnPixels: number;

  constructor(entries: readonly Entry[], width: number, zoom: number, color: Color) {
    this.entries = entries;
    this.zoom = zoom;
    this.color = color;
    const widest = entries.reduce((most, { sample }) => Math.max(most, textWidth(sample, zoom)), 0);
    this.columnPixels = TEXT_INDENT + widest + GAP_PIXELS;
    this.columns = Math.max(1, Math.floor((width + GAP_PIXELS) / this.columnPixels));
    this.height = Math.min(MAX_ROWS, Math.ceil(entries.length / this.columns)) * ROW_PIXELS;
  }

  draw(raster: Raster, left: number, top: number, frame: Frame): void {
    const { entries, columns, zoom } = this;
    const places = columns * MAX_ROWS;
    entries.slice(0, places).forEach((entry, index) => {
      const x = left + (index % columns) * this.columnPixels;
      const y = top + Math.floor(index / columns) * ROW_PIXELS;
      const textTop = y + ((SYMBOL_PIXELS - GLYPH_ROWS * zoom) >> 1);
      if (index === places - 1 && entries.length > places) {
        return write(raster, `+${entries.length - index} MORE`, x, textTop, zoom, FAINT_INK);
      }
      entry.symbol(raster, x, y, frame);
      write(raster, entry.text(frame), x + TEXT_INDENT, textTop, zoom, this.color);
    });
  }
}

/** Each team's colour, name and living units. */
export function teamLegend(stage: Stage, sprites: Sprites, width: number): Legend {
  const digits = '0'.repeat(String(stage.width * stage.height).length);
  const entries = stage.teams.map(({ team, name }): Entry => {
    const label = labelOf(name) ?? `TEAM ${team}`;
    return {
      sample: `${label}: ${digits}`,
      text: ({ teams }) => `${label}: ${teams.alive[team]}`,
      symbol: (raster, left, top) => raster.rect(left, top, SYMBOL_PIXELS, SYMBOL_PIXELS, sprites.teamColors[team]),
    };
  });
  const large = new Legend(entries, width, 2, INK);
  return large.height < MAX_ROWS * ROW_PIXELS ? large : new Legend(entries, width, 1, INK);
}

/** The colour of the one team that has such units, or grey when none or several do. */
function ownerColor({ looks, teamColors }: Sprites, look: Look, { units }: Frame): Color {
  let owner: number | undefined;
  for (let slot = 0; slot < units.count; slot++) {
    if (looks[units.kind[slot]] !== look) continue;
    if (units.team[slot] !== (owner ??= units.team[slot])) return NEUTRAL;
  }
  return owner === undefined ? NEUTRAL : teamColors[owner];
}

/** What each shape stands for. */
export function kindLegend(stage: Stage, sprites: Sprites, width: number): Legend {
  const entryOf = (label: string, symbol: Entry['symbol']): Entry => ({ sample: label, text: () => label, symbol });
  const entries = [...new Set(sprites.looks)].map((look) =>
    entryOf(look.label, (raster, left, top, frame) =>
      sprites.unit(raster, look, left, top, SYMBOL_PIXELS, ownerColor(sprites, look, frame)),
    ),
  );
  if (stage.spawners.length > 0) {
    entries.push(entryOf('SPAWNER', (raster, left, top) => sprites.spawner(raster, left, top, SYMBOL_PIXELS, NEUTRAL)));
  }
  return new Legend(entries, width, 1, FAINT_INK);
}
