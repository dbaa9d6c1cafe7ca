import type { MatchKey } from '../batch/input.ts';
import type { PlayedMatch } from '../batch/match-record.ts';
import type { MatchList } from '../batch/schedule.ts';
import type { Entrant } from './entrants.ts';
import { keyOf, type Sitting } from './fixtures.ts';
import type { TournamentJournal } from './journal.ts';
import { endsAsBefore, type PlayedFixture } from './outcome.ts';

/**
 * A trusted bot can read files that its hash does not cover. This plays the longest finished match of each bot again,
 * to find those that now play otherwise.
 */
export class TrustedBotCheck implements MatchList {
  /** The bots of each match that ended differently. */
  readonly suspects = new Set<Entrant>();
  readonly #finished: readonly PlayedFixture[];
  readonly #awaited = new Map<string, PlayedFixture>();
  readonly #unsent: PlayedFixture[];

  constructor(sittings: readonly Sitting[], journal: TournamentJournal) {
    this.#finished = sittings.flat().flatMap((fixture) => {
      const result = journal.outcomeOf(fixture.id);
      return result ? { ...fixture, result } : [];
    });
    const sampled = new Set<Entrant>();
    for (const match of this.#finished.toSorted((a, b) => b.result.rounds - a.result.rounds)) {
      // A forfeit by the clock need not repeat, so such a match proves nothing.
      if (match.result.forfeits?.some(({ cause }) => cause === 'hang')) continue;
      if (botsOf(match).every((bot) => sampled.has(bot))) continue;
      for (const bot of botsOf(match)) sampled.add(bot);
      this.#awaited.set(match.id, match);
    }
    this.#unsent = [...this.#awaited.values()];
  }

  get isComplete(): boolean {
    return this.#awaited.size === 0;
  }

  /** The ids of the finished matches in which a suspect played. */
  get staleMatches(): string[] {
    return this.#finished.filter((match) => botsOf(match).some((bot) => this.suspects.has(bot))).map(({ id }) => id);
  }

  nextGroup(): MatchKey[] {
    return this.#unsent.splice(0, 1).map((match) => keyOf(match));
  }

  save(played: readonly PlayedMatch[]): void {
    for (const { record } of played) {
      const match = this.#awaited.get(record.id!);
      this.#awaited.delete(record.id!);
      if (!match || endsAsBefore(record, match)) continue;
      for (const bot of botsOf(match)) this.suspects.add(bot);
    }
  }
}

/** Built-in strategies and spare seats read no files. */
function botsOf({ seats }: PlayedFixture): Entrant[] {
  return seats.flatMap((entrant) => (entrant?.source ? entrant : []));
}
