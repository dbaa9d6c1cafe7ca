import { teamColor } from '../../core/palette.ts';
import { getOrAdd } from '../totals.ts';
import { labelOf, type Experiment } from '../experiment.ts';
import type { Results, VariantResults } from '../results.ts';
import { listedTeams } from '../tables.ts';
import { teamName } from '../wording.ts';
import type { Markup } from './markup.ts';
import { heatPlot, ratePlot, sweepPlot } from './plots.ts';

const ABSENT = { winRate: 0, low: 0, high: 0 };
const MOST_LINES = 8;
const OLD_COLOR = '#8c8c8c';

const rateIn = ({ teams }: VariantResults, team: number) => teams.find((each) => each.team === team) ?? ABSENT;

/** Bars for a comparison, lines for one sweep, and a tinted grid for several. */
export function variantPlot(experiment: Experiment, results: Results): Markup {
  const { sweeps, compare, team } = experiment;
  const { variants, teams } = results;
  const color = teamColor(teams.find((each) => each.team === team)!);
  const sideColors = [OLD_COLOR, color];
  if (sweeps.length > 1) return gridPlot(experiment, variants, color);
  if (sweeps.length === 0) {
    const rates = variants.map((variant) => ({ ...rateIn(variant, team), label: variant.label }));
    return ratePlot(rates.map((rate, side) => ({ ...rate, value: rate.winRate, color: sideColors[side] })));
  }
  const bySide = compare?.map((label, side) => {
    const rates = variants.filter((_, index) => index % 2 === side).map((variant) => rateIn(variant, team));
    return { label, color: sideColors[side], rates };
  });
  const shown = listedTeams(results).filter((each) => teams.length <= MOST_LINES || each.team === team);
  const byTeam = shown.map((each) => {
    const rates = variants.map((variant) => rateIn(variant, each.team));
    return { label: teamName(teams, each.team), color: teamColor(each), rates };
  });
  return sweepPlot(sweeps[0].values, bySide ?? byTeam);
}

function gridPlot({ sweeps, variants, team }: Experiment, results: readonly VariantResults[], color: string): Markup {
  const rows = new Map<string, number[]>();
  for (const [index, { point, strategy }] of variants.entries()) {
    const label = strategy && `${strategy} (${index % 2 === 0 ? 'old' : 'new'})`;
    getOrAdd(rows, labelOf({ point: point.slice(0, -1), strategy: label }), () => []).push(
      rateIn(results[index], team).winRate,
    );
  }
  const { path, values } = sweeps.at(-1)!;
  return heatPlot(
    color,
    values.map((value) => `${path}=${value}`),
    rows,
  );
}
