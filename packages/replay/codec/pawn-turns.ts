import { sidestepDirection } from '../../core/draws.ts';
import { directionAlong, isWithin, NO_DIRECTION } from '../../core/grid.ts';
import { ATTACK, BLOCKED, DONE, LETHAL, MOVE, RESULT_NAMES } from '../../core/round.ts';
import { WHY_APPROACH, WHY_IN_RANGE, WHY_SIDESTEP } from '../../core/round.ts';
import { damageOf } from '../../core/stats.ts';
import { NO_UNIT } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { APPROACHED, ATTACKED, SIDESTEPPED, WAS_STUCK } from './past.ts';
import { ATTACKS, FAILS, FAILURE, KILLS, SIDESTEPS, STUCK, VEERING, VEERS } from './turn-contexts.ts';
import { checkStep, isOnField, storeTurn, type TurnModel } from './turn-model.ts';

/** Whether `codePawnTurn` can express a turn: an attack, a step towards the target, or the sidestep that the dice give. */
export function isPawnTurn(model: TurnModel, slot: number): boolean {
  const { turns, units } = model;
  const action = turns.action[slot];
  const target = turns.target[slot];
  if ((action !== MOVE && action !== ATTACK) || target === NO_UNIT || !isOnField(model, target)) return false;
  const result = turns.result[slot];
  if (result > BLOCKED && !model.simultaneous) return false;
  const why = turns.why[slot];
  const direction = turns.direction[slot];
  if (action === MOVE) {
    if (turns.damage[slot] !== 0 || result === LETHAL) return false;
    if (why === WHY_SIDESTEP) return direction === sidestepDirection(model.key, units.id[slot], model.moves);
    return why === WHY_APPROACH && direction < NO_DIRECTION && result !== BLOCKED;
  }
  const damage = result > BLOCKED ? 0 : damageOf(units.atk[slot], units.def[target]);
  const inReach = mayReach(units.x[target] - units.x[slot], units.y[target] - units.y[slot], units.range[slot]);
  return (
    inReach && why === WHY_IN_RANGE && direction === NO_DIRECTION && result !== BLOCKED && turns.damage[slot] === damage
  );
}

/** Whether a target is in range, or one step of its own from it: it may have moved before the attacker's turn. */
function mayReach(dx: number, dy: number, range: number): boolean {
  return isWithin(dx - Math.sign(dx), dy - Math.sign(dy), range);
}

/** Codes a turn that `isPawnTurn`, and returns its form. `lastForm` is that of the slot before. */
export function codePawnTurn(model: TurnModel, slot: number, lastForm: number): number {
  const { coder, contexts, turns, units, past } = model;
  const target = model.targets.code(units, slot, turns.target[slot]);
  const dx = units.x[target] - units.x[slot];
  const dy = units.y[target] - units.y[slot];
  if (mayReach(dx, dy, units.range[slot])) {
    const context = ATTACKS + (isWithin(dx, dy, units.range[slot]) ? 8 : 0) + past.form[target];
    if (coder.bit(contexts, context, +(turns.action[slot] === ATTACK))) return codeAttack(model, slot, target);
  }
  const heading = directionAlong(dx, dy, model.moves);
  const context = SIDESTEPS + 64 * obstacle(model, slot, heading) + 8 * past.form[slot] + lastForm;
  if (coder.bit(contexts, context, +(turns.why[slot] === WHY_SIDESTEP)))
    return codeSidestep(model, slot, target, heading);

  const closeness = 3 * Math.min(2, Math.abs(dx)) + Math.min(2, Math.abs(dy));
  const veers = coder.bit(contexts, VEERS + closeness, +(turns.direction[slot] !== heading));
  const direction = veers
    ? coder.tree(contexts, VEERING + 8 * (9 * closeness + heading), 3, turns.direction[slot])
    : heading;
  const result = model.simultaneous ? codeLateFailure(model, slot, APPROACHED) : DONE;
  if (result === DONE) checkStep(model, slot, direction);
  storeTurn(model, slot, MOVE, result, WHY_APPROACH, direction, target, 0);
  return APPROACHED;
}

function codeAttack(model: TurnModel, slot: number, target: number): number {
  const { coder, contexts, turns, units } = model;
  let result = model.simultaneous ? codeLateFailure(model, slot, ATTACKED) : DONE;
  let damage = 0;
  if (result === DONE) {
    damage = damageOf(units.atk[slot], units.def[target]);
    const hp = units.hp[target];
    const blowsToSpare = hp <= damage ? 0 : hp <= 2 * damage ? 1 : hp <= 4 * damage ? 2 : 3;
    if (coder.bit(contexts, KILLS + blowsToSpare, +(turns.result[slot] === LETHAL))) result = LETHAL;
  }
  storeTurn(model, slot, ATTACK, result, WHY_IN_RANGE, NO_DIRECTION, target, damage);
  return ATTACKED;
}

function codeSidestep(model: TurnModel, slot: number, target: number, heading: number): number {
  const { coder, turns, past } = model;
  const direction = coder.decoding
    ? sidestepDirection(model.key, model.units.id[slot], model.moves)
    : turns.direction[slot];
  const context = STUCK + 8 * obstacle(model, slot, direction) + ((direction - heading) & 7);
  const stuck = coder.bit(model.contexts, context, +(turns.result[slot] === BLOCKED));
  const result = stuck ? BLOCKED : model.simultaneous ? codeLateFailure(model, slot, SIDESTEPPED) : DONE;
  past.blocked[slot] += 1 + stuck;
  if (result === DONE) checkStep(model, slot, direction);
  storeTurn(model, slot, MOVE, result, WHY_SIDESTEP, direction, target, 0);
  return stuck ? WAS_STUCK : SIDESTEPPED;
}

/** In a simultaneous round, an action that was sound when it was chosen can fail when it runs. */
function codeLateFailure({ coder, contexts, turns, past }: TurnModel, slot: number, form: number): number {
  if (!coder.bit(contexts, FAILS + form, +(turns.result[slot] > BLOCKED))) return DONE;
  const result = coder.tree(contexts, FAILURE + 16 * form, 4, turns.result[slot]);
  if (result <= BLOCKED || result >= RESULT_NAMES.length) throw damaged('a turn is impossible');
  if (form !== ATTACKED) past.blocked[slot]++;
  return result;
}

/** 0 for a free cell, 1 for one whose unit is likely to stay, and 2 for one whose unit may move on. */
function obstacle({ field, units, past }: TurnModel, slot: number, direction: number): number {
  const other = field.beside(units.x[slot], units.y[slot], direction);
  if (other === NO_UNIT) return 0;
  return past.form[other] === ATTACKED || past.form[other] === WAS_STUCK ? 1 : 2;
}
