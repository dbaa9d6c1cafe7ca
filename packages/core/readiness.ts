import type { NamedAbility } from './ability.ts';
import { timersOf, type Frame } from './frame.ts';
import type { Stage } from './stage.ts';

/** Why a unit cannot use an ability. `barrier` is for a rewind, which never undoes a fork's change or a forfeit. */
export type Hindrance = 'locked' | 'cooldown' | 'energy' | 'barrier';

/** Undefined when the ability is ready. `hasBarrier` says whether the round of its use opens with one of those. */
export function hindranceOf(
  stage: Stage,
  frame: Frame,
  slot: number,
  ability: NamedAbility,
  hasBarrier: boolean,
): Hindrance | undefined {
  if (isLocked(stage, frame, slot, ability)) return 'locked';
  if (cooldownOf(frame, slot, ability) > 0) return 'cooldown';
  if (frame.units.energy[slot] < ability.cost) return 'energy';
  return ability.effect === 'rewind' && hasBarrier ? 'barrier' : undefined;
}

export function isLocked(stage: Stage, { units }: Frame, slot: number, { level }: NamedAbility): boolean {
  return level === 2 && units.crystals[slot] < stage.unlockCrystals;
}

/** The rounds left to wait. */
export function cooldownOf({ cooldowns, units }: Frame, slot: number, { name }: NamedAbility): number {
  return timersOf(cooldowns, units.id[slot]).find(({ ability }) => ability === name)?.rounds ?? 0;
}
