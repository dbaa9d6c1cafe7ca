// The arrays through which the host and the coder pass rows. The host copies into and out of them.

const UNSET: usize = 0;

/** The units just after a round's opening, by slot. */
export let id = changetype<StaticArray<i32>>(UNSET);
export let team = changetype<StaticArray<u16>>(UNSET);
export let x = changetype<StaticArray<u16>>(UNSET);
export let y = changetype<StaticArray<u16>>(UNSET);
export let atk = changetype<StaticArray<i32>>(UNSET);
export let def = changetype<StaticArray<i32>>(UNSET);

/** The round's turns, by slot. */
export let action = changetype<StaticArray<u8>>(UNSET);
export let result = changetype<StaticArray<u8>>(UNSET);
export let why = changetype<StaticArray<i32>>(UNSET);
export let direction = changetype<StaticArray<u8>>(UNSET);
export let target = changetype<StaticArray<i32>>(UNSET);
export let damage = changetype<StaticArray<i32>>(UNSET);

/** One column of a frame, and a guess at each of its values. */
export let values = changetype<StaticArray<i32>>(UNSET);
export let guesses = changetype<StaticArray<i32>>(UNSET);
export let reals = changetype<StaticArray<f64>>(UNSET);
export let realGuesses = changetype<StaticArray<f64>>(UNSET);

/** Nothing is ever freed, so a new array holds zeros, and its pages cost no memory until they are touched. */
export function allocate<Item>(length: i32): StaticArray<Item> {
  return changetype<StaticArray<Item>>(heap.alloc(length * sizeof<Item>()));
}

export function reserveColumns(rows: i32): void {
  id = column<i32>('id', rows);
  team = column<u16>('team', rows);
  x = column<u16>('x', rows);
  y = column<u16>('y', rows);
  atk = column<i32>('atk', rows);
  def = column<i32>('def', rows);
  action = column<u8>('action', rows);
  result = column<u8>('result', rows);
  why = column<i32>('why', rows);
  direction = column<u8>('direction', rows);
  target = column<i32>('target', rows);
  damage = column<i32>('damage', rows);
  values = column<i32>('values', rows);
  guesses = column<i32>('guesses', rows);
  reals = column<f64>('reals', rows);
  realGuesses = column<f64>('realGuesses', rows);
}

/** Tells the host where the column of this name now lies. */
declare function onColumn(nameAddress: usize, nameLength: i32, address: usize): void;

function column<Item>(name: string, rows: i32): StaticArray<Item> {
  const items = allocate<Item>(rows);
  onColumn(changetype<usize>(name), name.length, changetype<usize>(items));
  return items;
}
