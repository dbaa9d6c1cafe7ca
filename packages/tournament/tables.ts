// Who meets whom. Entrants are named, and every draw is by a hash of names, so that a late entrant moves few others.
import tychei from 'seedrandom/lib/tychei.js';
import { hashOfSources } from '../core/source-hash.ts';

/** The entrants that play together, in the order of the seats. Null is a spare seat. */
export type Table = readonly (string | null)[];

/**
 * Groups in each of which every pair is to meet, such that nobody has more than `opponents` in all. `seats` is the
 * most that a map has.
 */
export function drawGroups(names: readonly string[], opponents: number, seats: number, salt: string): string[][] {
  // Everybody is in two groups or more, or the groups could not be compared with each other.
  const size = Math.min(seats, Math.floor(opponents / 2) + 1);
  if (size === 2) return drawPairs(names, opponents, salt);
  const count = Math.ceil(names.length / size);
  return Array.from({ length: Math.floor(opponents / (size - 1)) }, (_, draw) => {
    const order = inDrawnOrder(names, `${salt} ${draw}`);
    return Array.from({ length: count }, (_, group) => order.filter((_, index) => index % count === group));
  }).flat();
}

/** Neighbours in rings, of which the first connects everybody. Those who then have room left are paired too. */
function drawPairs(names: readonly string[], opponents: number, salt: string): string[][] {
  const met = new Map(names.map((name) => [name, new Set<string>()]));
  const hasRoom = (name: string) => met.get(name)!.size < opponents;
  const pairs: string[][] = [];
  function pair(first: string, second: string): void {
    if (first === second || met.get(first)!.has(second) || !hasRoom(first) || !hasRoom(second)) return;
    met.get(first)!.add(second);
    met.get(second)!.add(first);
    pairs.push([first, second]);
  }
  for (let ring = 1; ring <= opponents / 2; ring++)
    inDrawnOrder(names, `${salt} ${ring}`).forEach((name, index, order) => pair(name, order.at(index - 1)!));
  const rest = inDrawnOrder(names.filter(hasRoom), salt);
  for (const first of rest) for (const second of rest) pair(first, second);
  return pairs;
}

/** Tables at which every pair meets. Of the `earlier` ones, it keeps each that is still complete and still needed. */
export function drawTables(
  names: readonly string[],
  seats: number,
  seed: string,
  earlier: readonly Table[] = [],
): Table[] {
  const sorted = names.toSorted();
  if (seats === 2) return sorted.flatMap((first, index) => sorted.slice(index + 1).map((second) => [first, second]));
  const random = tychei(seed);
  const shuffled = <Item>(items: readonly Item[]) =>
    items
      .map((item) => ({ item, lot: random() }))
      .sort((a, b) => a.lot - b.lot)
      .map(({ item }) => item);
  if (names.length <= seats) return [shuffled(Array.from({ length: seats }, (_, seat) => sorted[seat] ?? null))];

  const unmet = new Map<string | null, Set<string | null>>(
    names.map((name) => [name, new Set(names.filter((other) => other !== name))]),
  );
  const newAt = (table: Table, name: string | null) => table.filter((other) => unmet.get(name)!.has(other)).length;
  const tables: Table[] = [];
  function accept(table: Table): void {
    tables.push(table);
    for (const name of table) for (const other of table) unmet.get(name)!.delete(other);
  }
  for (const table of earlier) {
    const isComplete = table.length === seats && table.every((name) => unmet.has(name));
    if (isComplete && table.some((name) => newAt(table, name) > 0)) accept(table);
  }
  while (names.some((name) => unmet.get(name)!.size > 0)) {
    const waiting = shuffled(sorted);
    const table: string[] = [];
    while (table.length < seats) {
      // Whoever is new to most of the table comes next, and of those the one with most left to meet.
      const needs = waiting.map((name) => newAt(table, name) * names.length + unmet.get(name)!.size);
      table.push(...waiting.splice(needs.indexOf(Math.max(...needs)), 1));
    }
    accept(shuffled(table));
  }
  return tables;
}

function inDrawnOrder(names: readonly string[], seed: string): string[] {
  const lots = new Map(names.map((name) => [name, hashOfSources([seed, name])]));
  return names.toSorted((a, b) => (lots.get(a)! < lots.get(b)! ? -1 : 1));
}
