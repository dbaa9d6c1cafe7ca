// Every call of the view, in one table. Each is answered with copies, and only from what the unit sees.
import { unitState, type UnitState } from '../core/figures.ts';
import { timersOf } from '../core/frame.ts';
import { isWithin, MOUNTAIN, squaredLength, STEP_X, STEP_Y, TERRAIN_NAMES } from '../core/grid.ts';
import { damageOf } from '../core/stats.ts';
import { stateOf } from './abilities.ts';
import type { CallContext, DecisionContext } from './decision-context.ts';
import { searchPath } from './paths.ts';
import { nearestFirst } from './place-index.ts';
import type { Point, SharedCalls, View, ViewCalls } from './strategy.ts';
import type { World } from './world.ts';

export type ArgumentType = 'number' | 'text' | 'cell' | 'list' | 'pathOptions';

export interface ViewCall<Args extends unknown[] = never[], Answer = unknown, Context = DecisionContext> {
  readonly help: string;
  /** The type of each argument, by name and in order. A `?` marks one that may be left out. */
  readonly args: Readonly<Record<string, ArgumentType | `${ArgumentType}?`>>;
  /** The work that the call just made has done, in units of about one step of a bot's own code. */
  price(this: void, answer: Answer, context: CallContext): number;
  answer(this: void, context: Context, ...args: Args): Answer;
}

/** A table with an entry of the right types for each of the methods. */
export type CallTable<Methods, Context = DecisionContext> = {
  readonly [Name in keyof Methods]: Methods[Name] extends (...args: infer Args) => infer Answer
    ? ViewCall<Args, Answer, Context>
    : never;
};

const CALL_PRICE = 10;
const UNIT_PRICE = 20;
const PLACE_PRICE = 4;
const SEARCHED_CELL_PRICE = 2;

export const flatPrice = () => CALL_PRICE;
const unitPrice = () => CALL_PRICE + UNIT_PRICE;
const pricePerItem = (price: number) => (items: readonly unknown[]) => CALL_PRICE + price * items.length;

function pathPrice(path: ReturnType<View['pathTo']>, { cellsSearched }: CallContext): number {
  return CALL_PRICE + SEARCHED_CELL_PRICE * cellsSearched + PLACE_PRICE * (path?.cells.length ?? 0);
}

/** The calls that are the same in a unit's `view` and in a plan's `team`. */
export const SHARED_CALLS: CallTable<SharedCalls, CallContext> = {
  terrainAt: {
    help: 'The terrain of a cell. Off the map is a mountain.',
    args: { at: 'cell' },
    price: flatPrice,
    answer: ({ world }, { x, y }) => TERRAIN_NAMES[world.board.terrainAt(x, y)],
  },
  damage: {
    help: 'What an attack of strength atk deals against def.',
    args: { atk: 'number', def: 'number' },
    price: flatPrice,
    answer: (_, atk, def) => damageOf(atk, def),
  },
  fuel: {
    help: "What is left of the team's fuel for this round. It is unlimited outside the sandbox.",
    args: {},
    price: flatPrice,
    answer: (context) => context.fuel(),
  },
};

