// A* for `view.pathTo`. Its tables are never cleared between searches, so a search costs only the cells that it visits.
// A place is a cell's x in the low half of a number and its y in the high half.
import { heapPlaces, heapPriorities, occupants, pathPlaces, stepX, stepY, terrain, visits } from './columns.ts';
import { FOREST, MOUNTAIN } from './core.ts';
import { fighterAt } from './fighter.ts';
import { heapRoom, height, moves, width } from './settings.ts';

/** Results of `findPath` other than a length. engine/paths.ts has the same codes. */
const NO_WAY = -1;
const LIMIT_REACHED = -2;

/** Above any squared distance on a map, so that distance only breaks ties between equal costs. */
const COST_WEIGHT = 67_108_864.0;
/** The flood from the goal takes one step for this many of the search. */
const STEPS_PER_FLOOD_STEP = 4;

/** What the current search knows of a cell. */
@unmanaged
class Visit {
  /** The number of the search that reached the cell, or minus that number if only its flood did. */
  search: i32 = 0;
  /** The cost from the start, shifted past `EXPANDED` and the direction of the step that led here. */
  state: i32 = 0;
}
const DIRECTION_BITS = 7;
const EXPANDED = 8;
const COST_SHIFT = 4;
/** The state of a cell that cannot be entered. A cell that was reached has a cost, or is the start. */
const CLOSED = DIRECTION_BITS;

function visitOf(cell: i32): Visit {
  return changetype<Visit>(changetype<usize>(visits) + cell * offsetof<Visit>());
}

// The current search.
let search = 0;
let startX = 0;
let startY = 0;
let visionSquared = 0;
let goalX = 0.0;
let goalY = 0.0;
let within = 0.0;
/** The steps that `within` saves along one axis, and along both together. */
let straightSlack = 0.0;
let diagonalSlack = 0.0;
let passesUnits = false;
let searched = 0;
let foundCost = 0;

export function cellsSearched(): i32 {
  return searched;
}

export function pathCost(): i32 {
  return foundCost;
}

/**
 * Writes the cheapest way to `pathPlaces`, last step first, and returns its length. The goal must be finite.
 * The search sees as far as the unit in the slot `seer`, or everywhere if that is negative.
 */
export function findPath(
  seer: i32,
  fromX: i32,
  fromY: i32,
  toX: f64,
  toY: f64,
  nearness: f64,
  throughUnits: bool,
  maxCells: f64,
): i32 {
  if (search === i32.MAX_VALUE) {
    memory.fill(changetype<usize>(visits), 0, width * height * offsetof<Visit>());
    search = 0;
  }
  search++;
  startX = fromX;
  startY = fromY;
  visionSquared = seer < 0 ? i32.MAX_VALUE : fighterAt(seer).visionSquared;
  goalX = toX;
  goalY = toY;
  within = nearness;
  straightSlack = floor(within);
  diagonalSlack = floor(within * 1.4142135623730951 + 1e-9);
  passesUnits = throughUnits;
  floodState = UNSEEDED;
  heapSize = 0;
  visitOf(startY * width + startX).search = search;
  visitOf(startY * width + startX).state = 0;
  push(startX | (startY << 16), 0);
  for (searched = 0; heapSize > 0;) {
    if (!(searched < maxCells) || heapSize + moves > heapRoom) return LIMIT_REACHED;
    const place = pop();
    searched++;
    if (isAtGoal(place & 0xffff, place >> 16)) return traceBack(place & 0xffff, place >> 16);
    expand(place & 0xffff, place >> 16);
    if (searched % STEPS_PER_FLOOD_STEP === 0 && floodState !== MET && !floodFromGoal()) return NO_WAY;
  }
  return NO_WAY;
}

function isAtGoal(atX: i32, atY: i32): bool {
  return (goalX - atX) * (goalX - atX) + (goalY - atY) * (goalY - atY) <= within * within;
}

function isOnMap(atX: i32, atY: i32): bool {
  return (atX as u32) < (width as u32) && (atY as u32) < (height as u32);
}

/** What is out of sight counts as free, and the goal's own cell may be taken. */
function canEnter(cell: i32, atX: i32, atY: i32): bool {
  const occupant = occupants[cell];
  if (occupant === 0 || (occupant > 0 && passesUnits)) return true;
  if (terrain[cell] === MOUNTAIN) return false;
  const isSeen = (atX - startX) * (atX - startX) + (atY - startY) * (atY - startY) <= visionSquared;
  return !isSeen || (goalX === atX && goalY === atY);
}

/** One of the two must not be negative. Comparing their bits spares the branch that comparing floats would take. */
function larger(a: f64, b: f64): f64 {
  return reinterpret<f64>(max(reinterpret<i64>(a), reinterpret<i64>(b)));
}

/** 1 if a step to the cell is cheaper than any way to it so far. It has no branch, as that is hard to foresee. */
function improves(cell: i32, costSoFar: i32): i32 {
  const visit = visitOf(cell);
  const cost = costSoFar + 1 + i32(terrain[cell] === FOREST);
  return (i32(visit.search !== search) | i32(visit.state >> COST_SHIFT > cost)) & i32(terrain[cell] !== MOUNTAIN);
}

