import { formatCount } from '../core/text.ts';
import type { Results, VariantResults } from './results.ts';
import type { StrategySummary, Summary, TeamSummary } from './tally.ts';
import { intervalText, meanText, percent, points, teamName } from './wording.ts';

/** The terminal and the page show the same tables. */
export interface Table<Row> {
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** How many of the first columns name the row. */
  readonly keyColumns: number;
}

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => string | number;
  readonly align?: 'right';
  /** The team in whose colour the cell is shown. */
  readonly teamOf?: (row: Row) => TeamSummary;
}

const MOST_TEAMS = 20;
const MOST_REASONS = 2;
const MOST_WHYS = 4;

const figure = <Row>(title: string, cell: Column<Row>['cell']): Column<Row> => ({ title, cell, align: 'right' });

/** All teams in order, or of very many those that did best. */
export function listedTeams({ teams }: Summary): TeamSummary[] {
  if (teams.length <= MOST_TEAMS) return teams;
  return teams.toSorted((a, b) => b.wins - a.wins || a.meanPlace - b.meanPlace).slice(0, MOST_TEAMS);
}

function teamColumn<Row>(teamOf: (row: Row) => TeamSummary): Column<Row> {
  return { title: 'Team', cell: (row) => `${teamOf(row).team} ${teamOf(row).name ?? ''}`.trimEnd(), teamOf };
}

export function teamTable(summary: Summary): Table<TeamSummary> {
  const columns: Column<TeamSummary>[] = [
    teamColumn((team) => team),
    figure('Wins', ({ wins }) => wins),
    figure('Win rate', ({ winRate }) => percent(winRate)),
    figure('95% interval', (team) => intervalText(team)),
    figure('KD', ({ kd }) => kd.toFixed(2)),
  ];
  return { columns, rows: listedTeams(summary), keyColumns: 1 };
}

/** A row a variant, with the figures of one team. */
export function variantTable({ variants, teams, comparisons }: Results, team: number): Table<VariantResults> {
  const ofTeam = (cell: (own: TeamSummary) => string | number) => (variant: VariantResults) => {
    const own = variant.teams.find((each) => each.team === team);
    return own ? cell(own) : '';
  };
  const columns: Column<VariantResults>[] = [
    { title: 'Variant', cell: ({ label }) => label },
    figure(
      `${teamName(teams, team)} wins`,
      ofTeam(({ wins }) => wins),
    ),
    figure(
      'Win rate',
      ofTeam(({ winRate }) => percent(winRate)),
    ),
    figure('95% interval', ofTeam(intervalText)),
    figure(
      'KD',
      ofTeam(({ kd }) => kd.toFixed(2)),
    ),
    figure('Draws', ({ draws }) => draws),
    figure('Limits', ({ limits }) => limits),
    figure('Rounds', ({ rounds }) => (rounds ? meanText(rounds.mean) : '')),
  ];
  if (comparisons.length === 0) columns.push({ title: 'Against the first', cell: describeChange });
  return { columns, rows: variants, keyColumns: 1 };
}

function describeChange({ change }: VariantResults): string {
  if (!change) return '';
  return `${points(change.difference)}, ${change.verdict === 'no-difference' ? 'within noise' : change.verdict}`;
}

export interface StrategyRow extends StrategySummary {
  readonly owner: TeamSummary;
  readonly variant: VariantResults;
}

/** Why each strategy fares as it does: in every team, or in one team through all the variants. */
export function strategyTable({ variants, teams }: Results, team: number): Table<StrategyRow> {
  const hasVariants = variants.length > 1;
  const rows = variants.flatMap((variant) => {
    const owners = hasVariants ? variant.teams.filter((each) => each.team === team) : listedTeams(variant);
    return owners.flatMap((owner) => owner.strategies.map((strategy) => ({ ...strategy, owner, variant })));
  });
  const isSwept = hasVariants && Object.keys(variants[0].set).length > 0;
  const pooled = hasVariants ? teams.find((each) => each.team === team) : undefined;
  const ifAny = (title: string, mean: (row: StrategyRow) => number) =>
    rows.some((row) => mean(row) > 0) ? [figure(title, (row: StrategyRow) => meanText(mean(row)))] : [];
  const columns: Column<StrategyRow>[] = [
    isSwept ? { title: 'Variant', cell: ({ variant }) => variant.label } : teamColumn(({ owner }) => pooled ?? owner),
    { title: 'Strategy', cell: ({ strategy }) => strategy },
    figure('Place', ({ owner }) => owner.meanPlace.toFixed(2)),
    figure('Rounds', ({ meanRoundsSurvived }) => meanText(meanRoundsSurvived)),
    figure('Dealt', ({ meanDamageDealt }) => meanText(meanDamageDealt)),
    figure('Taken', ({ meanDamageTaken }) => meanText(meanDamageTaken)),
    ...ifAny('Healed', ({ meanHealing }) => meanHealing),
    ...ifAny('Crystals', ({ meanCrystals }) => meanCrystals),
    { title: 'Killed by', cell: describeKillers },
    { title: 'Whys', cell: ({ whys, turns }) => listShares(Object.entries(whys), turns, MOST_WHYS) },
    { title: 'Idle turns', cell: ({ idle, turns }) => listShares(Object.entries(idle), turns) },
    { title: 'Failed turns', cell: ({ failed, turns }) => listShares(Object.entries(failed), turns) },
  ];
  return { columns: columns.filter(({ cell }) => rows.some((row) => cell(row) !== '')), rows, keyColumns: 2 };
}

function describeKillers({ killedBy, units, variant }: StrategyRow): string {
  const named = killedBy
    .slice(0, MOST_REASONS)
    .map(({ team, units }) => [teamName(variant.teams, team), units] as const);
  return listShares(named, units);
}

function listShares(counts: readonly (readonly [string, number])[], total: number, most = MOST_REASONS): string {
  const share = (count: number) => (count < total / 100 ? '<1' : formatCount(Math.round((count / total) * 100)));
  const largest = counts.toSorted(([, a], [, b]) => b - a).slice(0, most);
  return largest.map(([name, count]) => `${share(count)}% ${name}`).join(', ');
}

export const STRATEGY_TABLE_KEY =
  "Figures are means: the team's place, the rounds that a unit survived, and damage, hp healed and crystals in a match. Shares are of its units or turns.";
