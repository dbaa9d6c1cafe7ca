import { countOf } from '../core/text.ts';
import { getOrAdd } from './totals.ts';
import { contenderOf, recordCommand, type Experiment } from './experiment.ts';
import type { MatchRecord } from './match-record.ts';
import { isWithinNoise } from './statistics.ts';
import type { MatchTotals, Summary } from './tally.ts';
import { describeTrouble, percent, teamName } from './wording.ts';

const MOST_OF_A_KIND = 3;
const MOST_ERRORS = 10;

export type Highlight = ReturnType<typeof highlightOf>;
type Reason = 'shortest' | 'longest' | 'closest' | 'upset' | 'error' | 'gained' | 'lost';

/** The few fields of a match that a highlight needs. */
export interface MatchBrief extends Omit<MatchRecord, 'teams'> {
  readonly winnerHp: number;
  /** The team that the results credit with the win. It differs from `winner` only in a swapped match. */
  readonly credited: number | null;
  /** The place of the team that the experiment is about. A stopped match has none. */
  readonly place?: number;
}

export function briefOf(experiment: Experiment, { teams, ...rest }: MatchRecord): MatchBrief {
  const judged = contenderOf(experiment, rest, experiment.team);
  return {
    ...rest,
    winnerHp: teams.find(({ team }) => team === rest.winner)?.hp ?? 0,
    credited: rest.winner === null ? null : contenderOf(experiment, rest, rest.winner),
    place: teams.find(({ team }) => team === judged)?.place,
  };
}

export function highlightOf(experiment: Experiment, reason: Reason, match: MatchBrief, note: string) {
  const { seed, variant, swapped, outcome, winner, rounds, hash } = match;
  const command = recordCommand(experiment, match);
  return {
    reason,
    seed: String(seed),
    variant,
    ...(swapped && { swapped }),
    outcome,
    winner,
    rounds,
    hash,
    note,
    command,
  };
}

/** The few matches with the lowest score. Of equals, the first stay. */
class TopMatches {
  readonly matches: MatchBrief[] = [];

  constructor(private readonly scoreOf: (match: MatchBrief) => number) {}

  add(match: MatchBrief): void {
    const { matches, scoreOf } = this;
    if (matches.length === MOST_OF_A_KIND && scoreOf(match) >= scoreOf(matches.at(-1)!)) return;
    matches.push(match);
    matches.sort((a, b) => scoreOf(a) - scoreOf(b)).splice(MOST_OF_A_KIND);
  }
}

/** Picks the seeds worth watching. */
export class Highlights {
  readonly #shortest = new TopMatches(({ rounds }) => rounds);
  readonly #longest = new TopMatches(({ rounds }) => -rounds);
  readonly #closest = new TopMatches(({ winnerHp }) => winnerHp);
  /** By variant, then by team: its clearest wins, which are upsets if it turns out to be the underdog. */
  readonly #wins: Map<number, TopMatches>[];
  /** The first match for each line of code that failed. */
  readonly #mistakes = new Map<string, MatchBrief>();
  /** The first match for each strategy and cause. */
  readonly #forfeits = new Map<string, MatchBrief>();
  readonly #stopped: MatchBrief[] = [];

  constructor(private readonly experiment: Experiment) {
    this.#wins = experiment.variants.map(() => new Map<number, TopMatches>());
  }

  add(match: MatchBrief): void {
    const { stop, forfeits = [], mistake, credited, variant } = match;
    if (stop) return void this.#stopped.push(match);
    for (const { strategy, cause } of forfeits) getOrAdd(this.#forfeits, `${cause} ${strategy}`, () => match);
    if (mistake && this.#mistakes.size < MOST_ERRORS) getOrAdd(this.#mistakes, mistake.source ?? '', () => match);
    this.#shortest.add(match);
    this.#longest.add(match);
    if (credited === null) return;
    this.#closest.add(match);
    getOrAdd(this.#wins[variant], credited, () => new TopMatches(({ winnerHp }) => -winnerHp)).add(match);
  }

  /** Every stopped match is among the errors. */
  list(variants: readonly Summary[], totals: readonly MatchTotals[]): Highlight[] {
    const as = (reason: Reason, matches: Iterable<MatchBrief>, describe: (match: MatchBrief) => string) =>
      [...matches].map((match) => highlightOf(this.experiment, reason, match, describe(match)));
    const length = ({ rounds }: MatchBrief) => countOf(rounds, 'round');
    const winnerOf = ({ variant, credited }: MatchBrief) =>
      variants[variant].teams.find(({ team }) => team === credited)!;
    const winnerName = (match: MatchBrief) => teamName(variants[match.variant].teams, match.credited!);
    return [
      ...as('shortest', this.#shortest.matches, length),
      ...as('longest', this.#longest.matches, length),
      ...as(
        'closest',
        this.#closest.matches,
        (win) => `${winnerName(win)} won with ${countOf(win.winnerHp, 'hp', 'hp')} left`,
      ),
      ...as(
        'upset',
        this.#upsets(variants, totals),
        (win) => `${winnerName(win)} won, with a win rate of only ${percent(winnerOf(win).winRate)}`,
      ),
      ...as(
        'error',
        new Set([...this.#stopped, ...this.#forfeits.values(), ...this.#mistakes.values()]),
        describeTrouble,
      ),
    ];
  }

  /** Wins by teams that are behind the leader beyond noise, the rarest first. */
  #upsets(variants: readonly Summary[], totals: readonly MatchTotals[]): MatchBrief[] {
    const underdogs = variants.flatMap(({ teams }, variant) => {
      const [leader, ...rest] = teams.filter(({ wins }) => wins > 0).sort((a, b) => b.wins - a.wins);
      const behind = rest.filter(({ team }) => !isWithinNoise(totals[variant].gap(leader.team, team)));
      return behind.map(({ team, wins }) => ({ wins, matches: this.#wins[variant].get(team)?.matches ?? [] }));
    });
    const rarestFirst = underdogs.sort((a, b) => a.wins - b.wins);
    return rarestFirst.flatMap(({ matches }) => matches).slice(0, MOST_OF_A_KIND);
  }
}
