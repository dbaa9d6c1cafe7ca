import { countOf, fillIn, formatCount } from '../core/text.ts';
import { describeClaim } from '../words/endings.ts';
import { ENGLISH } from '../words/english.ts';
import type { Comparison, Results, VariantResults } from './results.ts';
import type { Summary } from './tally.ts';
import { getOrAdd } from './totals.ts';
import { intervalText, matchesText, meanText, percent, places, points, seedList, teamName } from './wording.ts';

const MOST_FORFEITED_SEEDS = 8;

/** A conclusion in plain words, and the figures behind it. */
export interface Finding {
  readonly headline: string;
  readonly evidence: string;
  /** What a comparison does to the finishing place. */
  readonly place?: string;
}

export function describeBatch({ matches, seeds, variants, rotate, swap }: Results): string {
  const each = variants.length > 1 ? ` in ${variants.length} variants` : '';
  const seats = swap?.seats.map(({ team }) => teamName(swap.seats, team));
  const moves = `${rotate ? ', places rotated' : ''}${seats ? `, strategies swapped between ${seats.join(' and ')}` : ''}`;
  return `${matchesText(matches)}, ${/\D/.test(seeds) ? 'seeds' : 'seed'} ${seeds}${each}${moves}`;
}

/** With a swap, whether the seat decides matches. */
export function describeSeats({ swap }: Results): string[] {
  if (!swap) return [];
  const [first, second] = swap.seats.map(({ team, wins }) => `${teamName(swap.seats, team)} won ${formatCount(wins)}`);
  const verdict = swap.withinNoise ? 'That gap is within noise.' : 'The seat matters: that gap is more than noise.';
  return [`By seat, ${first} and ${second}. ${verdict}`];
}

export function describeEndings({ draws, limits, stopped, rounds }: Summary): string {
  const stops = stopped > 0 ? `, ${formatCount(stopped)} stopped` : '';
  const endings = `${countOf(draws, 'draw')}, ${formatCount(limits)} at the round limit${stops}.`;
  if (!rounds) return endings;
  const [min, median, max] = [rounds.min, rounds.median, rounds.max].map(formatCount);
  return `${endings} Rounds: ${min} to ${max}, median ${median}, mean ${meanText(rounds.mean)}.`;
}

/** What the win rates do not show: a sentence for each kind of forfeit, and for each claim to abilities. */
export function describeConduct({ forfeits, abilityClaims, teams }: Results): string[] {
  const seedsByKind = new Map<string, { forfeit: Results['forfeits'][number]; seeds: string[] }>();
  for (const forfeit of forfeits) {
    const kind = `${forfeit.team} ${forfeit.cause} ${forfeit.strategy}`;
    getOrAdd(seedsByKind, kind, () => ({ forfeit, seeds: [] })).seeds.push(forfeit.seed);
  }
  const lines = Array.from(seedsByKind.values(), ({ forfeit: { team, strategy, cause }, seeds }) => {
    const reason = fillIn(ENGLISH[`forfeit.${cause}`], { strategy });
    const distinct = [...new Set(seeds)];
    const which = `${distinct.length === 1 ? 'Seed' : 'Seeds'} ${seedList(distinct, MOST_FORFEITED_SEEDS)}`;
    return `${teamName(teams, team)} forfeited ${matchesText(seeds.length)}: ${reason}. ${which}.`;
  });
  return [...lines, ...abilityClaims.map(describeClaim)];
}

/** The team that a comparison or a sweep is about. */
export function judgedTeam({ comparisons, variants }: Results): number {
  return comparisons[0]?.team ?? variants[1]?.change?.team ?? 0;
}

/** The answers to the batch's question: one for each comparison, or else a single one. */
export function findingsOf(results: Results): Finding[] {
  const { comparisons, variants, rotate } = results;
  if (comparisons.length === 0) {
    const finding = variants.length > 1 ? sweepFinding(judgedTeam(results), results) : leadFinding(results);
    return [withCaveats(finding, variants, rotate)];
  }
  return comparisons.map((comparison) => {
    const pair = comparison.variants.map((index) => variants[index]);
    return withCaveats(comparisonFinding(results, comparison), pair, rotate);
  });
}

