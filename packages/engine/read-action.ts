import { directionAlong, NO_DIRECTION, STEP_X, STEP_Y } from '../core/grid.ts';
import { ABILITY, ATTACK, BLOCKED, DONE, IDLE, ILLEGAL, MOVE, UNKNOWN } from '../core/round.ts';
import { didYouMean } from '../core/suggest.ts';
import { NO_UNIT } from '../core/units.ts';
import { whyNotReady } from './abilities.ts';
import type { DecisionContext } from './decision-context.ts';
import type { Decision } from './decision.ts';
import { effectOf, type AbilityUse } from './effects.ts';
import { cellOfPoint, formatCell, type Fields } from './untrusted.ts';

export function blankDecision(): Decision {
  return {
    action: UNKNOWN,
    result: DONE,
    why: 'unstated',
    direction: NO_DIRECTION,
    target: NO_UNIT,
    detail: undefined,
    memories: undefined,
    trace: undefined,
  };
}

/** `given` is whatever a bot returned. What is malformed or against the rules becomes an `illegal` failure. */
export function readAction(context: DecisionContext, given: unknown): Decision {
  const decision = blankDecision();
  const message = readInto(decision, context, given);
  if (message !== undefined) {
    decision.result = ILLEGAL;
    decision.detail = { ...decision.detail, message };
  }
  return decision;
}

/** This and the readers below fill in what they can. If the action is illegal, they return the reason. */
function readInto(decision: Decision, context: DecisionContext, given: unknown): string | undefined {
  if (typeof given !== 'object' || given === null) {
    return `decide returned ${shown(given)}. Return an action, such as { type: 'idle' }.`;
  }
  const { type, why, target } = given as Fields;
  if (typeof why === 'string' && why !== '') decision.why = why;
  const action = (decision.action = codeOfAction(type));
  if (action === UNKNOWN) return whyNoAction(given, type);
  const objection = readTarget(decision, context, target);
  if (objection !== undefined || action === IDLE) return objection;
  if (action === MOVE) return readMove(decision, context, (given as Fields).to);
  if (action === ABILITY) return readAbility(decision, context, given as Fields);
  const { world, slot } = context;
  if (!world.areEnemies(slot, decision.target)) return 'An attack needs an enemy as its target.';
  decision.result = world.kernel.checkReach(slot, decision.target, world.units.range[slot]);
  return undefined;
}

function codeOfAction(type: unknown): number {
  if (type === 'move') return MOVE;
  if (type === 'attack') return ATTACK;
  if (type === 'idle') return IDLE;
  return type === 'ability' ? ABILITY : UNKNOWN;
}

function whyNoAction(given: object, type: unknown): string {
  if (!(given instanceof Promise)) {
    return `The action's type is ${shown(type)}. Use "move", "attack", "ability" or "idle".`;
  }
  given.catch(() => {});
  return 'decide returned a promise. It must not be async.';
}

function readTarget(decision: Decision, { world, slot }: DecisionContext, target: unknown): string | undefined {
  if (target === undefined || target === null) return undefined;
  const id = typeof target === 'object' ? (target as Fields).id : target;
  if (typeof id !== 'number') return "The target must be a unit or a unit's id.";
  const found = world.board.slotOfId(id);
  // The dead and the unseen get the same answer, or a failure would tell them apart.
  if (!world.kernel.sees(slot, found)) return `The target, unit ${id}, is not in sight.`;
  decision.target = found;
  return undefined;
}

function readMove(decision: Decision, { world, slot, x, y }: DecisionContext, to: unknown): string | undefined {
  const cell = cellOfPoint(to);
  if (!cell) return 'A move needs "to": a cell as { x, y }, in whole numbers.';
  const { moves } = world.stage;
  const dx = cell[0] - x;
  const dy = cell[1] - y;
  const direction = directionAlong(dx, dy, moves);
  if (direction === NO_DIRECTION || STEP_X[direction] !== dx || STEP_Y[direction] !== dy) {
    if (world.board.contains(...cell)) decision.detail = { at: cell };
    return `A move is one step in one of ${moves} directions, and ${formatCell([x, y])} to ${formatCell(cell)} is not.`;
  }
  decision.direction = direction;
  if (!world.kernel.canStep(slot, direction)) decision.result = BLOCKED;
  return undefined;
}

function readAbility(decision: Decision, { world, round, slot }: DecisionContext, action: Fields): string | undefined {
  const owned = world.abilitiesOf(slot);
  const ability = owned.find(({ name }) => name === action.name);
  if (!ability) {
    const names = owned.map(({ name }) => name);
    const hint = typeof action.name === 'string' ? didYouMean(action.name, names) : '';
    return `The unit has no ability ${shown(action.name)}.${hint}`;
  }
  const effect = effectOf(ability);
  const use: AbilityUse = { world, ability, slot, target: decision.target };
  const objection = whyNotReady(world, round, slot, ability) ?? effect.read?.(use, action);
  const { at, rounds } = use;
  decision.detail = { ability: ability.name, ...(at && { at }), ...(rounds && { rounds }) };
  decision.memories = use.memories;
  if (objection !== undefined) return `"${ability.name}" ${objection}.`;
  decision.result = effect.check(use);
  return undefined;
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value === undefined || value === null || typeof value === 'number' || typeof value === 'boolean')
    return `${value}`;
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
