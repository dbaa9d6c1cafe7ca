import { STEP_X } from '../core/grid.ts';
import { LIMITS } from '../core/limits.ts';
import { COLUMN_TYPES } from '../core/units.ts';
import { canSplit, type MatchSetup } from './setup.ts';

export const FIGHTER_BYTES = 32;
const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
/** Left for the kernel's own constants. */
const RESERVED_BYTES = 4096;
const SPARE_HEAP_ENTRIES = 2 ** 22;

const SLOT_COLUMNS = {
  ...COLUMN_TYPES,
  action: Uint8Array,
  result: Uint8Array,
  why: Int32Array,
  direction: Uint8Array,
  target: Int32Array,
  damage: Int32Array,
  order: Int32Array,
  lots: Int32Array,
  lastTurn: Uint8Array,
  nextOfRank: Int32Array,
};

const OTHER_COLUMNS = {
  fighters: Uint8Array,
  bucketStarts: Int32Array,
  occupants: Int32Array,
  terrain: Uint8Array,
  hasCrystal: Uint8Array,
  rankOfTeam: Uint16Array,
  isScripted: Uint8Array,
  stepX: Int8Array,
  stepY: Int8Array,
  lineWords: BigUint64Array,
  lineFirst: Int16Array,
  lineLast: Int16Array,
  /** Two numbers for each unit found: its slot, and its squared distance. */
  nearby: Int32Array,
  nearbyScratch: Int32Array,
  firstOfRank: Int32Array,
  sizeOfRank: Int32Array,
  visits: Int32Array,
  pathPlaces: Int32Array,
  heapPlaces: Int32Array,
  heapPriorities: Float64Array,
};

const TYPES = { ...SLOT_COLUMNS, ...OTHER_COLUMNS };

/** Described in kernel/columns.ts. All are views of one buffer, so copy before sending any to another thread. */
export type Columns = { readonly [Name in keyof typeof TYPES]: InstanceType<(typeof TYPES)[Name]> };

/** The memory never grows, as that would detach every array over it. Pages that a match leaves untouched cost nothing. */
export function allocateColumns(
  setup: MatchSetup,
  sizes: Record<'teams' | 'rankBits' | 'lineCount' | 'wordsPerLine', number>,
) {
  const cells = setup.stage.terrain.length;
  const slots = mostSlots(setup);
  const pathCells = setup.hasBots ? cells : 0;
  // A search pushes a cell again only for a lower cost, which can happen four times. Few cells wait at any one time.
  const heapRoom = Math.min(5 * pathCells, pathCells + SPARE_HEAP_ENTRIES) + STEP_X.length;
  const lengths: Record<string, number> = {
    fighters: slots * FIGHTER_BYTES,
    bucketStarts: 2 * slots + 1,
    occupants: cells,
    terrain: cells,
    hasCrystal: cells,
    rankOfTeam: sizes.teams,
    isScripted: setup.strategies.length,
    stepX: STEP_X.length,
    stepY: STEP_X.length,
    lineWords: sizes.lineCount * sizes.wordsPerLine,
    lineFirst: sizes.lineCount,
    lineLast: sizes.lineCount,
    nearby: 2 * slots + 2,
    nearbyScratch: 2 * slots,
    firstOfRank: 1 << sizes.rankBits,
    sizeOfRank: 1 << sizes.rankBits,
    visits: 2 * pathCells,
    pathPlaces: pathCells,
    heapPlaces: heapRoom,
    heapPriorities: heapRoom,
  } satisfies Record<keyof typeof OTHER_COLUMNS, number>;
  let endBytes = RESERVED_BYTES;
  const places = Object.entries(TYPES).map(([name, Type]) => {
    const place = { name, Type, offsetBytes: endBytes, length: lengths[name] ?? slots };
    endBytes += Math.ceil((place.length * Type.BYTES_PER_ELEMENT) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    return place;
  });
  const pages = Math.ceil(endBytes / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const views = places.map(({ name, Type, offsetBytes, length }) => [
    name,
    new Type(memory.buffer, offsetBytes, length),
  ]);
  return { memory, columns: Object.fromEntries(views) as Columns };
}

/** The most slots that one round can use: for the units that start it, one from each spawner, and two from each split. */
function mostSlots({ stage, layout }: MatchSetup): number {
  const full = Math.min(stage.terrain.length, LIMITS.livingUnits);
  if (canSplit(stage)) return 3 * full + stage.spawners.length;
  return stage.spawners.length > 0 ? full + stage.spawners.length : layout.units.count;
}
