import { applyOpening, finishRound } from '../../core/apply-round.ts';
import type { Change } from '../../core/changes.ts';
import { createFrame, type Frame } from '../../core/frame.ts';
import { FIXED_WHYS, NO_TURN, resetTurns, type Round, type TurnDetail, type Turns } from '../../core/round.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import { checkChangeCounts, checkFrame, checkTargetsAreBorn } from './check-frame.ts';
import { codeFrame } from './frame.ts';
import { codeOpening } from './opening.ts';
import type { Streams } from './extras.ts';

const NONE: readonly never[] = [];
const EMPTY_MAP: ReadonlyMap<number, never> = new Map<number, never>();

/** A measure of the time and memory that a round takes to read, in turns. */
export function workOf({ turns, opening, details, closing, rewind }: Round): number {
  return turns.count + 8 * (opening.length + details.size + closing.length + (rewind?.frame.units.count ?? 0));
}

/** Codes one chunk's rounds, without their traces. Both directions take `frame` through each round as they go. */
export class RoundCodec {
  /** In the rounds so far. */
  turnsTaken = 0;
  work = 0;
  timers = 0;

  constructor(private readonly streams: Streams) {}

  write(frame: Frame, round: Round): void {
    if (round.turns.count !== frame.units.count) throw new Error('A round needs a row for each unit before it.');
    this.code(frame, round.whys.length > 0 ? withWhysInOrder(round) : round);
  }

  /** Fills `turns`, which the round then holds. */
  read(frame: Frame, number: number, turns: Turns): Round {
    resetTurns(turns, frame.units.count);
    const blank = { opening: NONE, whys: NONE, details: EMPTY_MAP, traces: EMPTY_MAP, closing: NONE };
    return this.code(frame, { number, key: 0, turns, ...blank });
  }

  private code(frame: Frame, given: Round): Round {
    const { coder, stage } = this.streams;
    const { number, turns } = given;
    const key = coder.wasm.codeRaw(32, given.key);
    const opening = codeOpening(this.streams, given.opening, FORMAT_LIMITS.livingUnits - frame.units.count);
    applyOpening(stage, frame, opening);
    const rest = this.codeRest(given);
    const round: Round = {
      number,
      key,
      opening,
      turns,
      whys: NONE,
      details: EMPTY_MAP,
      traces: EMPTY_MAP,
      closing: NONE,
      ...rest,
    };
    this.codeTurns(frame, round);
    const dead = finishRound(stage, frame, round);
    this.work += workOf(round);
    this.timers += frame.buffs.length + frame.cooldowns.length;
    if (round.rewind) coder.wasm.forgetUnits();
    else coder.dropUnits(dead);
    const unusual = rest !== undefined || opening.some(({ type }) => type !== 'spawn');
    if (coder.decoding && unusual) checkFrame(this.streams, frame);
    return round;
  }

  private codeTurns(frame: Frame, round: Round): void {
    const { coder, stage } = this.streams;
    const { key, turns, whys } = round;
    this.turnsTaken += coder.codeTurns(frame.units, key, turns, whys.length);
    for (const slot of round.details.keys()) {
      if (turns.action[slot] === NO_TURN) throw damaged('it describes a turn that no unit took');
    }
    if (coder.wasm.aimsAtUnborn()) checkTargetsAreBorn(stage, frame, round);
  }

  /** The rare parts of a round, which plain steps and attacks do not need. */
  private codeRest({ number, whys, details, closing, rewind, turns }: Round): Partial<Round> | undefined {
    const { coder, extras, validators, stage } = this.streams;
    const hasAny = whys.length + details.size + closing.length > 0 || rewind !== undefined;
    if (!coder.wasm.codeHasRest(hasAny)) return undefined;
    const stored = extras.next(validators.round, 'round', {
      whys: unlessEmpty(whys),
      details: unlessEmpty(bySlot(details)),
      closing: unlessEmpty(closing),
      rewind,
    });
    const rest = {
      whys: stored.whys ?? NONE,
      details: toSlotMap(stored.details ?? [], turns),
      closing: stored.closing ?? NONE,
    };
    // After the opening, only a split gives birth.
    const maxBirths = 2 * turns.count;
    checkChangeCounts([rest.closing, ...Array.from(rest.details.values(), changesOf)], maxBirths);
    if (!stored.rewind) return rest;
    if (stored.rewind.to >= number) throw damaged('a rewind goes forward');
    const frame = rewind?.frame ?? createFrame(stage);
    codeFrame(this.streams, frame);
    return { ...rest, rewind: { ...stored.rewind, frame } };
  }
}

function changesOf({ changes }: TurnDetail): readonly Change[] {
  return changes ?? NONE;
}

function unlessEmpty<Item>(items: readonly Item[]): readonly Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function bySlot<Value>(map: ReadonlyMap<number, Value>): [number, Value][] {
  return [...map].toSorted(([a], [b]) => a - b);
}

export function toSlotMap<Value>(entries: readonly [number, Value][], turns: Turns): Map<number, Value> {
  if (entries.some(([slot]) => slot >= turns.count)) throw damaged('it describes a turn that no unit took');
  return new Map(entries);
}

/** Numbers the strategies' whys by first use, so that the bytes do not depend on who decided first. */
function withWhysInOrder(round: Round): Round {
  const { turns } = round;
  const why = turns.why.slice(0, turns.count);
  const codes = new Map<string, number>();
  // By the old code less the fixed ones, or 0 until it is first met.
  const newCodes = new Int32Array(round.whys.length);
  const numberWhy = (text: string) => codes.get(text) ?? codes.set(text, FIXED_WHYS.length + codes.size).get(text)!;
  for (let slot = 0; slot < turns.count; slot++) {
    const own = why[slot] - FIXED_WHYS.length;
    if (own >= 0 && turns.action[slot] !== NO_TURN) why[slot] = newCodes[own] ||= numberWhy(round.whys[own]);
  }
  return { ...round, turns: { ...turns, why }, whys: [...codes.keys()] };
}
