import type { MatchKey } from '../batch/input.ts';
import type { MatchRecord, PlayedMatch } from '../batch/match-record.ts';
import { GroupSize, type MatchList } from '../batch/schedule.ts';
import type { Entrant } from './entrants.ts';
import { keyOf, type Fixture, type Sitting } from './fixtures.ts';
import type { TournamentJournal } from './journal.ts';
import { meetingsOf, outcomeOf, type PlayedFixture } from './outcome.ts';
import type { Sprt } from './sprt.ts';

/** A test that ends the tournament early, and the entrant that it is about. */
export interface SequentialTest {
  readonly sprt: Sprt;
  readonly first: Entrant;
}

/** Hands out the matches that the journal lacks, and saves them as they come back. */
export class TournamentSchedule implements MatchList {
  readonly total: number;
  /** The sittings that count so far. They are taken strictly in order, so a test ends at the same one with any number of jobs. */
  readonly counted: (readonly PlayedFixture[])[] = [];
  /** The ids of the matches that this run has finished. */
  readonly played = new Set<string>();
  /** The matches that ended in no result, even at the second attempt. */
  readonly stopped: MatchRecord[] = [];
  /** The next is last. */
  readonly #unsent: Fixture[];
  readonly #missing: Map<string, Fixture>;
  readonly #repeated = new Set<string>();
  readonly #groupSize = new GroupSize();

  constructor(
    private readonly sittings: readonly Sitting[],
    private readonly journal: TournamentJournal,
    private readonly onSaved: () => void,
    private readonly test?: SequentialTest,
  ) {
    const fixtures = sittings.flat();
    this.total = fixtures.length;
    this.#unsent = fixtures.filter(({ id }) => !journal.outcomeOf(id)).reverse();
    this.#missing = new Map(this.#unsent.map((fixture) => [fixture.id, fixture]));
    this.#countFinished();
  }

  get finished(): number {
    return this.total - this.#missing.size;
  }

  get isComplete(): boolean {
    return (
      this.counted.length === this.sittings.length || (this.test?.sprt.result.verdict ?? 'undecided') !== 'undecided'
    );
  }

  nextGroup(): MatchKey[] {
    return this.isComplete
      ? []
      : this.#unsent
          .splice(-this.#groupSize.matches)
          .reverse()
          .map((fixture) => keyOf(fixture));
  }

  save(played: readonly PlayedMatch[], tookMs: number): void {
    const records = played.map(({ record }) => record).filter((record) => !this.#playsAgain(record));
    this.journal.addOutcomes(records.map(outcomeOf));
    for (const record of records) {
      this.#missing.delete(record.id!);
      this.played.add(record.id!);
      if (record.stop) this.stopped.push(record);
    }
    this.#groupSize.adapt(played.length, tookMs);
    this.#countFinished();
    this.onSaved();
  }

  /** A busy machine must not decide a match, so a forfeit by the clock counts only when the match is played once more. */
  #playsAgain({ id, stop, forfeits = [] }: MatchRecord): boolean {
    if (this.#repeated.has(id!) || !(stop || forfeits.some(({ cause }) => cause === 'hang'))) return false;
    this.#repeated.add(id!);
    this.#unsent.push(this.#missing.get(id!)!);
    return true;
  }

  #countFinished(): void {
    while (!this.isComplete) {
      const next = this.sittings[this.counted.length];
      if (next.some(({ id }) => this.#missing.has(id))) return;
      const sitting = next.map((fixture) => ({ ...fixture, result: this.journal.outcomeOf(fixture.id)! }));
      this.counted.push(sitting);
      if (!this.test) continue;
      const { sprt, first } = this.test;
      const scores = sitting.flatMap((match) => meetingsOf(first, match)).map(({ score }) => score);
      if (scores.length === sitting.length) sprt.add(scores.reduce((sum, score) => sum + score) / scores.length);
    }
  }
}