/** A bit for each direction in which a step improves on what is known. */
function improvingWays(fromX: i32, fromY: i32, costSoFar: i32): i32 {
  const cell = fromY * width + fromX;
  let ways = 0;
  if (fromX === 0 || fromY === 0 || fromX === width - 1 || fromY === height - 1) {
    for (let way = 0; way < 8; way += moves === 4 ? 2 : 1) {
      if (!isOnMap(fromX + stepX[way], fromY + stepY[way])) continue;
      ways |= improves(cell + stepY[way] * width + stepX[way], costSoFar) << way;
    }
    return ways;
  }
  ways = improves(cell + 1, costSoFar) | (improves(cell + width, costSoFar) << 2);
  ways |= (improves(cell - 1, costSoFar) << 4) | (improves(cell - width, costSoFar) << 6);
  if (moves === 4) return ways;
  ways |= (improves(cell + width + 1, costSoFar) << 1) | (improves(cell + width - 1, costSoFar) << 3);
  return ways | (improves(cell - width - 1, costSoFar) << 5) | (improves(cell - width + 1, costSoFar) << 7);
}

function expand(fromX: i32, fromY: i32): void {
  const from = visitOf(fromY * width + fromX);
  if (from.state & EXPANDED) return;
  from.state |= EXPANDED;
  const costSoFar = from.state >> COST_SHIFT;
  for (let ways = improvingWays(fromX, fromY, costSoFar); ways !== 0; ways &= ways - 1) {
    const way = ctz(ways);
    const nextX = fromX + stepX[way];
    const nextY = fromY + stepY[way];
    const cell = nextY * width + nextX;
    const visit = visitOf(cell);
    visit.search = search;
    if (!canEnter(cell, nextX, nextY)) {
      // At a cost of 0, no later step to the cell improves on it, so a crowd is tested only once.
      visit.state = CLOSED;
      continue;
    }
    const cost = costSoFar + 1 + i32(terrain[cell] === FOREST);
    visit.state = (cost << COST_SHIFT) | way;
    const dx = abs(goalX - nextX);
    const dy = abs(goalY - nextY);
    const fewestSteps = larger(larger(dx, dy) - straightSlack, moves === 4 ? larger(0, dx + dy - diagonalSlack) : 0);
    // Floats that are not negative have the order of their bits, and whole numbers compare faster.
    push(nextX | (nextY << 16), reinterpret<i64>((fewestSteps + cost) * COST_WEIGHT + (dx * dx + dy * dy)));
  }
}

function traceBack(atX: i32, atY: i32): i32 {
  foundCost = visitOf(atY * width + atX).state >> COST_SHIFT;
  let length = 0;
  while (atX !== startX || atY !== startY) {
    pathPlaces[length++] = atX | (atY << 16);
    const way = visitOf(atY * width + atX).state & DIRECTION_BITS;
    atX -= stepX[way];
    atY -= stepY[way];
  }
  return length;
}

// A goal that units have closed in would make the search visit the rest of the map. So a flood spreads from the goal
// as the search goes on, and if it runs dry before the two have met, there is no way. Its queue is `pathPlaces`.
const UNSEEDED = 0;
const SPREADING = 1;
const MET = 2;
let floodState = UNSEEDED;
let floodNext = 0;
let floodEnd = 0;

/** Takes one step. Returns false if the flood has run dry. */
function floodFromGoal(): bool {
  if (floodState === UNSEEDED) {
    // A wide goal is seeded only once the search has cost as much as the seeding will.
    if (within * within > searched) return true;
    seedFlood();
  } else {
    const place = pathPlaces[floodNext++];
    for (let way = 0; way < 8; way += moves === 4 ? 2 : 1) {
      flood((place & 0xffff) + stepX[way], (place >> 16) + stepY[way]);
    }
  }
  return floodState === MET || floodNext < floodEnd;
}

function seedFlood(): void {
  floodState = SPREADING;
  floodNext = 0;
  floodEnd = 0;
  const reach = abs(within) + 1;
  for (let atY = max(0, (goalY - reach) as i32); atY < height && atY <= goalY + reach; atY++) {
    for (let atX = max(0, (goalX - reach) as i32); atX < width && atX <= goalX + reach; atX++) {
      if (isAtGoal(atX, atY)) flood(atX, atY);
    }
  }
}

function flood(atX: i32, atY: i32): void {
  if (!isOnMap(atX, atY)) return;
  const cell = atY * width + atX;
  const visit = visitOf(cell);
  if (visit.search === search) {
    if (visit.state !== CLOSED) floodState = MET;
  } else if (visit.search !== -search && canEnter(cell, atX, atY)) {
    visit.search = -search;
    pathPlaces[floodEnd++] = atX | (atY << 16);
  }
}

// A binary heap, lowest priority first. The order in which it gives out ties is part of the rules.
// Its loops keep the columns in locals, as Node would read a global again at every use.
let heapSize = 0;

function push(place: i32, priority: i64): void {
  raise(heapSize++, place, priority, priority);
}

/**
 * Moves the gap at the top down to a leaf, and raises the last entry from there. That ends where sinking the entry
 * would, but the way down has no branch that is hard to foresee.
 */
function pop(): i32 {
  const places = heapPlaces;
  const priorities = heapPriorities;
  const top = places[0];
  const size = --heapSize;
  const place = places[size];
  const priority = priorities[size];
  let gap = 0;
  for (let child = 1; child < size; child = 2 * gap + 1) {
    // A second child that is just past the end is the last entry itself, which does no harm.
    const first = priorities[child];
    const second = priorities[child + 1];
    child += i32(second < first);
    places[gap] = places[child];
    priorities[gap] = min(first, second);
    gap = child;
  }
  raise(gap, place, priority, priority - 1);
  return top;
}

/** Puts an entry into the gap, or above it past every entry whose priority is over `bound`. */
function raise(gap: i32, place: i32, priority: i64, bound: i64): void {
  const places = heapPlaces;
  const priorities = heapPriorities;
  while (gap > 0) {
    const parent = (gap - 1) >> 1;
    const above = priorities[parent];
    if (above <= bound) break;
    places[gap] = places[parent];
    priorities[gap] = above;
    gap = parent;
  }
  places[gap] = place;
  priorities[gap] = priority;
}
