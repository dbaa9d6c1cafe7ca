import type { Frame } from '../../core/frame.ts';
import { MOUNTAIN } from '../../core/grid.ts';
import { teamColor } from '../../core/palette.ts';
import { NO_TURN, type Transition } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { NO_UNIT, slotOf } from '../../core/units.ts';
import { contains } from '../camera.ts';
import { RoundPlaces } from '../../reading/places.ts';
import type { Area, Canvas, Span } from '../screen/canvas.ts';
import { padEnd, startOf } from '../screen/glyphs.ts';
import type { Style } from '../screen/style.ts';
import { colorOfTeam, COLORS, faded, tileStyle } from '../theme.ts';
import { centred } from './box.ts';
import { Mosaic, solidDot } from './mosaic.ts';

export const CELL_COLUMNS = 2;

/** By terrain code. */
const GROUND: readonly (readonly [string, Style])[] = [
  ['· ', { color: '#454b57', background: COLORS.ground }],
  ['""', { color: '#5faf5f', background: '#1d3524' }],
  ['/\\', { color: '#a4aab3', background: '#444952' }],
  ['≈≈', { color: '#7fd0f5', background: '#16405c' }],
];
const CRYSTAL_COLORS = { atk: '#f0467e', vision: '#12b0c4' };
const DEATH: Span = ['× ', { color: COLORS.harm, background: COLORS.ground, bold: true }];
const PICKED: Style = { color: COLORS.light, background: COLORS.dark, inverse: true, bold: true };
const TARGET: Style = { color: COLORS.dark, background: '#ffb3ad', underline: true };

export interface MapLook {
  readonly picked?: number;
  /** Team numbers in place of the units' icons. */
  readonly showsTeams?: boolean;
}

/** An icon as exactly one cell, whether it is a letter, a word, Chinese or an emoji. */
function cellText(icon: string): string {
  return padEnd(startOf(icon, CELL_COLUMNS) || '?', CELL_COLUMNS);
}

/** Draws the cells of `view` in the middle of `area`. */
export function drawMap(
  canvas: Canvas,
  area: Area,
  stage: Stage,
  transition: Transition,
  view: Area,
  look: MapLook = {},
): void {
  const board = centred(area, { width: view.width * CELL_COLUMNS, height: view.height });
  const put = (x: number, y: number, span: Span) => {
    if (contains(view, x, y)) canvas.write(board.x + (x - view.x) * CELL_COLUMNS, board.y + y - view.y, [span]);
  };
  for (let y = view.y; y < view.y + view.height; y++) {
    for (let x = view.x; x < view.x + view.width; x++) put(x, y, GROUND[stage.terrain[y * stage.width + x]]);
  }
  const { after } = transition;
  for (const at of new RoundPlaces(transition).deathCells()) put(...at, DEATH);
  for (const { at, stat } of after.crystals)
    put(...at, ['◆ ', { color: CRYSTAL_COLORS[stat], background: COLORS.ground }]);
  stage.spawners.forEach(({ at, icon, team }, id) => {
    if (!after.spawners.active[id] || !contains(view, ...at)) return;
    const color = colorOfTeam(stage, team);
    put(...at, [cellText(icon), { color, background: faded(color, 0.25), bold: true }]);
  });
  const { units } = after;
  const target = targetOf(transition, look.picked);
  for (let slot = 0; slot < units.count; slot++) {
    if (!contains(view, units.x[slot], units.y[slot])) continue;
    const [id, team] = [units.id[slot], units.team[slot]];
    const text = look.showsTeams ? String(team).slice(-CELL_COLUMNS) : stage.kinds[units.kind[slot]].icon;
    const style = id === look.picked ? PICKED : id === target ? TARGET : unitStyle(stage, after, slot);
    put(units.x[slot], units.y[slot], [cellText(text), style]);
  }
}

/** A unit's tile darkens as it loses hp. */
function unitStyle(stage: Stage, { units }: Frame, slot: number): Style {
  const thirdsLeft = Math.ceil((3 * units.hp[slot]) / units.maxHp[slot]);
  return tileStyle(faded(colorOfTeam(stage, units.team[slot]), Math.min(1, (thirdsLeft + 1) / 4)));
}

function targetOf({ before: { units }, round: { turns } }: Transition, unit: number | undefined): number | undefined {
  const slot = unit === undefined ? NO_UNIT : slotOf(units, unit);
  if (slot === NO_UNIT || turns.action[slot] === NO_TURN) return undefined;
  return turns.target[slot] === NO_UNIT || turns.target[slot] >= units.count ? undefined : units.id[turns.target[slot]];
}

/** The whole map, with a dot in its team's colour for each unit and spawner. */
export function drawOverview(canvas: Canvas, area: Area, stage: Stage, frame: Frame, picked?: number): void {
  const ground = GROUND.map(([, { background }], terrain) => ({ color: background!, isSolid: terrain === MOUNTAIN }));
  const mosaic = new Mosaic(stage, area, (x, y) => ground[stage.terrain[y * stage.width + x]]);
  const dots = new Map(stage.teams.map((team) => [team.team, solidDot(teamColor(team))]));
  const { units, spawners } = frame;
  stage.spawners.forEach(({ at, team }, id) => spawners.active[id] && mosaic.mark(...at, dots.get(team)!));
  for (let slot = 0; slot < units.count; slot++) mosaic.mark(units.x[slot], units.y[slot], dots.get(units.team[slot])!);
  const slot = picked === undefined ? NO_UNIT : slotOf(units, picked);
  if (slot !== NO_UNIT) mosaic.mark(units.x[slot], units.y[slot], solidDot(COLORS.light));
  mosaic.draw(canvas);
}

/** Whether two teams share an icon, so that only colour tells them apart. */
export function needsColor(stage: Stage, { units }: Frame): boolean {
  const teamsByIcon = new Map<string, number>();
  const clashes = (kind: number, team: number) => {
    const { icon } = stage.kinds[kind];
    if (!teamsByIcon.has(icon)) teamsByIcon.set(icon, team);
    return teamsByIcon.get(icon) !== team;
  };
  return (
    units.kind.subarray(0, units.count).some((kind, slot) => clashes(kind, units.team[slot])) ||
    stage.spawners.some(({ kind, team }) => clashes(kind, team))
  );
}
