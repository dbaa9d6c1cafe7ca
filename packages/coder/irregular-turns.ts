// Codes any turn at all, column by column, through the range coder.
import { ACTION_COUNT, ATTACK, LETHAL, MAX_UNITS, MOVE, NO_TURN, NO_UNIT, RESULT_COUNT } from './codes.ts';
import * as columns from './columns.ts';
import { IMPOSSIBLE_TURN, refuse, UNKNOWN_TARGET } from './host.ts';
import { NO_DIRECTION, usualDamage, wrap } from './predictors.ts';
import { codeNumber, codeSigned, codeTree, newContexts, NUMBER_CONTEXTS, SIGNED_CONTEXTS } from './range-coder.ts';

let unbornContexts = 0;
let actionContexts = 0;
let resultContexts = 0;
let whyContexts = 0;
let directionContexts = 0;
let damageContexts = 0;

export function startIrregularTurns(): void {
  unbornContexts = newContexts(NUMBER_CONTEXTS);
  actionContexts = newContexts(2 * 8);
  resultContexts = newContexts(8 * 16);
  whyContexts = newContexts(8 * NUMBER_CONTEXTS);
  directionContexts = newContexts(10 * 16);
  damageContexts = newContexts(SIGNED_CONTEXTS);
}

/**
 * `target` is `NO_UNIT` too if the turn aims at a unit that is born after the first `unitCount`, as a split's child is.
 * Returns whether it does. The decoder fills the turn's row.
 */
export function codeIrregularTurn(slot: i32, target: i32, heading: i32, unitCount: i32, whyCount: i32): bool {
  const hasTarget = target !== NO_UNIT;
  const nthBorn = hasTarget ? 0 : codeNumber(unbornContexts, max(0, columns.target[slot] + 1 - unitCount));
  if (nthBorn > MAX_UNITS) refuse(UNKNOWN_TARGET);
  const action = codeTree(actionContexts + 8 * i32(hasTarget), 3, columns.action[slot]);
  const result = codeTree(resultContexts + 16 * action, 4, columns.result[slot]);
  const why = codeNumber(whyContexts + NUMBER_CONTEXTS * action, columns.why[slot]);
  const direction = codeTree(directionContexts + 16 * (action === MOVE ? heading : 9), 4, columns.direction[slot]);
  const lands = action === ATTACK && result <= LETHAL;
  const usual = lands && hasTarget ? wrap(usualDamage(columns.atk[slot], columns.def[target])) : 0;
  const damage = usual + codeSigned(damageContexts, columns.damage[slot] - usual);

  const isKnown = action !== NO_TURN && action < ACTION_COUNT && result < RESULT_COUNT && why < whyCount;
  const isPossible = direction <= NO_DIRECTION && damage >= 0 && (lands ? hasTarget || nthBorn > 0 : result !== LETHAL);
  if (!isKnown || !isPossible) refuse(IMPOSSIBLE_TURN);
  if (DECODING) {
    columns.action[slot] = u8(action);
    columns.result[slot] = u8(result);
    columns.why[slot] = why;
    columns.direction[slot] = u8(direction);
    columns.damage[slot] = damage;
    columns.target[slot] = nthBorn > 0 ? unitCount + nthBorn - 1 : target;
  }
  return nthBorn > 0;
}
