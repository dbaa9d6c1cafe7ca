// What a tournament keeps of a match, and who finished ahead of whom.
import { z } from 'zod';
import { CONDUCT, MATCH_RECORD, type MatchRecord } from '../batch/match-record.ts';
import type { Entrant } from './entrants.ts';
import type { Fixture } from './fixtures.ts';

const whole = z.int().nonnegative();

export const OUTCOME = MATCH_RECORD.pick({ outcome: true, rounds: true, hash: true, forfeits: true }).extend({
  id: z.string(),
  /** In the order of the map's teams. A stopped match has none. */
  seats: z.array(CONDUCT.extend({ place: whole, kills: whole, damage: whole, turns: whole })),
});

export type Outcome = z.infer<typeof OUTCOME>;

export interface PlayedFixture extends Fixture {
  readonly result: Outcome;
}

/** Two entrants of one match. The score is the first one's: 1, 0.5 or 0. */
export interface Meeting {
  readonly first: Entrant;
  readonly second: Entrant;
  readonly score: number;
}

/** At the round limit, those who are left are placed by their kills, and then by the damage that they dealt. */
export function outcomeOf({ id, outcome, rounds, hash, forfeits, teams, conduct }: MatchRecord): Outcome {
  const seats = teams.map(({ place, kills, strategies }, seat) => {
    const total = (figure: 'dealt' | 'turns') => strategies.reduce((sum, each) => sum + each[figure], 0);
    return { place, kills, damage: total('dealt'), turns: total('turns'), ...conduct![seat] };
  });
  const left = outcome === 'limit' ? seats.filter(({ place }) => place === 1) : [];
  const placed = seats.map((own) => {
    const ahead = left.filter(({ kills, damage }) => (kills - own.kills || damage - own.damage) > 0);
    return left.includes(own) ? { ...own, place: 1 + ahead.length } : own;
  });
  return { id: id!, outcome, rounds, hash, forfeits, seats: placed };
}

/** Whether a match that was played again ended as it did the first time. */
export function endsAsBefore({ hash, rounds }: MatchRecord, { result }: PlayedFixture): boolean {
  return hash === result.hash && rounds === result.rounds;
}

/** Each pair of entrants once. Spare seats and stopped matches count for nobody. */
export function meetingsIn({ seats, result }: PlayedFixture): Meeting[] {
  const placed = result.seats.flatMap(({ place }, seat) => (seats[seat] ? { entrant: seats[seat], place } : []));
  return placed.flatMap((own, index) =>
    placed.slice(index + 1).map((rival) => ({
      first: own.entrant,
      second: rival.entrant,
      score: (1 + Math.sign(rival.place - own.place)) / 2,
    })),
  );
}

/** The entrant's own meetings in a match, each with it as the first. */
export function meetingsOf(entrant: Entrant, match: PlayedFixture): Meeting[] {
  return meetingsIn(match).flatMap(({ first, second, score }) => {
    if (first === entrant) return { first, second, score };
    return second === entrant ? { first: second, second: first, score: 1 - score } : [];
  });
}
