import { teamFigures, type TeamFigures } from '../../core/figures.ts';
import type { Frame } from '../../core/frame.ts';
import type { Stage } from '../../core/stage.ts';
import { formatCount } from '../../core/text.ts';
import type { Area, Canvas, Line } from '../screen/canvas.ts';
import { padEnd, shorten, widthOf } from '../screen/glyphs.ts';
import { colorOfTeam, FAINT } from '../theme.ts';
import { drawBox, hintLine, inset } from './box.ts';

interface Column {
  readonly title: string;
  readonly width: number;
  readonly text: (figures: TeamFigures) => string;
}

const ALIVE: Column = { title: 'Alive', width: 6, text: ({ alive }) => brief(alive) };
const KD: Column = { title: 'KD', width: 6, text: ({ kd }) => (kd < 99.99 ? kd.toFixed(2) : brief(Math.round(kd))) };
const TOP: Column = { title: 'Top', width: 6, text: ({ topKills }) => brief(topKills) };
const ALL_COLUMNS: readonly Column[] = [
  ALIVE,
  { title: 'Kills', width: 6, text: ({ kills }) => brief(kills) },
  { title: 'Deaths', width: 7, text: ({ deaths }) => brief(deaths) },
  KD,
  { ...TOP, title: 'Top kills', width: 10 },
];
const FEW_COLUMNS = [ALIVE, KD, TOP];
const SWATCH = '■ ';
const MOST_NAME_COLUMNS = 14;
const GAP_COLUMNS = 3;
/** The borders with their padding, and the borders with the heading. */
const FRAME = { columns: 4, rows: 3 };

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 0 });
const nameWidths = new WeakMap<Stage, number>();

function brief(count: number): string {
  return count < 100_000 ? String(count) : compact.format(count);
}

function nameOf({ team, name }: Stage['teams'][number]): string {
  return name === undefined ? String(team) : `${team} ${name}`;
}

function nameWidth(stage: Stage): number {
  if (!nameWidths.has(stage)) {
    const widest = stage.teams.reduce((most, team) => Math.max(most, widthOf(nameOf(team))), 'Team'.length);
    nameWidths.set(stage, Math.min(MOST_NAME_COLUMNS, widest));
  }
  return nameWidths.get(stage)!;
}

/** Blocks of rows stand side by side. Kills and deaths give way when that lets more teams show. */
function arrange(stage: Stage, width: number, mostRows: number) {
  const [full, narrow] = [ALL_COLUMNS, FEW_COLUMNS].map((columns) => {
    const blockWidth = SWATCH.length + nameWidth(stage) + columns.reduce((sum, column) => sum + column.width, 0);
    const blocks = Math.floor((width + GAP_COLUMNS) / (blockWidth + GAP_COLUMNS));
    return { columns, blockWidth, blocks };
  });
  const { columns, blockWidth, blocks } =
    full.blocks > 0 && full.blocks * mostRows >= stage.teams.length ? full : narrow;
  const rows = Math.max(1, Math.min(mostRows, Math.ceil(stage.teams.length / Math.max(1, blocks))));
  return { columns, blockWidth, rows, perPage: rows * Math.max(1, blocks) };
}

/** The height that the pane needs at this width, up to `most`. */
export function teamsHeight(stage: Stage, width: number, most: number): number {
  return arrange(stage, width - FRAME.columns, most - FRAME.rows).rows + FRAME.rows;
}

/** Teams that do not all fit are ranked and shown a page at a time. Returns the page shown, the nearest that exists. */
export function drawTeams(canvas: Canvas, area: Area, stage: Stage, frame: Frame, page: number): number {
  const { perPage } = arrange(stage, area.width - FRAME.columns, area.height - FRAME.rows);
  const count = stage.teams.length;
  page = Math.max(0, Math.min(page, Math.ceil(count / perPage) - 1));
  const [first, last] = [page * perPage + 1, Math.min(count, (page + 1) * perPage)].map(formatCount);
  const isPaged = count > perPage;
  const title = isPaged ? `Teams ${first}–${last} of ${formatCount(count)}, best first` : 'Teams';
  const inside = drawBox(canvas, area, title, { foot: isPaged ? hintLine([['[ ]', 'page']]) : [] });
  drawTeamTable(canvas, inset(inside, 1, 0), stage, frame, page);
  return page;
}

/** Returns how many teams it left out. */
export function drawTeamTable(canvas: Canvas, area: Area, stage: Stage, frame: Frame, page = 0): number {
  const { columns, blockWidth, rows, perPage } = arrange(stage, area.width, area.height - 1);
  const teams = teamFigures(stage, frame).map((figures, index) => ({ figures, entry: stage.teams[index] }));
  if (teams.length > perPage) teams.sort(({ figures: a }, { figures: b }) => b.alive - a.alive || b.kills - a.kills);
  const shown = teams.slice(page * perPage, (page + 1) * perPage);
  const width = nameWidth(stage);
  const cells = (textOf: (column: Column) => string) => columns.map((it) => textOf(it).padStart(it.width)).join('');
  const heading: Line = [[`  ${padEnd('Team', width)}${cells(({ title }) => title)}`, FAINT]];
  const lines = shown.map(({ figures, entry }): Line => {
    const text = padEnd(shorten(nameOf(entry), width), width) + cells((column) => column.text(figures));
    const swatch = canvas.hasColor ? SWATCH : '  ';
    return [
      [swatch, { color: colorOfTeam(stage, entry.team) }],
      [text, figures.alive === 0 ? FAINT : undefined],
    ];
  });
  for (let first = 0, offset = 0; first < lines.length; first += rows, offset += blockWidth + GAP_COLUMNS) {
    const block = { ...area, x: area.x + offset, width: area.width - offset };
    canvas.writeLines(block, [heading, ...lines.slice(first, first + rows)]);
  }
  return teams.length - shown.length;
}
