import tychei from 'seedrandom/lib/tychei.js';
import type { Change } from '../core/changes.ts';
import { FIXED_WHYS, resetTurns, type Rewind, type Round, type TurnDetail, type Turns } from '../core/round.ts';
import { TRACE_CAPS, type Trace } from '../core/trace.ts';
import type { PlayedRound, RoundAnswers } from './decision.ts';
import type { Columns } from './kernel-memory.ts';
import { clipped } from './untrusted.ts';

const TURN_COLUMNS = ['action', 'result', 'why', 'direction', 'target', 'damage'] as const;

/** seedrandom's default generator gives seeds "1" and "11" the same stream; Tyche-i does not. */
export function keyOf(seed: string, round: number): number {
  return tychei(`${seed}:${round}`).int32();
}

/** The round being played, which each phase adds to. */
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
  declare plans?: Round['plans'];
  declare forfeits?: Round['forfeits'];
  declare answers?: RoundAnswers;
  /** By a why as it is recorded, and by one as a bot gave it. */
  #codes: Map<string, number> | undefined;
  #codesAsGiven: Map<string, number> | undefined;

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

  codeOfWhy(given: string, redact?: (text: string) => string): number {
    return this.#codesAsGiven?.get(given) ?? this.addWhy(given, redact?.(given) ?? given);
  }

  private addWhy(given: string, redacted: string): number {
    const codes = (this.#codes ??= new Map(FIXED_WHYS.map((why, code) => [why, code])));
    const why = clipped(redacted, TRACE_CAPS.nameLength);
    const code = codes.get(why) ?? FIXED_WHYS.length + this.whys.push(why) - 1;
    codes.set(why, code);
    (this.#codesAsGiven ??= new Map()).set(given, code);
    return code;
  }

  addDetail(slot: number, detail: TurnDetail): void {
    this.details.set(slot, { ...this.details.get(slot), ...detail });
  }

  /** The list of what followed from a turn, to add to. */
  changesOf(slot: number): Change[] {
    if (!this.details.get(slot)?.changes) this.addDetail(slot, { changes: [] });
    return this.details.get(slot)!.changes as Change[];
  }

  /** Copies the turns into `turns`. Sending the kernel's own columns to another thread would copy all of its memory. */
  publish(turns: Turns): PlayedRound {
    resetTurns(turns, this.turns.count);
    for (const column of TURN_COLUMNS) turns[column].set(this.turns[column].subarray(0, turns.count));
    this.turns = turns;
    return this;
  }
}
