// Arrays that the engine lays out in this module's memory, and reads and writes too. See engine/kernel-memory.ts.

declare function addressOf(nameAddress: usize, nameLength: i32): usize;

function column<Item>(name: string): StaticArray<Item> {
  return changetype<StaticArray<Item>>(addressOf(changetype<usize>(name), name.length));
}

/** The frame's units, by slot. */
export const id = column<i32>('id');
export const strategy = column<u16>('strategy');
export const team = column<u16>('team');
export const x = column<u16>('x');
export const y = column<u16>('y');
export const hp = column<i32>('hp');
export const atk = column<i32>('atk');
export const def = column<i32>('def');
export const range = column<f64>('range');
export const vision = column<f64>('vision');

/** See fighter.ts. */
export const fighters = column<u8>('fighters');

/** The round's turns, by slot. */
export const action = column<u8>('action');
export const result = column<u8>('result');
export const why = column<i32>('why');
export const direction = column<u8>('direction');
export const target = column<i32>('target');
export const damage = column<i32>('damage');

/** By slot: the action of a strategy's last decision in the high four bits and its result in the low, or 0. */
export const lastTurn = column<u8>('lastTurn');

/** The slots in the order of their turns, and scratch space once these are over. */
export const order = column<i32>('order');
/** Scratch space for the shuffle. */
export const lots = column<i32>('lots');
export const bucketStarts = column<i32>('bucketStarts');

/** By cell. An occupant is a unit's slot plus 1, 0 for none, or -1 for a mountain or a spawner. */
export const occupants = column<i32>('occupants');
export const terrain = column<u8>('terrain');
export const hasCrystal = column<u8>('hasCrystal');

export const rankOfTeam = column<u16>('rankOfTeam');
/** By strategy. */
export const isScripted = column<u8>('isScripted');
/** By direction. */
export const stepX = column<i8>('stepX');
export const stepY = column<i8>('stepY');

/** See bit-lines.ts. */
export const lineWords = column<u64>('lineWords');
export const lineFirst = column<i16>('lineFirst');
export const lineLast = column<i16>('lineLast');

/** See shortlist.ts and nearby.ts. */
export const nearby = column<u64>('nearby');
export const nearbyScratch = column<u64>('nearbyScratch');
export const firstOfRank = column<i32>('firstOfRank');
export const sizeOfRank = column<i32>('sizeOfRank');
export const nextOfRank = column<i32>('nextOfRank');

/** See paths.ts. */
export const visits = column<i32>('visits');
export const pathPlaces = column<i32>('pathPlaces');
export const heapPlaces = column<i32>('heapPlaces');
export const heapPriorities = column<i64>('heapPriorities');