/** Adds to the headline what makes these variants' win rates say less than they seem to. */
function withCaveats({ headline, ...rest }: Finding, variants: readonly VariantResults[], rotate: boolean): Finding {
  const sentences = [headline];
  const repeated = variants.filter(({ sameMatch }) => sameMatch).length;
  if (repeated > 0) {
    const where = repeated === variants.length ? 'each variant' : `${repeated} of ${variants.length} variants`;
    const scope = variants.length > 1 ? ` in ${where}` : '';
    sentences.push(`All seeds played the same match${scope}${rotate ? ', apart from the rotation' : ''}.`);
  }
  const sum = (field: 'limits' | 'matches') => variants.reduce((total, variant) => total + variant[field], 0);
  const [limits, matches] = [sum('limits'), sum('matches')];
  if (limits > matches / 2) sentences.push(`${formatCount(limits)} of ${matchesText(matches)} hit the round limit.`);
  return { headline: sentences.join(' '), ...rest };
}

function leadFinding({ lead, teams, sameMatch, rotate, swap }: Results): Finding {
  const hasBystanders = swap !== null && teams.length > 2;
  if (!lead && hasBystanders) {
    const [first, second] = swap.seats.map(({ team }) => teamName(teams, team));
    return { headline: `Neither ${first} nor ${second} won a match.`, evidence: '' };
  }
  if (!lead) {
    return { headline: teams.length > 1 ? 'No team won a match.' : 'There is no second team to beat.', evidence: '' };
  }
  const [first, second] = [teamName(teams, lead.team), teamName(teams, lead.over)];
  if (sameMatch && !rotate) {
    const evidence = `The seed changed nothing, so this is the result of one match${swap ? ' from each seat' : ''}.`;
    if (!swap) return { headline: `${first} won.`, evidence };
    if (lead.difference === 0) return { headline: `${first} and ${second} each won from one seat.`, evidence };
    return { headline: `${first} won from ${lead.difference === 1 ? 'both seats' : 'one seat'}.`, evidence };
  }
  const evidence = `The gap is ${points(lead.difference)} points of win rate for ${first} (95%: ${intervalText(lead, points)}).`;
  const headline = lead.withinNoise
    ? `No clear winner: the difference between ${first} and ${second} is within noise.`
    : `${first} ${hasBystanders ? 'wins more often' : 'is the clear winner'}: its lead over ${second} is more than noise.`;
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
  const { old, new: next, team, verdict, pairs, identical, difference, place, set } = comparison;
  const where = Object.entries(set).map(([path, value]) => `${path}=${value}`);
  const prefix = where.length > 0 ? `With ${where.join(' ')}: ` : '';
  const whose = `for ${teamName(teams, team)}`;
  if (identical === pairs) {
    const evidence = `On each of ${countOf(pairs, 'seed')}, both matches ended in the same state.`;
    return { headline: `${prefix}${next} is no different from ${old} ${whose}.`, evidence };
  }
  const gap = place && place.verdict !== 'no-difference' ? 'gap in wins' : 'gap';
  const headline =
    verdict === 'no-difference'
      ? `No clear difference between ${old} and ${next} ${whose}: the ${gap} is within noise.`
      : `${next} is ${verdict} than ${old} ${whose}.`;
  const evidence = `${points(difference)} points of win rate on the same seeds (95%: ${intervalText(comparison, points)}).`;
  return { headline: prefix + headline, evidence, place: place ? describePlace(next, place) : undefined };
}

function describePlace(strategy: string, place: NonNullable<Comparison['place']>): string {
  const means = `from ${place.old.toFixed(2)} to ${place.new.toFixed(2)}`;
  const figures = `The mean place goes ${means}, by ${places(place.difference)} (95%: ${intervalText(place, places)})`;
  if (place.verdict === 'no-difference') return `${figures}, which is within noise.`;
  return `${figures}: ${strategy} finishes in a ${place.verdict} place, by more than noise.`;
}

export function describeFlips({ swap }: Results, comparison: Comparison, mostSeeds: number): string[] {
  const { old, new: next, gained, lost } = comparison;
  const how = swap ? 'more often' : 'only';
  const describe = (strategy: string, seeds: readonly string[]) =>
    seeds.length === 0
      ? `No seed was won ${how} with ${strategy}.`
      : `Won ${how} with ${strategy}, ${countOf(seeds.length, 'seed')}: ${seedList(seeds, mostSeeds)}`;
  return gained.length + lost.length === 0 ? [] : [describe(next, gained), describe(old, lost)];
}
