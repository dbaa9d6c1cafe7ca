import { killDeathRatio } from '../../../packages/core/figures.ts';
import type { TeamColumns } from '../../../packages/core/frame.ts';
import type { StageTeam } from '../../../packages/core/stage.ts';

export const FIGURES = ['alive', 'kills', 'deaths', 'kd', 'topKills'] as const;
export type Figure = (typeof FIGURES)[number];

export interface TeamOrder {
  readonly by: 'team' | Figure;
  readonly descending: boolean;
}

export function figureOf(columns: TeamColumns, figure: Figure, team: number): number {
  return figure === 'kd' ? killDeathRatio(columns.kills[team], columns.deaths[team]) : columns[figure][team];
}

/** Equals stay in the order of their numbers. */
export function sortTeams(teams: readonly StageTeam[], columns: TeamColumns, { by, descending }: TeamOrder) {
  if (by === 'team') return descending ? teams.toReversed() : teams;
  const sign = descending ? -1 : 1;
  const keys = new Float64Array(columns.alive.length);
  for (const { team } of teams) keys[team] = sign * figureOf(columns, by, team);
  return teams.toSorted((a, b) => keys[a.team] - keys[b.team]);
}

/** A second click turns a column round. Figures start with the greatest. */
export function reordered(order: TeamOrder, by: TeamOrder['by']): TeamOrder {
  return { by, descending: by === order.by ? !order.descending : by !== 'team' };
}
