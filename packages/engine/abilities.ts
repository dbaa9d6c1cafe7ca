import type { NamedAbility } from '../core/ability.ts';
import { cooldownOf, hindranceOf, isLocked } from '../core/readiness.ts';
import { countOf } from '../core/text.ts';
import type { AbilityState } from './strategy.ts';
import type { World } from './world.ts';

export function stateOf(
  { stage, frame, rewindFloor }: World,
  round: number,
  slot: number,
  ability: NamedAbility,
): AbilityState {
  return {
    ...ability,
    ready: hindranceOf(stage, frame, slot, ability, rewindFloor >= round) === undefined,
    locked: isLocked(stage, frame, slot, ability),
    wait: cooldownOf(frame, slot, ability),
  };
}

/** The end of a sentence that starts with the ability's name. Undefined when the ability is ready. */
export function whyNotReady(
  { stage, frame, rewindFloor }: World,
  round: number,
  slot: number,
  ability: NamedAbility,
): string | undefined {
  switch (hindranceOf(stage, frame, slot, ability, rewindFloor >= round)) {
    case 'locked':
      return `is locked until the unit has taken ${countOf(stage.unlockCrystals, 'crystal')}`;
    case 'cooldown':
      return `is cooling down for ${countOf(cooldownOf(frame, slot, ability), 'more round')}`;
    case 'energy':
      return `costs ${ability.cost} energy, and the unit has ${frame.units.energy[slot]}`;
    case 'barrier':
      return "cannot go back past a forfeit or a fork's change";
    case undefined:
      return undefined;
  }
}
