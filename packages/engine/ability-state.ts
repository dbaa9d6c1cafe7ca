import type { NamedAbility } from '../core/ability.ts';
import { abilityNames } from '../core/figures.ts';
import { countOf } from '../core/text.ts';
import type { AbilityState } from './strategy.ts';
import type { World } from './world.ts';

export function abilitiesOfUnit({ stage, frame, cast }: World, slot: number): NamedAbility[] {
  return abilityNames(stage, frame, slot).map((name) => cast.abilities.get(name)!);
}

export function stateOf(world: World, round: number, slot: number, ability: NamedAbility): AbilityState {
  return {
    ...ability,
    ready: whyNotReady(world, round, slot, ability) === undefined,
    locked: isLocked(world, slot, ability),
    wait: waitOf(world, slot, ability),
  };
}

/** The end of a sentence that starts with the ability's name, or nothing when it is ready. */
export function whyNotReady(world: World, round: number, slot: number, ability: NamedAbility): string | undefined {
  if (isLocked(world, slot, ability)) {
    return `is locked until the unit has taken ${countOf(world.stage.unlockCrystals, 'crystal')}`;
  }
  const wait = waitOf(world, slot, ability);
  if (wait > 0) return `is cooling down for ${countOf(wait, 'more round')}`;
  const energy = world.units.energy[slot];
  if (energy < ability.cost) return `costs ${ability.cost} energy, and the unit has ${energy}`;
  if (ability.effect === 'rewind' && world.rewindFloor >= round)
    return 'cannot go back past the change that a fork made';
  return undefined;
}

function isLocked({ units, stage }: World, slot: number, { level }: NamedAbility): boolean {
  return level === 2 && units.crystals[slot] < stage.unlockCrystals;
}

function waitOf({ frame, units }: World, slot: number, { name }: NamedAbility): number {
  return frame.cooldowns.find(({ unit, ability }) => unit === units.id[slot] && ability === name)?.rounds ?? 0;
}
