import tychei from 'seedrandom/lib/tychei.js';
import type { Change } from '../core/changes.ts';
import { FIXED_WHYS, resetTurns, type Rewind, type Round, type TurnDetail, type Turns } from '../core/round.ts';
import type { Trace } from '../core/trace.ts';

/** seedrandom's default generator gives seeds "1" and "11" the same stream; Tyche-i does not. */
export function keyOf(seed: string, round: number): number {
  return tychei(`${seed}:${round}`).int32();
}

/** The round in hand, which each phase adds to. */
export class RoundDraft implements Round {
  readonly number: number;
  readonly key: number;
  readonly opening: Change[] = [];
  readonly turns: Turns;
  readonly whys: string[] = [];
  readonly details = new Map<number, TurnDetail>();
  readonly traces = new Map<number, Trace>();
  readonly closing: Change[] = [];
  rewind?: Rewind;

  /** Takes over `turns`, the previous round's columns. */
  constructor(number: number, key: number, turns: Turns, actors: number) {
    this.number = number;
    this.key = key;
    this.turns = turns;
    resetTurns(turns, actors);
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
}

/** Writes what a unit means to do. Running it may still turn `result` into a kill or a failure. */
export function intend(
  turns: Turns,
  slot: number,
  action: number,
  result: number,
  why: number,
  direction: number,
  target: number,
): void {
  turns.action[slot] = action;
  turns.result[slot] = result;
  turns.why[slot] = why;
  turns.direction[slot] = direction;
  turns.target[slot] = target;
  turns.damage[slot] = 0;
}
