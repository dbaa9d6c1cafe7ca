import { sidestepDirection } from '../../core/draws.ts';
import { NO_DIRECTION } from '../../core/grid.ts';
import { ATTACK, BLOCKED, DONE, LETHAL, MOVE, NO_TURN, type Turns } from '../../core/round.ts';
import { WHY_APPROACH, WHY_IN_RANGE, WHY_SIDESTEP } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { damageOf } from '../../core/stats.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { headingTo } from './turn-model.ts';
import { ABSENT, APPROACHED, ATTACKED, IRREGULAR, KILLED, SIDESTEPPED, WAS_STUCK } from './turn-symbols.ts';

const ACTION_BY_FORM = Uint8Array.of(MOVE, MOVE, MOVE, MOVE, ATTACK, ATTACK, 0, NO_TURN);
const WHY_BY_FORM = Uint8Array.of(
  WHY_APPROACH,
  WHY_APPROACH,
  WHY_SIDESTEP,
  WHY_SIDESTEP,
  WHY_IN_RANGE,
  WHY_IN_RANGE,
  0,
  0,
);

/** Gives each turn the form that says it most briefly. Returns how many were taken. */
export function chooseForms(stage: Stage, units: Units, key: number, turns: Turns, forms: Uint8Array): number {
  const { count, action, result, why, direction, target, damage } = turns;
  const { moves } = stage;
  const canFailLate = stage.turns === 'simultaneous';
  let taken = 0;
  for (let slot = 0; slot < count; slot++) {
    const outcome = result[slot];
    let form = IRREGULAR;
    if (action[slot] === NO_TURN) form = ABSENT;
    else if (target[slot] === NO_UNIT || target[slot] >= units.count || (outcome > BLOCKED && !canFailLate))
      form = IRREGULAR;
    else if (action[slot] !== MOVE || damage[slot] !== 0 || outcome === LETHAL) form = attackForm(units, turns, slot);
    else if (why[slot] === WHY_SIDESTEP) {
      if (direction[slot] === sidestepDirection(key, units.id[slot], moves))
        form = SIDESTEPPED + +(outcome === BLOCKED);
    } else if (why[slot] === WHY_APPROACH && outcome !== BLOCKED)
      form = APPROACHED + +(direction[slot] !== headingTo(units, slot, target[slot], moves));
    forms[slot] = form;
    taken += +(form !== ABSENT);
  }
  return taken;
}

/** The form of a turn that has a target and is no plain move. */
function attackForm({ atk, def }: Units, turns: Turns, slot: number): number {
  const result = turns.result[slot];
  const isPlain =
    turns.action[slot] === ATTACK && turns.why[slot] === WHY_IN_RANGE && turns.direction[slot] === NO_DIRECTION;
  const damage = result === DONE || result === LETHAL ? damageOf(atk[slot], def[turns.target[slot]]) : 0;
  if (!isPlain || result === BLOCKED || turns.damage[slot] !== damage) return IRREGULAR;
  return result === LETHAL ? KILLED : ATTACKED;
}

/** Fills the columns that follow from each turn's form. Returns how many turns were taken. */
export function fillTurns({ moves }: Stage, units: Units, key: number, turns: Turns, forms: Uint8Array): number {
  const { count, action, result, why, direction, target, damage } = turns;
  let taken = 0;
  for (let slot = 0; slot < count; slot++) {
    const form = forms[slot];
    taken += +(form !== ABSENT);
    if (form === IRREGULAR) continue;
    action[slot] = ACTION_BY_FORM[form];
    why[slot] = WHY_BY_FORM[form];
    damage[slot] = 0;
    if (form === SIDESTEPPED || form === WAS_STUCK) direction[slot] = sidestepDirection(key, units.id[slot], moves);
    else if (form === ABSENT) result[slot] = DONE;
    else if (form >= ATTACKED) {
      direction[slot] = NO_DIRECTION;
      if (result[slot] <= LETHAL) damage[slot] = damageOf(units.atk[slot], units.def[target[slot]]);
    }
  }
  return taken;
}
