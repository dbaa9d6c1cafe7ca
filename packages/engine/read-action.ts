import { directionAlong, NO_DIRECTION, STEP_X, STEP_Y, isWithin, type Cell } from '../core/grid.ts';
import { ABILITY, ATTACK, BLOCKED, DONE, IDLE, ILLEGAL, MOVE, UNKNOWN } from '../core/round.ts';
import { didYouMean } from '../core/suggest.ts';
import { TRACE_CAPS } from '../core/trace.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { abilitiesOfUnit, whyNotReady } from './ability-state.ts';
import { checkUse } from './effects.ts';
import { unplainPart } from './mind.ts';
import type { Intent } from './question.ts';
import { cellOfPoint, clipped } from './untrusted.ts';
import type { World } from './world.ts';

type Fields = Readonly<Record<string, unknown>>;

const ACTION_CODES = new Map<unknown, number>([
  ['idle', IDLE],
  ['move', MOVE],
  ['attack', ATTACK],
  ['ability', ABILITY],
]);

export function blankIntent(): Intent {
  return { action: UNKNOWN, result: DONE, why: 'unstated', direction: NO_DIRECTION, target: NO_UNIT, detail: {} };
}

/** `given` is whatever `decide` returned. What is malformed or against the rules becomes an `illegal` failure. */
export function readAction(world: World, round: number, slot: number, given: unknown): Intent {
  const intent = blankIntent();
  const objection = readInto(intent, world, round, slot, given);
  if (objection !== undefined) {
    intent.result = ILLEGAL;
    intent.detail.message = clipped(objection, TRACE_CAPS.textLength);
  }
  return intent;
}

/** Each reader fills in what it can, and returns its objection if it has one. */
function readInto(intent: Intent, world: World, round: number, slot: number, given: unknown): string | undefined {
  if (given instanceof Promise) {
    given.catch(() => {});
    return 'decide returned a promise. It must not be async.';
  }
  if (typeof given !== 'object' || given === null) {
    return `decide returned ${shown(given)}. Return an action, such as { type: 'idle' }.`;
  }
  const fields = given as Fields;
  if (typeof fields.why === 'string' && fields.why !== '') intent.why = clipped(fields.why, TRACE_CAPS.nameLength);
  intent.action = ACTION_CODES.get(fields.type) ?? UNKNOWN;
  if (intent.action === UNKNOWN) {
    return `The action's type is ${shown(fields.type)}. Use "move", "attack", "ability" or "idle".`;
  }
  const objection = readTarget(intent, world, slot, fields.target);
  if (objection !== undefined || intent.action === IDLE) return objection;
  if (intent.action === MOVE) return readMove(intent, world, slot, fields.to);
  if (intent.action === ABILITY) return readAbility(intent, world, round, slot, fields);
  if (!isAimedAtEnemy(intent, world, slot)) return 'An attack needs an enemy as its target.';
  intent.result = world.kernel.checkReach(slot, intent.target, world.units.range[slot]);
  return undefined;
}

function readTarget(intent: Intent, { units, kernel }: World, slot: number, target: unknown): string | undefined {
  if (target === undefined || target === null) return undefined;
  const id = typeof target === 'object' ? (target as Fields).id : target;
  if (typeof id !== 'number') return "The target must be a unit or a unit's id.";
  const found = slotOf(units, id);
  // One answer for the dead and the unseen, or a failure would tell them apart.
  if (!kernel.sees(slot, found)) return `The target, unit ${id}, is not in sight.`;
  intent.target = found;
  return undefined;
}

function isAimedAtEnemy({ target }: Intent, { units }: World, slot: number): boolean {
  return target !== NO_UNIT && units.team[target] !== units.team[slot];
}

function readMove(
  intent: Intent,
  { units, board, kernel, stage }: World,
  slot: number,
  to: unknown,
): string | undefined {
  const cell = cellOfPoint(to);
  if (!cell) return 'A move needs "to": a cell as { x, y }, in whole numbers.';
  const [dx, dy] = [cell[0] - units.x[slot], cell[1] - units.y[slot]];
  const direction = directionAlong(dx, dy, stage.moves);
  if (direction === NO_DIRECTION || STEP_X[direction] !== dx || STEP_Y[direction] !== dy) {
    if (board.contains(...cell)) intent.detail.at = cell;
    const from = named([units.x[slot], units.y[slot]]);
    return `A move is one step in one of ${stage.moves} directions, and ${from} to ${named(cell)} is not.`;
  }
  intent.direction = direction;
  if (!kernel.canStep(slot, direction)) intent.result = BLOCKED;
  return undefined;
}

function readAbility(intent: Intent, world: World, round: number, slot: number, fields: Fields): string | undefined {
  const owned = abilitiesOfUnit(world, slot);
  const ability = owned.find(({ name }) => name === fields.name);
  if (!ability) {
    const names = owned.map(({ name }) => name);
    const hint = typeof fields.name === 'string' ? didYouMean(fields.name, names) : '';
    return `The unit has no ability ${shown(fields.name)}.${hint}`;
  }
  intent.detail.ability = ability.name;
  let objection = whyNotReady(world, round, slot, ability);
  if (ability.effect === 'teleport') objection ??= readDestination(intent, world, slot, fields.at);
  if (ability.effect === 'damage' && !isAimedAtEnemy(intent, world, slot)) objection ??= 'needs an enemy as its target';
  if (ability.effect === 'rewind') objection ??= readRounds(intent, fields.rounds ?? ability.rounds, ability.rounds);
  if (ability.effect === 'split') objection ??= readMemories(intent, fields.memories);
  if (objection !== undefined) return `"${ability.name}" ${objection}.`;
  intent.result = checkUse(world, { ability, slot, target: intent.target, at: intent.detail.at });
  return undefined;
}

function readDestination(intent: Intent, { units, board }: World, slot: number, at: unknown): string | undefined {
  const cell = cellOfPoint(at);
  if (!cell || !board.contains(...cell)) return 'needs "at": a cell of the map as { x, y }';
  intent.detail.at = cell;
  const isSeen = isWithin(cell[0] - units.x[slot], cell[1] - units.y[slot], units.vision[slot]);
  return isSeen ? undefined : `needs a cell in sight, and ${named(cell)} is not`;
}

function readRounds(intent: Intent, rounds: unknown, most: number): string | undefined {
  if (typeof rounds !== 'number' || !Number.isInteger(rounds) || rounds < 1 || rounds > most) {
    return `needs "rounds" from 1 to ${most}`;
  }
  intent.detail.rounds = rounds;
  return undefined;
}

function readMemories(intent: Intent, memories: unknown): string | undefined {
  if (memories === undefined) return undefined;
  if (!Array.isArray(memories) || memories.length !== 2 || unplainPart(memories)) {
    return 'needs "memories" to be two pieces of plain data';
  }
  intent.memories = [memories[0], memories[1]];
  return undefined;
}

function named([x, y]: Cell): string {
  return `[${x}, ${y}]`;
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value === undefined || value === null || typeof value === 'number' || typeof value === 'boolean')
    return `${value}`;
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
