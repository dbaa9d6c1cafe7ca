import type { StrategyRecord } from './match-record.ts';

/** A strategy can make up a new `why` every turn. */
const MOST_REASONS = 100;

export function addCount<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

function addReasons(counts: Map<string, number>, reasons: Iterable<readonly [string, number]>): void {
  for (const [reason, turns] of reasons) {
    addCount(counts, counts.size < MOST_REASONS || counts.has(reason) ? reason : 'other', turns);
  }
}

export function frequentFirst<Key>(counts: Iterable<[Key, number]>): [Key, number][] {
  return [...counts].sort(([, a], [, b]) => b - a);
}

export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}

type Reasons = Iterable<readonly [string, number]>;
type Addend = Omit<StrategyRecord, 'strategy' | 'idle' | 'failed'> & { idle: Reasons; failed: Reasons };

/** Sums the units of a team that share a strategy: within a match, and then over matches. */
export class StrategyTotals {
  readonly sums = { units: 0, rounds: 0, turns: 0, dealt: 0, taken: 0 };
  readonly killedBy = new Map<number, number>();
  readonly idle = new Map<string, number>();
  readonly failed = new Map<string, number>();

  add({ units, rounds, turns, dealt, taken, killedBy, idle, failed }: Addend): void {
    const { sums } = this;
    sums.units += units;
    sums.rounds += rounds;
    sums.turns += turns;
    sums.dealt += dealt;
    sums.taken += taken;
    for (const [team, deaths] of killedBy) addCount(this.killedBy, team, deaths);
    addReasons(this.idle, idle);
    addReasons(this.failed, failed);
  }

  toRecord(strategy: string): StrategyRecord {
    return { strategy, ...this.sums, killedBy: [...this.killedBy], idle: [...this.idle], failed: [...this.failed] };
  }
}
