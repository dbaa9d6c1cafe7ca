import { applyAction } from '../core/apply-round.ts';
import type { Change } from '../core/changes.ts';
import type { Crystal } from '../core/frame.ts';
import { FOREST } from '../core/grid.ts';
import { CELL_TAKEN, DONE, LETHAL, OUT_OF_RANGE, TARGET_DEAD } from '../core/round.ts';
import { damageOf } from '../core/stats.ts';
import type { RoundDraft } from './round-draft.ts';
import { gainWithinLimit, type World } from './world.ts';

export function runMove(world: World, round: RoundDraft, slot: number): void {
  const { board } = world;
  if (!board.canStep(slot, round.turns.direction[slot])) {
    round.turns.result[slot] = CELL_TAKEN;
    return;
  }
  board.leave(slot);
  applyAction(world.frame, round, slot);
  board.enter(slot);
  const crystal = arrive(world, slot);
  if (crystal) round.addDetail(slot, { changes: takeCrystal(world, slot, crystal, []) });
}

export function runAttack(world: World, round: RoundDraft, slot: number): void {
  const { units } = world;
  const { turns } = round;
  const target = turns.target[slot];
  turns.result[slot] = checkReach(world, slot, target, units.range[slot]);
  if (turns.result[slot] !== DONE) return;
  turns.damage[slot] = damageOf(units.atk[slot], units.def[target]);
  if (turns.damage[slot] >= units.hp[target]) {
    turns.result[slot] = LETHAL;
    world.board.leave(target);
  }
  applyAction(world.frame, round, slot);
}

/** `DONE`, or why `target` cannot be touched from this far. */
export function checkReach({ units, board }: World, slot: number, target: number, reach: number): number {
  if (units.hp[target] === 0) return TARGET_DEAD;
  return board.areWithin(slot, target, reach) ? DONE : OUT_OF_RANGE;
}

/** Lets the cell that a unit has just entered take effect, and returns any crystal that lies there. */
export function arrive({ board, stage, habits, crystalByCell }: World, slot: number): Crystal | undefined {
  const cell = board.cellOf(slot);
  if (stage.terrain[cell] === FOREST) habits.resting[slot] = 1;
  return crystalByCell.size > 0 ? crystalByCell.get(cell) : undefined;
}

export function takeCrystal(world: World, slot: number, { at, stat }: Crystal, log: Change[]): Change[] {
  const { units } = world;
  const gains = world.cast.scenario.crystals;
  const energy = gainWithinLimit(units.energy[slot], gains.energy);
  const amount = gainWithinLimit(units[stat][slot], gains[stat]);
  world.apply({ type: 'pickup', unit: units.id[slot], at, energy, stat, amount }, log);
  return log;
}
