import { teamFigures } from '../core/figures.ts';
import { printable } from '../core/text.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { inPieces } from './pieces.ts';
import { rangeWithin, type RangeOptions } from './range.ts';

/** A row for each team at the end of each round, as pieces of text that end on whole lines. */
export async function* teamCsv(replay: ReplayReader, options: RangeOptions = {}): AsyncGenerator<string> {
  const range = rangeWithin(replay, options);
  const names = new Map(replay.stage.teams.map(({ team, name = '' }) => [team, textCell(name)]));
  yield 'round,team,name,alive,kills,deaths,kd,topKills\n';
  yield* inPieces(
    replay,
    { ...options, ...range },
    ({ after }) => teamFigures(replay.stage, after),
    ({ team, alive, kills, deaths, kd, topKills }, round) =>
      `${round},${team},${names.get(team)},${alive},${kills},${deaths},${kd},${topKills}\n`,
  );
}

/** A spreadsheet runs a cell that opens like a formula, and in many locales it starts a new cell at a semicolon. */
export function textCell(text: string): string {
  const inert = printable(text).replace(/(^|;)(?=[\s"]*[-=+@－＝＋＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
