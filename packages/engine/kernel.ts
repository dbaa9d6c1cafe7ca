import binary from '#kernel-binary';
import { FOREST, NO_DIRECTION, STEP_X, STEP_Y } from '../core/grid.ts';
import * as codes from '../core/round.ts';
import { damageOf } from '../core/stats.ts';
import { NO_UNIT } from '../core/units.ts';
import type { MatchSetup } from './cast.ts';
import { allocateColumns, type Columns } from './kernel-memory.ts';
import { rankTeams } from './ranks.ts';

/** The exports of packages/kernel. Units are named by slot, and a truth comes back as 0 or 1. */
export interface Kernel {
  enlist(slot: number): void;
  brief(slot: number): void;
  dropTarget(slot: number): void;
  timesBlocked(slot: number): number;
  enter(slot: number): void;
  leave(slot: number): void;
  arrive(slot: number): void;
  forgetDead(count: number): void;
  canStep(slot: number, direction: number): 0 | 1;
  sees(slot: number, other: number): 0 | 1;
  checkReach(slot: number, other: number, reach: number): number;
  nearestEnemy(slot: number): number;
  run(slot: number, action: number, direction: number, target: number): number;
  shuffleTurns(count: number, key: number): void;
  writeTurns(count: number): void;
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
export function startKernel(cast: MatchSetup, hooks: Hooks): { kernel: Kernel; columns: Columns } {
  const { width, height, moves, terrain } = cast.stage;
  const { rankOfTeam, rankBits, lonerRank } = rankTeams(cast);
  const { rules, crystals } = cast.scenario;
  const isBare = Number(crystals.rate === 0 && !terrain.includes(FOREST));
  const side = Math.max(width, height);
  // Two sides to a bit and two sheets to a side, each with a line that sums it up.
  const lines = { linesPerSheet: side + 1, lineCount: 4 * rankBits * (side + 1), wordsPerLine: Math.ceil(side / 64) };
  const { memory, columns } = allocateColumns(cast, { ...lines, teams: rankOfTeam.length });
  columns.terrain.set(terrain);
  columns.rankOfTeam.set(rankOfTeam);
  columns.isScripted.set(cast.strategies.map((strategy) => Number(strategy !== undefined)));
  columns.stepX.set(STEP_X);
  columns.stepY.set(STEP_Y);

  const addressOf = (nameAddress: number, nameLength: number) => {
    const name = String.fromCharCode(...new Uint16Array(memory.buffer, nameAddress, nameLength));
    return columns[name as keyof Columns].byteOffset;
  };
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(binary), (byte) => byte.charCodeAt(0)));
  const { exports } = new WebAssembly.Instance(compiled, {
    env: { memory },
    columns: { addressOf },
    settings: { width, height, moves, patience: rules.patience, isBare, rankBits, lonerRank, ...lines },
    core: { ...(codes as object), NO_UNIT, NO_DIRECTION, FOREST, damageOf },
    hooks,
  });
  return { kernel: exports as unknown as Kernel, columns };
}
