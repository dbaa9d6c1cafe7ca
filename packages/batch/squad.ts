import { addCount, addReasons } from './counts.ts';
import type { SquadRecord } from './match-record.ts';

type Reasons = Iterable<readonly [string, number]>;
type Addend = Omit<SquadRecord, 'strategy' | 'idle' | 'failed'> & { idle: Reasons; failed: Reasons };

/** Sums the units of a team that share a strategy: within a match, and then over matches. */
export class Squad {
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

  toRecord(strategy: string): SquadRecord {
    return { strategy, ...this.sums, killedBy: [...this.killedBy], idle: [...this.idle], failed: [...this.failed] };
  }
}