export const VIEW_CALLS: CallTable<ViewCalls> = {
  ...SHARED_CALLS,
  nearestEnemy: {
    help: 'The nearest enemy in sight, ties to the lowest id.',
    args: {},
    price: unitPrice,
    answer: (context) => copyOfUnit(context, context.world.kernel.nearestEnemy(context.slot)),
  },
  enemies: {
    help: 'The enemies in sight, nearest first, or only the nearest few.',
    args: { limit: 'number?' },
    price: pricePerItem(UNIT_PRICE),
    answer: (context, limit) => nearestUnits(context, false, limit),
  },
  allies: {
    help: 'The teammates in sight, nearest first, or only the nearest few.',
    args: { limit: 'number?' },
    price: pricePerItem(UNIT_PRICE),
    answer: (context, limit) => nearestUnits(context, true, limit),
  },
  unit: {
    help: 'The unit with this id, unless it is dead or out of sight.',
    args: { id: 'number' },
    price: unitPrice,
    answer: (context, id) => unitIfSeen(context, context.world.board.slotOfId(id)),
  },
  unitAt: {
    help: 'The unit on this cell, if one is in sight.',
    args: { at: 'cell' },
    price: unitPrice,
    answer(context, { x, y }) {
      const { board } = context.world;
      return board.terrainAt(x, y) === MOUNTAIN ? undefined : unitIfSeen(context, board.slotAt(x, y));
    },
  },
  crystals: {
    help: 'The crystals in sight, nearest first, each with the stat that it raises.',
    args: {},
    price: pricePerItem(PLACE_PRICE),
    answer: (context) =>
      context.world.crystals.within(context, visionOf(context)).map(({ x, y, stat }) => ({ x, y, stat })),
  },
  springs: {
    help: 'Every spring on the map, nearest first.',
    args: {},
    price: pricePerItem(PLACE_PRICE),
    answer: (context) => nearestFirst(context.world.setup.springs, context).map(({ x, y }) => ({ x, y })),
  },
  spawners: {
    help: 'The spawners in sight that are not spent, nearest first, each with its team.',
    args: {},
    price: pricePerItem(PLACE_PRICE),
    answer: (context) =>
      context.world.spawners.within(context, visionOf(context)).map(({ x, y, team }) => ({ x, y, team })),
  },

  isFree: {
    help: 'Whether a unit could stand on a cell, as far as this one can see.',
    args: { at: 'cell' },
    price: flatPrice,
    answer(context, { x, y }) {
      const { board } = context.world;
      if (!board.isCell(x, y)) return false;
      return board.isFree(x, y) || (!isSeen(context, x, y) && board.terrainAt(x, y) !== MOUNTAIN);
    },
  },
  neighbours: {
    help: 'The passable cells one step from a cell, taken or not. The default is the cell of this unit.',
    args: { from: 'cell?' },
    price: pricePerItem(PLACE_PRICE),
    answer: (context, from = context) => neighboursOf(context.world, from),
  },
  distance: {
    help: 'The Euclidean distance to a cell, from this unit or from another cell.',
    args: { to: 'cell', from: 'cell?' },
    price: flatPrice,
    answer: (context, to, from = context) => distanceBetween(to, from),
  },
  inRange: {
    help: "Whether a cell is within this unit's range.",
    args: { at: 'cell' },
    price: flatPrice,
    answer: (context, { x, y }) => isWithin(x - context.x, y - context.y, context.world.units.range[context.slot]),
  },
  inSight: {
    help: "Whether a cell is within this unit's vision.",
    args: { at: 'cell' },
    price: flatPrice,
    answer: (context, { x, y }) => isSeen(context, x, y),
  },
  pathTo: {
    help: 'The cheapest way to a goal, if one is found.',
    args: { goal: 'cell', options: 'pathOptions?' },
    price: pathPrice,
    answer: (context, goal, options) => searchPath(context, goal, options).path,
  },
  searchPath: {
    help: 'The same search as pathTo, with its outcome: found, no-way or limit.',
    args: { goal: 'cell', options: 'pathOptions?' },
    price: ({ path }, context) => pathPrice(path, context),
    answer: searchPath,
  },

  abilities: {
    help: "This unit's abilities, each with its numbers and whether it is ready.",
    args: {},
    price: pricePerItem(UNIT_PRICE),
    answer({ world, round, slot }) {
      if (world.stage.abilities.length === 0) return [];
      return world.abilitiesOf(slot).map((ability) => stateOf(world, round, slot, ability));
    },
  },
  ability: {
    help: "This unit's ability of that name, if it has one.",
    args: { name: 'text' },
    price: unitPrice,
    answer({ world, round, slot }, name) {
      const ability = world.abilitiesOf(slot).find((owned) => owned.name === name);
      return ability && stateOf(world, round, slot, ability);
    },
  },
  buffs: {
    help: "This unit's buffs, which its stats already include.",
    args: {},
    price: pricePerItem(PLACE_PRICE),
    answer: ({ world, id }) =>
      timersOf(world.frame.buffs, id).map(({ ability, stat, amount, rounds }) => ({ ability, stat, amount, rounds })),
  },
};

export function neighboursOf({ board, stage }: World, { x, y }: Point): Point[] {
  const cells: Point[] = [];
  for (let direction = 0; direction < 8; direction += stage.moves === 4 ? 2 : 1) {
    const cell = { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
    if (board.terrainAt(cell.x, cell.y) !== MOUNTAIN) cells.push(cell);
  }
  return cells;
}

export function distanceBetween(to: Point, from: Point): number {
  return Math.sqrt(squaredLength(to.x - from.x, to.y - from.y));
}

function visionOf({ world, slot }: DecisionContext): number {
  return world.units.vision[slot];
}

function isSeen(context: DecisionContext, x: number, y: number): boolean {
  return isWithin(x - context.x, y - context.y, visionOf(context));
}

function copyOfUnit({ world }: DecisionContext, slot: number): UnitState | undefined {
  return slot < 0 ? undefined : unitState(world.stage, world.frame, slot);
}

function unitIfSeen(context: DecisionContext, other: number): UnitState | undefined {
  return context.world.kernel.sees(context.slot, other) ? copyOfUnit(context, other) : undefined;
}

function nearestUnits({ world, slot }: DecisionContext, areAllies: boolean, limit = Infinity): UnitState[] {
  const { stage, frame, kernel, columns } = world;
  const { count } = frame.units;
  if (!(limit >= 1)) return [];
  const most = limit < count ? limit : count;
  const found = areAllies ? kernel.nearestAllies(slot, most, count) : kernel.nearestEnemies(slot, most, count);
  const units: UnitState[] = [];
  for (let nth = 0; nth < found; nth++) units.push(unitState(stage, frame, columns.nearby[2 * nth]));
  return units;
}
