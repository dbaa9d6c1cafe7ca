// Codes the target of a unit that has left its old one.
import { GUESSED, LOCATED, NO_UNIT, NUMBERED } from './codes.ts';
import { refuse, UNKNOWN_TARGET } from './host.ts';
import { codeNumber, codeSigned, newContexts, NUMBER_CONTEXTS, SIGNED_CONTEXTS } from './range-coder.ts';
import { codeSymbol, OFFSET_TABLES } from './symbols.ts';
import { slotAt, squaredDistance, Unit, unitIn } from './units.ts';

/** If the old target is within this squared distance, the new one is located from the unit itself. */
const NEAR = 32;
/** An offset within this is the symbol `offset + MAX_OFFSET`. */
const MAX_OFFSET = 31;
/** This symbol says that the range coder gives the offset. */
const FAR_OFFSET = 63;

let farOffsetContexts = 0;
let slotContexts = 0;

export function startTargets(): void {
  farOffsetContexts = newContexts(2 * SIGNED_CONTEXTS);
  slotContexts = newContexts(NUMBER_CONTEXTS);
}

/**
 * The unit took the nearest enemy, and so did its neighbours, so the nearest of their targets is often right and costs
 * no search. `latest` and `earlier` are the last two different targets, and `ahead` is the slot in front of the unit.
 */
export function guessTarget(unit: Unit, latest: i32, earlier: i32, ahead: i32): i32 {
  const inFront = unitIn(max(ahead, 0));
  const lead = select(inFront.aim, ahead, i32(ahead !== NO_UNIT) & i32(inFront.team === unit.team));
  const toLatest = distanceAsGuess(unit, latest);
  const toEarlier = distanceAsGuess(unit, earlier);
  const toLead = distanceAsGuess(unit, lead);
  const least = min(toLatest, min(toEarlier, toLead));
  const nearest = select(latest, select(earlier, lead, toEarlier === least), toLatest === least);
  return select(NO_UNIT, nearest, least === u32.MAX_VALUE);
}

/** The squared distance, or the largest number if the slot cannot be the unit's new target. It has no branch. */
function distanceAsGuess(unit: Unit, slot: i32): u32 {
  const other = unitIn(max(slot, 0));
  const isUnfit = i32(slot === NO_UNIT) | i32(slot === unit.aim) | i32(other.team === unit.team);
  return squaredDistance(unit, other) | -isUnfit;
}

/** The shortest way for the encoder to name a new target. */
export function sourceOf(target: i32, guess: i32): i32 {
  const other = unitIn(max(target, 0));
  const standsAlone = target !== NO_UNIT && slotAt(other.x, other.y) === target;
  return select(GUESSED, select(LOCATED, NUMBERED, standsAlone), target === guess);
}

export function codeTarget(unit: Unit, source: i32, guess: i32, target: i32, unitCount: i32): i32 {
  if (source === GUESSED) return guess;
  if (source === LOCATED) return codeLocation(unit, select(guess, unit.aim, unit.aim === NO_UNIT), target);
  target = codeNumber(slotContexts, target + 1) - 1;
  if (source !== NUMBERED || target >= unitCount) refuse(UNKNOWN_TARGET);
  return target;
}

/** Codes the target's cell as an offset from the unit or, if that is far away, from the landmark. */
function codeLocation(unit: Unit, landmarkSlot: i32, target: i32): i32 {
  const landmark = select(unit, unitIn(landmarkSlot), landmarkSlot === NO_UNIT);
  const reach = squaredDistance(unit, landmark);
  const base = select(unit, landmark, reach < NEAR);
  const table = OFFSET_TABLES + 2 * (i32(reach >= 8) + i32(reach >= NEAR) + i32(reach >= 512));
  const dx = codeOffset(table, 0, DECODING ? 0 : i32(unitIn(target).x) - i32(base.x));
  const dy = codeOffset(table, 1, DECODING ? 0 : i32(unitIn(target).y) - i32(base.y));
  return DECODING ? slotAt(i32(base.x) + dx, i32(base.y) + dy) : target;
}

function codeOffset(table: i32, axis: i32, offset: i32): i32 {
  const symbol = codeSymbol(table + axis, i32(min(u32(offset + MAX_OFFSET), u32(FAR_OFFSET))));
  return symbol === FAR_OFFSET ? codeSigned(farOffsetContexts + axis * SIGNED_CONTEXTS, offset) : symbol - MAX_OFFSET;
}
