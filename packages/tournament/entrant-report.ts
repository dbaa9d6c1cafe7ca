// What went wrong for one entrant, and which of its matches are worth a replay.
import { kindOfFailure } from '../batch/failure-log.ts';
import { getOrAdd } from '../batch/totals.ts';
import { isMistake } from '../tools/strategy-failures.ts';
import type { Entrant } from './entrants.ts';
import { meetingsOf, type PlayedFixture } from './outcome.ts';
import type { EntrantReport, FailureSummary, ForfeitSummary, MatchMoment } from './results.ts';

const MOST_ERRORS = 5;
const MOST_FAILED_ACTIONS = 3;
const WINS_KEPT = 2;
const LOSSES_KEPT = 3;
const KINDS = { quickjs: 'script', node: 'script', python: 'python', program: 'program' } as const;

type Writable<Type> = { -readonly [Field in keyof Type]: Type[Field] };

/** Its wins against the strongest rivals and its losses to the weakest, one for each rival first. Draws fill up the losses. */
export function tellingMatches(
  entrant: Entrant,
  matches: readonly PlayedFixture[],
  ranked: readonly Entrant[],
): PlayedFixture[] {
  const rows = new Map(ranked.map((each, row) => [each, row]));
  const meetings = matches.flatMap((match) =>
    meetingsOf(entrant, match).map(({ second, score }) => ({ match, score, row: rows.get(second)! })),
  );
  function withScore(wanted: number, direction: 1 | -1): PlayedFixture[] {
    const seen = new Map<number, number>();
    const numbered = meetings
      .filter(({ score }) => score === wanted)
      .map((meeting) => {
        seen.set(meeting.row, (seen.get(meeting.row) ?? 0) + 1);
        return { ...meeting, nth: seen.get(meeting.row)! };
      });
    return numbered.sort((a, b) => a.nth - b.nth || direction * (a.row - b.row)).map(({ match }) => match);
  }
  const first = (count: number, list: readonly PlayedFixture[]) => [...new Set(list)].slice(0, count);
  return [...first(WINS_KEPT, withScore(1, 1)), ...first(LOSSES_KEPT, [...withScore(0, -1), ...withScore(0.5, -1)])];
}

/** Each moment is from the first of `matches` that has one. `fuel` is the tournament's limit. */
export function reportOn(entrant: Entrant, matches: readonly PlayedFixture[], fuel: number | undefined): EntrantReport {
  const { name, strategy, source, withheldAbilities } = entrant;
  const forfeits = new Map<string, Writable<ForfeitSummary>>();
  const failures = new Map<string, Writable<FailureSummary>>();
  const sums = { turns: 0, rounds: 0, fuel: 0, peak: 0 };
  for (const { id, seats, result } of matches) {
    const momentOf = ({ round, unit }: Omit<MatchMoment, 'match'>) => ({
      match: id,
      round,
      ...(unit !== undefined && { unit }),
    });
    const own = result.seats[seats.indexOf(entrant)];
    for (const forfeit of result.forfeits?.filter((each) => each.strategy === strategy) ?? []) {
      const { cause, message } = forfeit;
      getOrAdd(forfeits, cause, () => ({ cause, message, matches: 0, moment: momentOf(forfeit) })).matches++;
    }
    for (const failure of own.failures) {
      const { reason, source: line, message } = failure;
      const known = { reason, ...(line !== undefined && { source: line }), ...(message !== undefined && { message }) };
      const summary = getOrAdd(failures, kindOfFailure(failure), () => ({
        ...known,
        count: 0,
        matches: 0,
        moment: momentOf(failure),
      }));
      summary.count += failure.count;
      summary.matches++;
    }
    sums.turns += own.turns;
    sums.rounds += own.rounds;
    sums.fuel += own.fuel?.used ?? 0;
    sums.peak = Math.max(sums.peak, own.fuel?.peak ?? 0);
  }
  const frequentFirst = [...failures.values()].sort((a, b) => b.count - a.count);
  return {
    name,
    kind: source ? KINDS[source.kind] : 'built-in',
    ...(source && { hash: source.hash }),
    turns: sums.turns,
    forfeits: [...forfeits.values()].sort((a, b) => b.matches - a.matches),
    errors: frequentFirst.filter(isMistake).slice(0, MOST_ERRORS),
    failedActions: frequentFirst.filter((failure) => !isMistake(failure)).slice(0, MOST_FAILED_ACTIONS),
    withheldAbilities,
    ...(source?.kind === 'quickjs' &&
      fuel !== undefined && {
        fuel: { mean: Math.round(sums.fuel / Math.max(1, sums.rounds)), peakPercent: sums.peak, limit: fuel },
      }),
  };
}

export function momentsIn({ forfeits, errors, failedActions }: EntrantReport): MatchMoment[] {
  return [...forfeits, ...errors, ...failedActions].map(({ moment }) => moment);
}

/** The same report, with the path of each moment's replay if it has been kept. */
export function withReplays(report: EntrantReport, pathOf: (id: string) => string | undefined): EntrantReport {
  const link = <Summary extends { readonly moment: MatchMoment }>(summary: Summary): Summary => {
    const replay = pathOf(summary.moment.match);
    return replay ? { ...summary, moment: { ...summary.moment, replay } } : summary;
  };
  return {
    ...report,
    forfeits: report.forfeits.map(link),
    errors: report.errors.map(link),
    failedActions: report.failedActions.map(link),
  };
}
