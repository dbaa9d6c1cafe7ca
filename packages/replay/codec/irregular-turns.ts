import { directionAlong, NO_DIRECTION } from '../../core/grid.ts';
import {
  ACTION_NAMES,
  ATTACK,
  DONE,
  FIRST_FAILURE,
  IDLE,
  LETHAL,
  MOVE,
  NO_TURN,
  RESULT_NAMES,
} from '../../core/round.ts';
import { damageOf } from '../../core/stats.ts';
import { NO_UNIT } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { MOVED, OTHER_FORM, STOOD, UNSEEN } from './past.ts';
import { NUMBER_CONTEXTS } from './range-coder.ts';
import { ACTION, DAMAGE, DIRECTION, RESULT, TARGET_MODE, TARGET_SLOT, WHY } from './turn-contexts.ts';
import { checkStep, isOnField, storeTurn, type TurnModel } from './turn-model.ts';

const UNTARGETED = 0;
const BY_CELL = 1;
const BY_SLOT = 2;

/** Codes any turn at all, column by column, and returns its form. */
export function codeIrregularTurn(model: TurnModel, slot: number): number {
  const { coder, contexts, turns, units, past } = model;
  const action = coder.tree(contexts, ACTION + 8 * past.form[slot], 3, turns.action[slot]);
  if (action === NO_TURN) {
    storeTurn(model, slot, NO_TURN, DONE, 0, NO_DIRECTION, NO_UNIT, 0);
    return UNSEEN;
  }
  const result = coder.tree(contexts, RESULT + 16 * action, 4, turns.result[slot]);
  const why = coder.number(contexts, WHY + NUMBER_CONTEXTS * action, turns.why[slot]);
  const target = codeTarget(model, slot, action);
  const heading =
    target === NO_UNIT
      ? NO_DIRECTION
      : directionAlong(units.x[target] - units.x[slot], units.y[target] - units.y[slot], model.moves);
  const direction = coder.tree(contexts, DIRECTION + 16 * (action === MOVE ? heading : 9), 4, turns.direction[slot]);
  const lands = action === ATTACK && result < FIRST_FAILURE;
  const usual = lands && target !== NO_UNIT ? damageOf(units.atk[slot], units.def[target]) : 0;
  const damage = (usual + coder.signed(contexts, DAMAGE, (turns.damage[slot] - usual) | 0)) | 0;

  const known = action < ACTION_NAMES.length && result < RESULT_NAMES.length && why < model.whyCount;
  const possible = direction <= NO_DIRECTION && damage >= 0 && (lands ? target !== NO_UNIT : result !== LETHAL);
  if (!known || !possible) throw damaged('a turn is impossible');
  if (action === MOVE && result === DONE) checkStep(model, slot, direction);
  storeTurn(model, slot, action, result, why, direction, target, damage);
  return action === IDLE ? STOOD : action === MOVE ? MOVED : OTHER_FORM;
}

function codeTarget(model: TurnModel, slot: number, action: number): number {
  const { coder, contexts, units } = model;
  const wanted = coder.decoding ? NO_UNIT : model.turns.target[slot];
  const wantedMode = wanted === NO_UNIT ? UNTARGETED : isOnField(model, wanted) ? BY_CELL : BY_SLOT;
  const mode = coder.tree(contexts, TARGET_MODE + 4 * action, 2, wantedMode);
  if (mode === UNTARGETED) return NO_UNIT;
  if (mode === BY_CELL) return model.targets.code(units, slot, wanted);
  const target = coder.number(contexts, TARGET_SLOT, wanted);
  if (mode !== BY_SLOT || target >= units.count) throw damaged('a unit aims at one that does not exist');
  return target;
}
