// A form says most of a turn in three bits. The encoder finds a row's form, and the decoder fills a row from it.
import { ABSENT, APPROACHED, ATTACKED, IRREGULAR, KILLED, SIDESTEPPED, VEERED, WAS_STUCK } from './codes.ts';
import { ATTACK, BLOCKED, DONE, LETHAL, MOVE, NO_TURN, NO_UNIT } from './codes.ts';
import { WHY_APPROACH, WHY_IN_RANGE, WHY_SIDESTEP } from './codes.ts';
import * as columns from './columns.ts';
import { isSimultaneous } from './host.ts';
import { NO_DIRECTION, usualDamage, usualSidestep, wrap } from './predictors.ts';

const ACTION_BY_FORM: StaticArray<i32> = [MOVE, MOVE, MOVE, MOVE, ATTACK, ATTACK, NO_TURN, NO_TURN];
const WHY_BY_FORM: StaticArray<i32> = [
  WHY_APPROACH,
  WHY_APPROACH,
  WHY_SIDESTEP,
  WHY_SIDESTEP,
  WHY_IN_RANGE,
  WHY_IN_RANGE,
  0,
  0,
];
/** In a simultaneous match, a symbol of its own gives the result of the forms that have `DONE` here. */
export const RESULT_BY_FORM: StaticArray<i32> = [DONE, DONE, DONE, BLOCKED, DONE, LETHAL, DONE, DONE];

/** The form that says a turn most briefly. `heading` is the usual step toward `target`. */
export function formOf(slot: i32, key: i32, target: i32, heading: i32): i32 {
  const action = i32(columns.action[slot]);
  const result = i32(columns.result[slot]);
  const why = columns.why[slot];
  const direction = i32(columns.direction[slot]);
  if (action === NO_TURN) return ABSENT;
  if (target === NO_UNIT || (result > BLOCKED && !isSimultaneous)) return IRREGULAR;
  if (action === MOVE && columns.damage[slot] === 0 && result !== LETHAL) {
    // Whether a step in a crowd is blocked is a coin toss, so this selects where it could branch.
    const isBlocked = result === BLOCKED;
    const isSidestep = i32(why === WHY_SIDESTEP) & i32(direction === usualSidestep(key, columns.id[slot]));
    const isApproach = i32(why === WHY_APPROACH) & i32(!isBlocked);
    const otherwise = select(select(APPROACHED, VEERED, direction === heading), IRREGULAR, isApproach);
    return select(select(WAS_STUCK, SIDESTEPPED, isBlocked), otherwise, isSidestep);
  }
  const isPlainAttack = action === ATTACK && why === WHY_IN_RANGE && direction === NO_DIRECTION && result !== BLOCKED;
  if (!isPlainAttack || f64(columns.damage[slot]) !== damageOfAttack(slot, target, result)) return IRREGULAR;
  return result === LETHAL ? KILLED : ATTACKED;
}

/** Fills the row of a turn that is not irregular. `step` is the direction of an approach. */
export function fillRow(slot: i32, key: i32, form: i32, target: i32, step: i32, result: i32): void {
  columns.action[slot] = u8(ACTION_BY_FORM[form]);
  columns.why[slot] = WHY_BY_FORM[form];
  columns.result[slot] = u8(result);
  columns.target[slot] = target;
  if (form <= WAS_STUCK) {
    columns.direction[slot] = u8(select(step, usualSidestep(key, columns.id[slot]), form <= VEERED));
    columns.damage[slot] = 0;
  } else {
    columns.direction[slot] = u8(NO_DIRECTION);
    columns.damage[slot] = form === ABSENT ? 0 : wrap(damageOfAttack(slot, target, result));
  }
}

function damageOfAttack(slot: i32, target: i32, result: i32): f64 {
  return result <= LETHAL ? usualDamage(columns.atk[slot], columns.def[target]) : 0;
}
