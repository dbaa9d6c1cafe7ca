// Codes a round's turns by slot, and not in the order in which they ran, which spares both sides the shuffle.
import { ABSENT, BLOCKED_ONCE, FRESH, IRREGULAR, KEPT, NEXT_MOODS, VEERED } from './codes.ts';
import { DONE, FIXED_WHY_COUNT, LETHAL, MOVE, NO_UNIT, RESULT_COUNT } from './codes.ts';
import * as columns from './columns.ts';
import { fillRow, formOf, RESULT_BY_FORM } from './forms.ts';
import { IMPOSSIBLE_TURN, isSimultaneous, NO_TARGET, refuse, STEP_OFF_MAP } from './host.ts';
import { codeIrregularTurn } from './irregular-turns.ts';
import { NO_DIRECTION, STEP_X, STEP_Y, usualStep } from './predictors.ts';
import { codeSymbol, expectSymbols, LATE_RESULT_TABLES, TURN_TABLES, VEER_TABLES } from './symbols.ts';
import { codeTarget, guessTarget, sourceOf } from './targets.ts';
import { clearField, isOnMap, placeUnits, slotAhead, Unit, unitIn } from './units.ts';

/** The first symbol, two for the target, a direction and a late result. */
const MAX_SYMBOLS_A_TURN = 5;

let hasUnbornTarget = false;

/** Whether a turn of the last round aims at a unit that was born after the turns began. */
export function aimsAtUnborn(): bool {
  return hasUnbornTarget;
}

/**
 * Codes the first `turnCount` rows, and returns how many of these turns were taken. The columns hold `unitCount` units,
 * and the round has `ownWhyCount` whys of its own. The decoder refuses any turn that could not be applied.
 */
export function codeTurns(unitCount: i32, turnCount: i32, key: i32, ownWhyCount: i32): i32 {
  if (!DECODING) expectSymbols(MAX_SYMBOLS_A_TURN * turnCount);
  placeUnits(unitCount);
  hasUnbornTarget = false;
  let taken = 0;
  // The mood that the last turn left, and the last two different targets.
  let lastMood = FRESH;
  let latest = NO_UNIT;
  let earlier = NO_UNIT;

  for (let slot = 0; slot < turnCount; slot++) {
    const unit = unitIn(slot);
    const ahead = slotAhead(unit);
    let target = unit.aim;
    let heading = NO_DIRECTION;
    let guess = NO_UNIT;
    let symbol = 0;
    if (!DECODING) {
      target = select(columns.target[slot], NO_UNIT, columns.target[slot] < unitCount);
      heading = headingTo(unit, target);
      symbol = formOf(slot, key, target, heading);
      if (symbol !== ABSENT && target !== unit.aim) {
        guess = guessTarget(unit, latest, earlier, ahead);
        symbol |= sourceOf(target, guess) << 3;
      }
    }

    symbol = codeSymbol(tableOf(unit, lastMood, ahead), symbol);
    const source = symbol >> 3;
    const form = symbol & 7;
    if (form === ABSENT) {
      if (DECODING) fillRow(slot, key, ABSENT, NO_UNIT, NO_DIRECTION, DONE);
      continue;
    }
    if (source !== KEPT) {
      if (DECODING) guess = guessTarget(unit, latest, earlier, ahead);
      target = codeTarget(unit, source, guess, target, unitCount);
    }
    if (DECODING) heading = headingTo(unit, target);
    if (form !== IRREGULAR) codeRegularTurn(slot, key, form, target, heading);
    else if (codeIrregularTurn(slot, target, heading, unitCount, FIXED_WHY_COUNT + ownWhyCount)) hasUnbornTarget = true;
    if (DECODING) checkStep(unit, slot);

    taken++;
    unit.aim = target;
    unit.heading = u8(heading);
    lastMood = NEXT_MOODS[(i32(unit.mood) << 5) | symbol];
    unit.mood = u8(lastMood);
    earlier = select(earlier, latest, target === latest);
    latest = target;
  }
  clearField();
  return taken;
}

/** The table of a turn's first symbol. */
function tableOf(unit: Unit, lastMood: i32, ahead: i32): i32 {
  const isCrowded = i32(lastMood >= BLOCKED_ONCE);
  return TURN_TABLES + 8 * i32(unit.mood) + 4 * isCrowded + 2 * i32(unit.aim === NO_UNIT) + i32(ahead === NO_UNIT);
}

function headingTo(unit: Unit, target: i32): i32 {
  if (target < 0) return NO_DIRECTION;
  return usualStep(i32(unitIn(target).x) - i32(unit.x), i32(unitIn(target).y) - i32(unit.y));
}

/** Codes the little that a regular form leaves open. */
function codeRegularTurn(slot: i32, key: i32, form: i32, target: i32, heading: i32): void {
  if (target === NO_UNIT) refuse(NO_TARGET);
  let step = heading;
  if (form === VEERED) {
    step = codeSymbol(VEER_TABLES + heading, columns.direction[slot]);
    if (step > NO_DIRECTION) refuse(IMPOSSIBLE_TURN);
  }
  let result = RESULT_BY_FORM[form];
  // In a simultaneous round, an action that was sound when it was chosen can fail when it runs.
  if (isSimultaneous && result === DONE) {
    result = codeSymbol(LATE_RESULT_TABLES + form, columns.result[slot]);
    if (result === LETHAL || result >= RESULT_COUNT) refuse(IMPOSSIBLE_TURN);
  }
  if (DECODING) fillRow(slot, key, form, target, step, result);
}

function checkStep(unit: Unit, slot: i32): void {
  const direction = columns.direction[slot];
  if (isOnMap(i32(unit.x) + STEP_X[direction], i32(unit.y) + STEP_Y[direction])) return;
  if (i32(columns.action[slot]) === MOVE && i32(columns.result[slot]) === DONE) refuse(STEP_OFF_MAP);
}
