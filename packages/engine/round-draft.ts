import tychei from 'seedrandom/lib/tychei.js';
import type { Change } from '../core/changes.ts';
import { FIXED_WHYS, resetTurns, type Rewind, type Round, type TurnDetail, type Turns } from '../core/round.ts';
import type { Trace } from '../core/trace.ts';
import type { Columns } from './kernel-memory.ts';

const TURN_COLUMNS = ['action', 'result', 'why', 'direction', 'target', 'damage'] as const;

/** seedrandom's default generator gives seeds "1" and "11" the same stream; Tyche-i does not. */
export function keyOf(seed: string, round: number): number {
  return tychei(`${seed}:${round}`).int32();
}

/** The round in hand, which each phase adds to. */
export class RoundDraft implements Round {
  readonly number: number;
  readonly key: number;
  readonly opening: Change[] = [];
  /** The kernel's own columns, until `publish`. */
  turns: Turns;
  readonly whys: string[] = [];
  readonly details = new Map<number, TurnDetail>();
  readonly traces = new Map<number, Trace>();
  readonly closing: Change[] = [];
  rewind?: Rewind;

  constructor(
    number: number,
    key: number,
    { action, result, why, direction, target, damage }: Columns,
    actors: number,
  ) {
    this.number = number;
    this.key = key;
    this.turns = { count: 0, action, result, why, direction, target, damage };
    resetTurns(this.turns, actors);
    damage.fill(0, 0, actors);
  }

  codeOfWhy(why: string): number {
    const fixed = (FIXED_WHYS as readonly string[]).indexOf(why);
    if (fixed >= 0) return fixed;
    const known = this.whys.indexOf(why);
    return FIXED_WHYS.length + (known >= 0 ? known : this.whys.push(why) - 1);
  }

  addDetail(slot: number, detail: TurnDetail): void {
    this.details.set(slot, { ...this.details.get(slot), ...detail });
  }

  /** The list of what followed from a turn, to add to. */
  changesOf(slot: number): Change[] {
    const changes = (this.details.get(slot)?.changes ?? []) as Change[];
    this.addDetail(slot, { changes });
    return changes;
  }

  /** Moves the turns into `turns`: sent to another thread, the kernel's columns would take all its memory along. */
  publish(turns: Turns): Round {
    resetTurns(turns, this.turns.count);
    for (const column of TURN_COLUMNS) turns[column].set(this.turns[column].subarray(0, turns.count));
    this.turns = turns;
    return this;
  }
}
