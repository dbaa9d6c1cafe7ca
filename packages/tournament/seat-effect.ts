// Whether a map's seats say more about who finishes first than the entrants do.
import { addCount } from '../batch/totals.ts';
import type { PlayedFixture } from './outcome.ts';

const SIGNIFICANCE = 0.05;

/** `sittings` are those of one map. Only entrants are compared, as spare seats play other strategies. */
export function seatMattersMore(sittings: readonly (readonly PlayedFixture[])[]): boolean {
  const entries = sittings.flatMap(distinctMatches).flatMap(({ seats, result }) => {
    const placed = result.seats.flatMap(({ place }, seat) =>
      seats[seat] ? { seat, name: seats[seat].name, place } : [],
    );
    const best = Math.min(...placed.map(({ place }) => place));
    if (placed.filter(({ place }) => place === best).length !== 1) return [];
    return placed.map(({ seat, name, place }) => ({ seat, name, isFirst: place === best }));
  });
  const share = entries.filter(({ isFirst }) => isFirst).length / entries.length;
  function recordsBy(key: 'seat' | 'name') {
    const [matches, firsts] = [new Map<unknown, number>(), new Map<unknown, number>()];
    for (const entry of entries) {
      addCount(matches, entry[key]);
      addCount(firsts, entry[key], Number(entry.isFirst));
    }
    return Array.from(matches, ([group, count]) => ({ count, firsts: firsts.get(group)! }));
  }
  const [bySeat, byEntrant] = [recordsBy('seat'), recordsBy('name')];
  /** The sum of squares between the groups, less what chance would give. */
  const explained = (records: typeof bySeat) =>
    records.reduce((sum, { count, firsts }) => sum + (firsts - count * share) ** 2 / count, 0) -
    (records.length - 1) * share * (1 - share);
  const isBeyondChance = bySeat.some(
    ({ count, firsts }) => chanceOfAtLeast(firsts, count, share) * bySeat.length < SIGNIFICANCE,
  );
  return isBeyondChance && explained(bySeat) > explained(byEntrant);
}

/** Copies of one bot play the same match in each rotation, and that is evidence only once. */
function distinctMatches(sitting: readonly PlayedFixture[]): PlayedFixture[] {
  const figuresOf = ({ seats, result }: PlayedFixture) =>
    JSON.stringify([seats.map((each) => each?.source?.hash ?? each?.name), result.rounds]);
  return [...new Map(sitting.map((match) => [figuresOf(match), match])).values()];
}

/** The upper tail of the binomial distribution. */
function chanceOfAtLeast(successes: number, trials: number, chance: number): number {
  let sum = 0;
  let logTerm = trials * Math.log(chance);
  for (let count = trials; count >= successes; count--) {
    sum += Math.exp(logTerm);
    logTerm += Math.log((count * (1 - chance)) / ((trials - count + 1) * chance));
  }
  return sum;
}
