import type { StrategyRecord } from './match-record.ts';

/** A strategy can make up a new `why` every turn. */
const MOST_REASONS = 100;

export function addCount<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function addReason(counts: Map<string, number>, reason: string, turns: number): void {
  addCount(counts, counts.size < MOST_REASONS || counts.has(reason) ? reason : 'other', turns);
}

export function frequentFirst<Key>(counts: Iterable<[Key, number]>): [Key, number][] {
  return [...counts].sort(([, a], [, b]) => b - a);
}

export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}

type Reasons = Iterable<readonly [string, number]>;
type ReasonField = 'idle' | 'failed' | 'whys';
type Addend = Omit<StrategyRecord, 'strategy' | ReasonField> & Record<ReasonField, Reasons>;

/** Sums the units of a team that share a strategy: within a match, and then over matches. */
export class StrategyTotals {
  readonly sums = { units: 0, rounds: 0, turns: 0, dealt: 0, taken: 0, healing: 0, crystals: 0 };
  readonly killedBy = new Map<number, number>();
  readonly idle = new Map<string, number>();
  readonly failed = new Map<string, number>();
  readonly whys = new Map<string, number>();

  add({ units, rounds, turns, dealt, taken, healing, crystals, killedBy, idle, failed, whys }: Addend): void {
    const { sums } = this;
    sums.units += units;
    sums.rounds += rounds;
    sums.turns += turns;
    sums.dealt += dealt;
    sums.taken += taken;
    sums.healing += healing;
    sums.crystals += crystals;
    for (const [team, deaths] of killedBy) addCount(this.killedBy, team, deaths);
    for (const [reason, count] of idle) addReason(this.idle, reason, count);
    for (const [reason, count] of failed) addReason(this.failed, reason, count);
    for (const [reason, count] of whys) addReason(this.whys, reason, count);
  }

  toRecord(strategy: string): StrategyRecord {
    const { sums, killedBy, idle, failed, whys } = this;
    return { strategy, ...sums, killedBy: [...killedBy], idle: [...idle], failed: [...failed], whys: [...whys] };
  }
}
