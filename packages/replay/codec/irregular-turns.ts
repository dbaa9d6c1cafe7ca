import { NO_DIRECTION } from '../../core/grid.ts';
import {
  ACTION_NAMES,
  ATTACK,
  FIRST_FAILURE,
  LETHAL,
  MOVE,
  NO_TURN,
  RESULT_NAMES,
  type Turns,
} from '../../core/round.ts';
import { LIMITS } from '../../core/limits.ts';
import { damageOf } from '../../core/stats.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { createContexts, NUMBER_CONTEXTS, SIGNED_CONTEXTS, type RangeCoder } from './range-coder.ts';

const UNBORN_TARGET = 0;
const ACTION = UNBORN_TARGET + NUMBER_CONTEXTS;
const RESULT = ACTION + 2 * 8;
const WHY = RESULT + 8 * 16;
const DIRECTION = WHY + 8 * NUMBER_CONTEXTS;
const DAMAGE = DIRECTION + 10 * 16;
const CONTEXTS = DAMAGE + SIGNED_CONTEXTS;

/** Codes any turn at all, column by column. */
export class IrregularTurns {
  /** The fixed whys and the round's own. */
  whyCount = 0;
  /** Set when a turn aims at a unit that was born since the turns began. */
  aimsAtUnborn = false;
  private readonly contexts = createContexts(CONTEXTS);

  constructor(private readonly coder: RangeCoder) {}

  /** A decoder fills the row. `target` is `NO_UNIT` too for a split's child born since the turns began. */
  code(units: Units, turns: Turns, slot: number, target: number, heading: number): void {
    const { coder, contexts } = this;
    const unborn = target === NO_UNIT ? this.codeUnborn(units, turns.target[slot]) : NO_UNIT;
    const action = coder.tree(contexts, ACTION + (target === NO_UNIT ? 0 : 8), 3, turns.action[slot]);
    const result = coder.tree(contexts, RESULT + 16 * action, 4, turns.result[slot]);
    const why = coder.number(contexts, WHY + NUMBER_CONTEXTS * action, turns.why[slot]);
    const direction = coder.tree(contexts, DIRECTION + 16 * (action === MOVE ? heading : 9), 4, turns.direction[slot]);
    const lands = action === ATTACK && result < FIRST_FAILURE;
    const usual = lands && target !== NO_UNIT ? damageOf(units.atk[slot], units.def[target]) : 0;
    const damage = (usual + coder.signed(contexts, DAMAGE, (turns.damage[slot] - usual) | 0)) | 0;

    const known =
      action !== NO_TURN && action < ACTION_NAMES.length && result < RESULT_NAMES.length && why < this.whyCount;
    const possible = direction <= NO_DIRECTION && damage >= 0 && (lands ? target !== unborn : result !== LETHAL);
    if (!known || !possible) throw damaged('a turn is impossible');
    if (!coder.decoding) return;
    turns.action[slot] = action;
    turns.result[slot] = result;
    turns.why[slot] = why;
    turns.direction[slot] = direction;
    turns.damage[slot] = damage;
    turns.target[slot] = Math.max(target, unborn);
  }

  private codeUnborn({ count }: Units, target: number): number {
    const nth = this.coder.number(this.contexts, UNBORN_TARGET, Math.max(0, target + 1 - count));
    if (nth > LIMITS.livingUnits) throw damaged('a unit aims at one that does not exist');
    if (nth > 0) this.aimsAtUnborn = true;
    return nth === 0 ? NO_UNIT : count + nth - 1;
  }
}
