import { unitState, type UnitState } from '../core/figures.ts';
import { isWithin, MOUNTAIN, squaredLength, STEP_X, STEP_Y, TERRAIN_NAMES } from '../core/grid.ts';
import { damageOf } from '../core/stats.ts';
import { slotOf } from '../core/units.ts';
import { abilitiesOfUnit, stateOf } from './ability-state.ts';
import type { PathFinder } from './path-finder.ts';
import type { Point, View } from './strategy.ts';
import type { World } from './world.ts';

/** The calls of a view. */
export type Senses = Omit<
  View,
  'round' | 'self' | 'rules' | 'params' | 'memory' | 'dice' | 'trace' | 'last' | 'rewound'
>;

const DEFAULT_MAX_CELLS = 100_000;

/**
 * Every question that a unit can ask, answered with copies and only from what it sees. They are closures, so that
 * `cells.filter(view.isFree)` works. `open` gives the world, and throws once the decision is over.
 */
export function sensesOf(open: () => World, round: number, slot: number, finder: () => PathFinder): Senses {
  const { stage, units, cast } = open();
  const [id, team, range, vision] = [units.id[slot], units.team[slot], units.range[slot], units.vision[slot]];
  const here: Point = { x: units.x[slot], y: units.y[slot] };

  const isSeen = (x: number, y: number) => isWithin(x - here.x, y - here.y, vision);
  const inSight = ({ x, y }: Point) => isSeen(x, y);
  const terrainOf = (x: number, y: number) =>
    x >= 0 && x < stage.width && Number.isInteger(x) ? (stage.terrain[y * stage.width + x] ?? MOUNTAIN) : MOUNTAIN;
  const isPassable = (x: number, y: number) => Number.isInteger(y) && terrainOf(x, y) !== MOUNTAIN;
  const looksFree = (x: number, y: number) => isPassable(x, y) && (!isSeen(x, y) || open().board.isFree(x, y));
  const unitIfSeen = (other: number) =>
    open().kernel.sees(slot, other) ? unitState(stage, open().frame, other) : undefined;
  const nearestFirst = <Place extends Point>(places: Place[]) =>
    places.toSorted((a, b) => squaredLength(a.x - here.x, a.y - here.y) - squaredLength(b.x - here.x, b.y - here.y));
  const unitsInSight = (areAllies: boolean, limit = Infinity): UnitState[] => {
    const { board, frame } = open();
    const isWanted = (other: number) => other !== slot && (units.team[other] === team) === areAllies;
    return board.nearestInSight(slot, isWanted, limit).map((other) => unitState(stage, frame, other));
  };
  const abilities = () => abilitiesOfUnit(open(), slot).map((ability) => stateOf(open(), round, slot, ability));

  return {
    enemies: (limit) => unitsInSight(false, limit),
    allies: (limit) => unitsInSight(true, limit),
    nearestEnemy: () => unitIfSeen(open().kernel.nearestEnemy(slot)),
    unit: (other) => unitIfSeen(slotOf(units, other)),
    unitAt: ({ x, y }) => (isPassable(x, y) ? unitIfSeen(open().board.slotAt(x, y)) : undefined),
    crystals: () =>
      nearestFirst(
        open()
          .frame.crystals.map(({ at: [x, y], stat }) => ({ x, y, stat }))
          .filter(inSight),
      ),
    springs: () => nearestFirst(cast.springs.map(({ x, y }) => ({ x, y }))),
    spawners() {
      const { active } = open().frame.spawners;
      const standing = stage.spawners.filter(({ at }, spawner) => active[spawner] === 1 && isSeen(...at));
      return nearestFirst(standing.map(({ at: [x, y], team: owner }) => ({ x, y, team: owner })));
    },

    terrainAt: ({ x, y }) => TERRAIN_NAMES[isPassable(x, y) ? terrainOf(x, y) : MOUNTAIN],
    isFree: ({ x, y }) => looksFree(x, y),
    neighbours({ x, y } = here) {
      const cells: Point[] = [];
      for (let direction = 0; direction < 8; direction += 8 / stage.moves) {
        const cell = { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
        if (isPassable(cell.x, cell.y)) cells.push(cell);
      }
      return cells;
    },
    distance: (to, from = here) => Math.sqrt(squaredLength(to.x - from.x, to.y - from.y)),
    inRange: ({ x, y }) => isWithin(x - here.x, y - here.y, range),
    inSight,
    damage: damageOf,
    pathTo(goal, { within = 0, throughUnits = false, maxCells = DEFAULT_MAX_CELLS } = {}) {
      const { board } = open();
      const mayBeTaken = (x: number, y: number) =>
        (x === goal.x && y === goal.y) || (throughUnits && board.slotAt(x, y) >= 0);
      const canEnter = (x: number, y: number) => looksFree(x, y) || (isPassable(x, y) && mayBeTaken(x, y));
      return finder().find({ from: here, goal, within, maxCells, canEnter });
    },

    abilities,
    ability: (name) => abilities().find((ability) => ability.name === name),
    buffs: () =>
      open()
        .frame.buffs.filter(({ unit }) => unit === id)
        .map(({ ability, stat, amount, rounds }) => ({ ability, stat, amount, rounds })),
  };
}
