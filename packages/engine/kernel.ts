import binary from '#kernel-binary';
import { fromBase64 } from '../core/base64.ts';
import { FOREST, MOUNTAIN, NO_DIRECTION, STEP_X, STEP_Y } from '../core/grid.ts';
import * as codes from '../core/round.ts';
import { damageOf } from '../core/stats.ts';
import { NO_UNIT } from '../core/units.ts';
import { canSplit, type MatchSetup } from './setup.ts';
import { allocateColumns, type Columns } from './kernel-memory.ts';

/** The exports of packages/kernel. Units are named by slot, and booleans cross as 0 or 1. */
export interface Kernel {
  /** Makes the kernel's own record of a new unit. */
  enlist(slot: number): void;
  /** Updates that record after the engine has changed the unit. */
  brief(slot: number): void;
  /** Drops a unit's target and its last turn, when it is given another strategy. */
  forgetPast(slot: number): void;
  timesBlocked(slot: number): number;
  /** These two put a unit on its cell, and take it off. */
  enter(slot: number): void;
  leave(slot: number): void;
  /** Lets the forest or the crystal on the unit's new cell take effect. */
  arrive(slot: number): void;
  forgetDead(count: number): void;
  canStep(slot: number, direction: number): 0 | 1;
  sees(slot: number, other: number): 0 | 1;
  checkReach(slot: number, other: number, reach: number): number;
  nearestEnemy(slot: number): number;
  nearestEnemies(slot: number, limit: number, count: number): number;
  nearestAllies(slot: number, limit: number, count: number): number;
  /** Drops the lists of teammates, which go by slot. */
  forgetRanks(): void;
  findPath(
    seer: number,
    fromX: number,
    fromY: number,
    x: number,
    y: number,
    within: number,
    throughUnits: 0 | 1,
    maxCells: number,
  ): number;
  cellsSearched(): number;
  pathCost(): number;
  run(slot: number, action: number, direction: number, target: number): number;
  shuffleTurns(count: number, key: number): void;
  writeTurns(count: number): void;
  /** These three play on until they meet a unit that has a strategy, and return its place. */
  playInSequence(turn: number, end: number, key: number): number;
  decideAtOnce(slot: number, end: number, key: number): number;
  runDecided(turn: number, end: number): number;
}

export type Hooks = {
  onKill(killer: number, victim: number): void;
  onCrystal(slot: number): void;
};

let compiled: WebAssembly.Module | undefined;

/** A kernel for one match, and the columns that it shares with the engine. */
export function startKernel(setup: MatchSetup, hooks: Hooks): { kernel: Kernel; columns: Columns } {
  const { width, height, moves, terrain } = setup.stage;
  const { rankOfTeam, rankBits, lonerRank } = rankTeams(setup);
  const { rules, crystals } = setup.scenario;
  const isBare = Number(crystals.rate === 0 && !terrain.includes(FOREST));
  const side = Math.max(width, height);
  // See kernel/enemy-index.ts: a rank's bit has two sides, a side has two sheets, and a sheet has one summary line.
  const lines = { linesPerSheet: side + 1, lineCount: 4 * rankBits * (side + 1), wordsPerLine: Math.ceil(side / 64) };
  const { memory, columns } = allocateColumns(setup, { ...lines, teams: rankOfTeam.length, rankBits });
  columns.terrain.set(terrain);
  columns.rankOfTeam.set(rankOfTeam);
  columns.isScripted.set(setup.strategies.map((strategy) => Number(strategy !== undefined)));
  columns.stepX.set(STEP_X);
  columns.stepY.set(STEP_Y);

  const heapRoom = columns.heapPlaces.length;
  const addressOf = (nameAddress: number, nameLength: number) => {
    const name = String.fromCharCode(...new Uint16Array(memory.buffer, nameAddress, nameLength));
    return columns[name as keyof Columns].byteOffset;
  };
  compiled ??= new WebAssembly.Module(fromBase64(binary));
  const { exports } = new WebAssembly.Instance(compiled, {
    env: { memory },
    columns: { addressOf },
    settings: { width, height, moves, patience: rules.patience, isBare, rankBits, lonerRank, heapRoom, ...lines },
    core: { ...(codes as object), NO_UNIT, NO_DIRECTION, FOREST, MOUNTAIN, damageOf },
    hooks,
  });
  return { kernel: exports as unknown as Kernel, columns };
}

/**
 * Numbers the teams for the nearest-enemy search, whose cost grows with the bits of the highest rank.
 * Teams that can never have a second unit all share rank 0.
 */
function rankTeams({ stage, layout }: MatchSetup): {
  rankOfTeam: Uint16Array;
  rankBits: number;
  lonerRank: number;
} {
  const mostUnits = new Float64Array((stage.teams.at(-1)?.team ?? 0) + 1);
  for (let id = 0; id < layout.units.count; id++) mostUnits[layout.units.team[id]]++;
  for (const { team } of stage.spawners) mostUnits[team] = Infinity;
  const bands = canSplit(stage) ? stage.teams : stage.teams.filter(({ team }) => mostUnits[team] > 1);
  const firstRank = bands.length < stage.teams.length ? 1 : 0;
  const rankOfTeam = new Uint16Array(mostUnits.length);
  bands.forEach(({ team }, nth) => (rankOfTeam[team] = firstRank + nth));
  return { rankOfTeam, rankBits: 32 - Math.clz32(Math.max(1, firstRank + bands.length - 1)), lonerRank: firstRank - 1 };
}
