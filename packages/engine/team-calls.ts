// Every call of a plan's `team`, in one table. Each is answered with copies, and only from what its units see.
import { unitState, type UnitState } from '../core/figures.ts';
import { MOUNTAIN } from '../core/grid.ts';
import type { PlanContext } from './decision-context.ts';
import { searchTeamPath } from './paths.ts';
import type { TeamCalls } from './strategy.ts';
import { distanceBetween, neighboursOf, SHARED_CALLS, VIEW_CALLS, type CallTable } from './view-calls.ts';

/** A call has the price of the view's call of the same name. */
export const TEAM_CALLS: CallTable<TeamCalls, PlanContext> = {
  ...SHARED_CALLS,
  units: {
    help: 'The units that this plan commands, in order of id.',
    args: {},
    price: VIEW_CALLS.allies.price,
    answer: (context) => copiesOf(context, context.slots),
  },
  enemies: {
    help: 'The enemies that any of them sees, in order of id.',
    args: {},
    price: VIEW_CALLS.enemies.price,
    answer: (context) => seenUnits(context, (slot) => context.world.units.team[slot] !== context.team),
  },
  allies: {
    help: 'The teammates with another strategy that any of them sees, in order of id.',
    args: {},
    price: VIEW_CALLS.allies.price,
    answer(context) {
      const { team, strategy } = context.world.units;
      return seenUnits(context, (slot) => team[slot] === context.team && strategy[slot] !== context.strategy);
    },
  },
  unit: {
    ...VIEW_CALLS.unit,
    answer: (context, id) => unitIfSeen(context, context.world.board.slotOfId(id)),
  },
  unitAt: {
    ...VIEW_CALLS.unitAt,
    answer: (context, { x, y }) =>
      context.sight.seesCell(x, y) ? unitIfSeen(context, context.world.board.slotAt(x, y)) : undefined,
  },
  crystals: {
    ...VIEW_CALLS.crystals,
    help: 'The crystals that any of them sees, oldest first, each with the stat that it raises.',
    answer: ({ world, sight }) =>
      world.crystals.list().flatMap(({ x, y, stat }) => (sight.seesCell(x, y) ? { x, y, stat } : [])),
  },
  springs: {
    ...VIEW_CALLS.springs,
    help: 'Every spring on the map, row by row.',
    answer: ({ world }) => world.setup.springs.map(({ x, y }) => ({ x, y })),
  },
  spawners: {
    ...VIEW_CALLS.spawners,
    help: 'The spawners that any of them sees and that are not spent, each with its team.',
    answer: ({ world, sight }) =>
      world.spawners.list().flatMap(({ x, y, team }) => (sight.seesCell(x, y) ? { x, y, team } : [])),
  },

  isFree: {
    ...VIEW_CALLS.isFree,
    help: 'Whether a unit could stand on a cell, as far as any of them sees.',
    answer: ({ world: { board }, sight }, { x, y }) =>
      board.terrainAt(x, y) !== MOUNTAIN && (board.isFree(x, y) || !sight.seesCell(x, y)),
  },
  inSight: {
    ...VIEW_CALLS.inSight,
    help: 'Whether any of them sees a cell.',
    answer: ({ sight }, { x, y }) => sight.seesCell(x, y),
  },
  neighbours: {
    help: 'The passable cells one step from a cell, taken or not.',
    args: { from: 'cell' },
    price: VIEW_CALLS.neighbours.price,
    answer: ({ world }, from) => neighboursOf(world, from),
  },
  distance: {
    help: 'The Euclidean distance between two cells.',
    args: { to: 'cell', from: 'cell' },
    price: VIEW_CALLS.distance.price,
    answer: (_, to, from) => distanceBetween(to, from),
  },
  pathTo: {
    help: 'The cheapest way to a goal from any cell, if one is found.',
    args: { goal: 'cell', from: 'cell', options: 'pathOptions?' },
    price: VIEW_CALLS.pathTo.price,
    answer: (context, goal, from, options) => searchTeamPath(context, goal, from, options).path,
  },
  searchPath: {
    ...VIEW_CALLS.searchPath,
    args: { goal: 'cell', from: 'cell', options: 'pathOptions?' },
    answer: searchTeamPath,
  },
};

function copiesOf({ world }: PlanContext, slots: readonly number[]): UnitState[] {
  return slots.map((slot) => unitState(world.stage, world.frame, slot));
}

function seenUnits(context: PlanContext, isWanted: (slot: number) => boolean): UnitState[] {
  return copiesOf(context, context.sight.seenSlots().filter(isWanted));
}

function unitIfSeen({ world, sight }: PlanContext, slot: number): UnitState | undefined {
  return sight.seesUnit(slot) ? unitState(world.stage, world.frame, slot) : undefined;
}
