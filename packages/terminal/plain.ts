import { MOUNTAIN } from '../core/grid.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { countOf, printable } from '../core/text.ts';
import { endingLines, messagesOf } from './messages.ts';
import { CELL_COLUMNS, drawMap } from './panes/map.ts';
import { drawTeamTable } from './panes/teams.ts';
import type { MatchSource } from './match-source.ts';
import { Canvas } from './screen/canvas.ts';

const MOST_CELLS_A_SIDE = 100;
const TABLE_SIZE = { width: 100, height: 14 };
const GAP_COLUMNS = 2;
const TEAM_MARKS = '0123456789abcdefghijklmnopqrstuvwxyz';

/** A match as text with no escape codes: a heading, a piece for each round, and the result. */
export async function* plainRounds(source: MatchSource, from = source.firstRound): AsyncGenerator<string> {
  const { stage, header } = source;
  const hasBoards = Math.max(stage.width, stage.height) <= MOST_CELLS_A_SIDE;
  const size = `${stage.width}×${stage.height}${hasBoards ? '' : ' (too large to print)'}`;
  yield `${printable(stage.name)}, seed ${printable(header.seed)}, map ${size}\n`;
  for (let round = from; ; round++) {
    if (round > source.lastRound && !source.result) await source.playOn();
    if (round > source.lastRound) break;
    const transition = await source.seek(round, 1);
    if (transition.round.number < round) break;
    round = transition.round.number;
    const messages = messagesOf(stage, transition).map(({ text }) => text);
    const parts = [
      `Round ${round}`,
      ...(hasBoards ? [boardsOf(stage, transition)] : []),
      ...messages,
      tableOf(stage, transition),
    ];
    yield `\n${parts.join('\n')}\n`;
  }
  yield `\n${endingLines(stage, source.result!).join('\n')}\n`;
}

/** The map, and beside it the collision map, where a unit is the mark of its team. */
function boardsOf(stage: Stage, transition: Transition): string {
  const { width, height, terrain } = stage;
  const left = width * CELL_COLUMNS + GAP_COLUMNS;
  const canvas = new Canvas(left + width, height);
  const cells = { x: 0, y: 0, width, height };
  drawMap(canvas, { ...cells, width: width * CELL_COLUMNS }, stage, transition, cells);

  const marks = Array.from(terrain, (code): string => (code === MOUNTAIN ? '#' : '.'));
  const { units, spawners } = transition.after;
  stage.spawners.forEach(({ at: [x, y] }, id) => spawners.active[id] && (marks[y * width + x] = '@'));
  for (let slot = 0; slot < units.count; slot++) {
    marks[units.y[slot] * width + units.x[slot]] = TEAM_MARKS[units.team[slot]] ?? '*';
  }
  for (let y = 0; y < height; y++) canvas.write(left, y, [[marks.slice(y * width, (y + 1) * width).join('')]]);
  return canvas.toText();
}

function tableOf(stage: Stage, { after }: Transition): string {
  // A few teams read best one under another.
  const width = stage.teams.length < TABLE_SIZE.height ? TABLE_SIZE.width * 0.6 : TABLE_SIZE.width;
  const canvas = new Canvas(width, TABLE_SIZE.height);
  const unlisted = drawTeamTable(canvas, canvas, stage, after);
  return canvas.toText() + (unlisted > 0 ? `\n  and ${countOf(unlisted, 'more team')}` : '');
}
