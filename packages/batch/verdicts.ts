import { countOf, formatCount } from '../core/text.ts';
import type { Experiment } from './experiment.ts';
import type { Comparison, Results } from './results.ts';
import type { Summary } from './tally.ts';
import { intervalText, matchesText, meanText, percent, points, seedList, teamName } from './wording.ts';

/** A conclusion in plain words, and the figures behind it. */
export interface Finding {
  readonly headline: string;
  readonly evidence: string;
}

export function describeBatch({ matches, seeds, variants, rotate }: Results): string {
  const each = variants.length > 1 ? ` in ${variants.length} variants` : '';
  return `${matchesText(matches)}, ${/\D/.test(seeds) ? 'seeds' : 'seed'} ${seeds}${each}${rotate ? ', places rotated' : ''}`;
}

export function describeEndings({ draws, limits, stopped, rounds }: Summary): string {
  const stops = stopped > 0 ? `, ${formatCount(stopped)} stopped` : '';
  const endings = `${countOf(draws, 'draw')}, ${formatCount(limits)} at the round limit${stops}.`;
  if (!rounds) return endings;
  const [min, median, max] = [rounds.min, rounds.median, rounds.max].map(formatCount);
  return `${endings} Rounds: ${min} to ${max}, median ${median}, mean ${meanText(rounds.mean)}.`;
}

/** What the batch was run to find out. */
export function findingsOf(experiment: Experiment, results: Results): Finding[] {
  if (experiment.compare) return results.comparisons.map((comparison) => comparisonFinding(results, comparison));
  return [results.variants.length > 1 ? sweepFinding(experiment.team, results) : leadFinding(results)];
}

function leadFinding({ lead, teams }: Summary): Finding {
  if (!lead) {
    return { headline: teams.length > 1 ? 'No team won a match.' : 'There is no second team to beat.', evidence: '' };
  }
  const [first, second] = [teamName(teams, lead.team), teamName(teams, lead.over)];
  const evidence = `The gap is ${points(lead.difference)} points of win rate for ${first} (95%: ${intervalText(lead, points)}).`;
  const headline = lead.withinNoise
    ? `No clear winner: the difference between ${first} and ${second} is within noise.`
    : `${first} is the clear winner: its lead over ${second} is more than noise.`;
  return { headline, evidence };
}

function sweepFinding(team: number, { variants, teams }: Results): Finding {
  const name = teamName(teams, team);
  const [first, ...rest] = variants;
  const clear = rest.filter(({ change }) => change!.verdict !== 'no-difference');
  if (clear.length === 0) {
    return { headline: `For ${name}, every difference from ${first.label} is within noise.`, evidence: '' };
  }
  const rates = variants.map(({ label, teams }) => ({
    label,
    rate: teams.find((each) => each.team === team)?.winRate ?? 0,
  }));
  const ranked = rates.toSorted((a, b) => b.rate - a.rate).map(({ label, rate }) => `${label} (${percent(rate)})`);
  return {
    headline: `For ${name}, ${clear.length} of ${countOf(rest.length, 'change')} from ${first.label} ${clear.length === 1 ? 'is' : 'are'} more than noise.`,
    evidence: `It won most with ${ranked[0]}, and least with ${ranked.at(-1)}.`,
  };
}

function comparisonFinding({ teams }: Results, comparison: Comparison): Finding {
  const { old, new: next, team, verdict, pairs, identical, difference, set } = comparison;
  const where = Object.entries(set).map(([path, value]) => `${path}=${value}`);
  const prefix = where.length > 0 ? `With ${where.join(' ')}: ` : '';
  const whose = `for ${teamName(teams, team)}`;
  if (identical === pairs) {
    const evidence = `On each of ${countOf(pairs, 'seed')}, both matches ended in the same state.`;
    return { headline: `${prefix}${next} is no different from ${old} ${whose}.`, evidence };
  }
  const headline =
    verdict === 'no-difference'
      ? `No clear difference between ${old} and ${next} ${whose}: the gap is within noise.`
      : `${next} is ${verdict} than ${old} ${whose}.`;
  const evidence = `${points(difference)} points of win rate on the same seeds (95%: ${intervalText(comparison, points)}).`;
  return { headline: prefix + headline, evidence };
}

export function describeFlips({ old, new: next, gained, lost }: Comparison, mostSeeds: number): string[] {
  const describe = (strategy: string, seeds: readonly string[]) =>
    seeds.length === 0
      ? `No seed was won only with ${strategy}.`
      : `Won only with ${strategy}, ${countOf(seeds.length, 'seed')}: ${seedList(seeds, mostSeeds)}`;
  return gained.length + lost.length === 0 ? [] : [describe(next, gained), describe(old, lost)];
}
