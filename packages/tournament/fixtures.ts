// The matches that a tournament is made of. Each is named by all that decides it, so a journal knows which are new.
import { createHash } from 'node:crypto';
import type { MatchKey } from '../batch/input.ts';
import type { Seeds } from '../batch/seeds.ts';
import type { Forfeit } from '../core/forfeit.ts';
import { hashOfSources } from '../core/source-hash.ts';
import type { Entrant } from './entrants.ts';
import type { TournamentMap } from './maps.ts';
import { drawGroups, drawTables, type Table } from './tables.ts';

export interface Tournament {
  readonly entrants: readonly Entrant[];
  readonly maps: readonly TournamentMap[];
  readonly seeds: Seeds;
  /** Set only if it is fewer than all. */
  readonly opponents?: number;
  /** The version of the rules and the bots' limits. With other ones, every match is new. */
  readonly rules: object;
}

export interface Fixture {
  readonly id: string;
  readonly map: number;
  readonly seed: number;
  /** In the order of the map's teams. Null is a spare seat. */
  readonly seats: readonly (Entrant | null)[];
  readonly dice: string;
}

/** One table on one map and seed, in each of its rotations. */
export type Sitting = readonly Fixture[];

/** What the journal remembers of how a tournament was drawn. */
interface EarlierDraws {
  readonly salt: string;
  tablesOf(draw: string): readonly Table[];
  addTables(draw: string, tables: readonly Table[]): void;
}

const DICE_DIGITS = 32;

/** Seed by seed. Tables of more than two that it draws are noted in the journal, to stay when an entrant joins. */
export function drawSittings(
  { entrants, maps, seeds, opponents, rules }: Tournament,
  journal: EarlierDraws,
): Sitting[] {
  const { salt } = journal;
  const names = entrants.map(({ name }) => name);
  const byName = new Map<string | null, Entrant>(entrants.map((entrant) => [entrant.name, entrant]));
  const mostSeats = Math.max(...maps.map(({ teams }) => teams.length));
  const groups = opponents === undefined ? undefined : drawGroups(names, opponents, mostSeats, salt);
  const contest = hashOfSources([salt, JSON.stringify(rules)]);

  function tablesOf(seats: number, seed: number): Table[] {
    const draw = hashOfSources([salt, String(seed), String(seats)]);
    if (groups) {
      const tables = groups.flatMap((group) => drawTables(group, seats, draw));
      return [
        ...new Map(
          tables.map((table) => [JSON.stringify(table.toSorted((a, b) => compare(a ?? '', b ?? ''))), table]),
        ).values(),
      ];
    }
    const tables = drawTables(names, seats, draw, journal.tablesOf(draw));
    if (seats > 2 && names.length > seats) journal.addTables(draw, tables);
    return tables;
  }

  function sittingOf(table: Table, map: number, seed: number): Sitting {
    const seated = table.map((name) => byName.get(name) ?? null);
    // Sorted, so that all rotations have the same dice, and so have two copies of one bot.
    const hashes = seated.flatMap((entrant) => (entrant ? hashOf(entrant) : [])).sort();
    const dice = createHash('sha256')
      .update(JSON.stringify([salt, seed, hashes]))
      .digest('hex')
      .slice(0, DICE_DIGITS);
    return seated.map((_, rotation) => {
      const seats = seated.map((_, seat) => seated.at(seat - rotation) ?? null);
      const players = seats.map((each) =>
        each ? [each.strategy, hashOf(each), each.source?.sources[0]?.name, each.source?.kind].join() : '',
      );
      // The letter keeps a spreadsheet from taking an id for a number.
      return { id: `m${hashOfSources([contest, maps[map].hash, String(seed), ...players])}`, map, seed, seats, dice };
    });
  }

  return Array.from({ length: seeds.count }, (_, index) => seeds.at(index)).flatMap((seed) =>
    maps.flatMap(({ teams }, map) => tablesOf(teams.length, seed).map((table) => sittingOf(table, map, seed))),
  );
}

/** Exact for maps with two seats. For others it is the fewest that could do. */
export function leastMatches(
  entrants: number,
  { maps, seeds, opponents }: Omit<Tournament, 'entrants' | 'rules'>,
): number {
  const pairs = (entrants * Math.min(entrants - 1, opponents ?? Infinity)) / 2;
  const onMap = ({ teams: { length: seats } }: TournamentMap) => seats * Math.ceil(pairs / ((seats * (seats - 1)) / 2));
  return seeds.count * maps.reduce((sum, map) => sum + onMap(map), 0);
}

export function keyOf({ id, map, seed, seats, dice }: Fixture, replayWith?: readonly Forfeit[]): MatchKey {
  return {
    seed,
    variant: map,
    id,
    seating: { strategies: seats.map((each) => each?.strategy ?? null), dice, replayWith },
  };
}

function hashOf({ source, strategy }: Entrant): string {
  return source?.hash ?? strategy;
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
