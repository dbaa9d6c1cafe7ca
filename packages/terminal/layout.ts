import type { Stage } from '../core/stage.ts';
import { teamsHeight } from './panes/teams.ts';
import type { Area } from './screen/canvas.ts';

export const PANES = ['map', 'collisions', 'messages', 'teams'] as const;
export type Pane = (typeof PANES)[number];
export type Layout = Partial<Record<Pane | 'decision', Area>>;

/** Below this size, one pane is shown at a time. */
const LEAST_FOR_FOUR = { width: 60, height: 16 };
const BORDERS = 2;
const LEAST_SIDE_WIDTH = 30;
const LEAST_MAP_WIDTH = 30;
const LEAST_TEAMS_HEIGHT = 5;
/** Four rows, in two blocks, are enough for the teams of most saves. */
const USUAL_TEAMS_HEIGHT = 7;
const LEAST_MESSAGES_HEIGHT = 8;
/** Below this height, a decision takes the whole side column. */
const ROOMY_SIDE_HEIGHT = 32;

function splitRows(area: Area, upperHeight: number): [Area, Area] {
  return [
    { ...area, height: upperHeight },
    { ...area, y: area.y + upperHeight, height: area.height - upperHeight },
  ];
}

function splitColumns(area: Area, leftWidth: number): [Area, Area] {
  return [
    { ...area, width: leftWidth },
    { ...area, x: area.x + leftWidth, width: area.width - leftWidth },
  ];
}

export function fitsFourPanes({ width, height }: Area): boolean {
  return width >= LEAST_FOR_FOUR.width && height >= LEAST_FOR_FOUR.height;
}

/** Shares `body` among the panes. A picked unit's decision takes the place of the messages. */
export function layOutPanes(body: Area, stage: Stage, only: Pane | undefined, hasPick: boolean): Layout {
  if (only === undefined && fitsFourPanes(body)) return fourPanes(body, stage, hasPick);
  if (only !== undefined && only !== 'map') return { [only === 'messages' && hasPick ? 'decision' : only]: body };
  if (!hasPick) return { map: body };
  const [map, decision] = splitRows(body, body.height >> 1);
  return { map, decision };
}

function fourPanes(body: Area, stage: Stage, hasPick: boolean): Layout {
  const sideWidth = Math.max(LEAST_SIDE_WIDTH, Math.floor(body.width / 3));
  const mapWidth = Math.min(Math.max(LEAST_MAP_WIDTH, 2 * stage.width + BORDERS), body.width - sideWidth);
  const spareHeight = body.height - stage.height - BORDERS;
  const usualHeight = Math.max(Math.min(USUAL_TEAMS_HEIGHT, Math.floor(body.height / 3)), body.height >> 2);
  const teamsIn = (width: number, spare: number) => teamsHeight(stage, width, Math.max(usualHeight, spare));

  // The teams go where they cost the map least: under it, beside it, or across a small window.
  const [left, right] = splitColumns(body, mapWidth);
  if (teamsHeight(stage, mapWidth, Infinity) <= spareHeight) {
    const [map, teams] = splitRows(left, body.height - teamsIn(mapWidth, spareHeight));
    return { map, teams, ...sidePanes(right, stage, hasPick) };
  }
  if (body.height >= ROOMY_SIDE_HEIGHT && spareHeight < LEAST_TEAMS_HEIGHT) {
    const [side, teams] = splitRows(right, body.height - teamsIn(right.width, 0));
    return { map: left, teams, ...sidePanes(side, stage, hasPick) };
  }
  const [upper, teams] = splitRows(body, body.height - teamsIn(body.width, Math.min(spareHeight, body.height >> 1)));
  const [map, side] = splitColumns(upper, mapWidth);
  return { map, teams, ...sidePanes(side, stage, hasPick) };
}

function sidePanes(side: Area, stage: Stage, hasPick: boolean): Layout {
  if (hasPick && side.height < ROOMY_SIDE_HEIGHT) return { decision: side };
  const rowsPerCell = Math.min(1, (side.width - BORDERS) / stage.width) / 2;
  const most = Math.min(Math.ceil(side.height * (hasPick ? 0.4 : 0.6)), side.height - LEAST_MESSAGES_HEIGHT + 2);
  const [collisions, words] = splitRows(side, Math.min(most, Math.ceil(stage.height * rowsPerCell) + BORDERS));
  return { collisions, [hasPick ? 'decision' : 'messages']: words };
}
