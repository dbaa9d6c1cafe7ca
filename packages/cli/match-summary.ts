import { rgbOf, teamColor } from '../core/palette.ts';
import type { TeamFigures } from '../core/figures.ts';
import type { Stage, StageTeam } from '../core/stage.ts';
import { countOf, formatCount } from '../core/text.ts';
import type { MatchResult, Stop } from '../replay/replay.ts';
import { describeOutcome as describeIn } from '../words/endings.ts';
import { Voice } from '../words/voice.ts';
import { colors } from './output.ts';
import { formatTable, type Column } from './table.ts';

const MOST_TEAMS_LISTED = 20;

export function describeOutcome(stage: Stage, result: Pick<MatchResult, 'outcome' | 'winner' | 'rounds'>): string {
  return describeIn(new Voice(stage), result);
}

/** A line for each team that ran on fuel. */
export function fuelLines(stage: Stage, { fuel = [] }: MatchResult): string[] {
  const voice = new Voice(stage);
  return fuel.map(
    ({ team, used, peak }) => `${voice.team(team)} used ${formatCount(used)} fuel, and at most ${peak}% of a round's.`,
  );
}

/** What a bot logged in the decision that hung or crashed, as lines to follow the error. */
export function lastLogs({ logs = [] }: Stop): string {
  const lines = logs.flatMap((log) => log.split('\n')).map((line) => `\n  ${line}`);
  return lines.length > 0 ? `\nIn that decision it logged:${lines.join('')}` : '';
}

/** A team's number and name, in its colour. */
export function teamColumn(stage: Stage): Column<{ readonly team: number }> {
  const teams = new Map(stage.teams.map((team) => [team.team, team]));
  return {
    title: 'Team',
    cell: ({ team }) => `${team} ${teams.get(team)?.name ?? ''}`.trimEnd(),
    paint: (text, { team }) => inTeamColor(text, teams.get(team) ?? { team }),
  };
}

export function inTeamColor(text: string, team: StageTeam): string {
  return colors.isColorSupported ? `\x1b[38;2;${rgbOf(teamColor(team)).join(';')}m${text}\x1b[39m` : text;
}

/** The team table. Of very many teams it lists those that did best. */
export async function formatTeams(stage: Stage, teams: readonly TeamFigures[]): Promise<string> {
  const unlisted = teams.length - MOST_TEAMS_LISTED;
  const best = () => teams.toSorted((a, b) => b.alive - a.alive || b.kills - a.kills).slice(0, MOST_TEAMS_LISTED);
  const table = await formatTable<TeamFigures>(
    [
      teamColumn(stage),
      { title: 'Alive', cell: ({ alive }) => alive },
      { title: 'Kills', cell: ({ kills }) => kills },
      { title: 'Deaths', cell: ({ deaths }) => deaths },
      { title: 'KD', cell: ({ kd }) => kd.toFixed(2), align: 'right' },
      { title: 'Top kills', cell: ({ topKills }) => topKills },
    ],
    unlisted > 0 ? best() : teams,
  );
  return unlisted > 0 ? `${table}\n${colors.dim(`and ${countOf(unlisted, 'more team')}; --json lists all`)}` : table;
}
