import { namedSlot } from '../core/apply-change.ts';
import { SPRING } from '../core/grid.ts';
import { dropCrystals } from './crystals.ts';
import { heal } from './effects.ts';
import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** Step 4 of a round, up to the rewind. */
export function endRound(world: World, round: RoundDraft): void {
  if (world.cast.springs.length > 0) healAtSprings(world, round);
  expireBuffs(world, round);
  dropCrystals(world, round);
}

function healAtSprings(world: World, { closing }: RoundDraft): void {
  const { units, board, stage, cast } = world;
  for (let slot = 0; slot < units.count; slot++) {
    if (units.hp[slot] > 0 && stage.terrain[board.cellOf(slot)] === SPRING) {
      heal(world, slot, cast.scenario.rules.springHeal, closing);
    }
  }
}

function expireBuffs(world: World, { closing }: RoundDraft): void {
  const { frame } = world;
  for (const { unit, ability, stat, amount, rounds } of frame.buffs) {
    if (rounds === 1 && frame.units.hp[namedSlot(frame, unit)] > 0) {
      world.apply({ type: 'expire', unit, ability, stat, amount }, closing);
    }
  }
}
