import type { NamedAbility } from './ability.ts';
import { timersOf, type Frame } from './frame.ts';
import type { Stage } from './stage.ts';

/** Why a unit cannot use an ability. `fork` is for a rewind, which never goes back past a fork's change. */
export type Hindrance = 'locked' | 'cooldown' | 'energy' | 'fork';

/** Undefined when the ability is ready. `isForkRound` says whether a fork changes something in the round of its use. */
export function hindranceOf(
  stage: Stage,
  frame: Frame,
  slot: number,
  ability: NamedAbility,
  isForkRound: boolean,
): Hindrance | undefined {
  if (isLocked(stage, frame, slot, ability)) return 'locked';
  if (cooldownOf(frame, slot, ability) > 0) return 'cooldown';
  if (frame.units.energy[slot] < ability.cost) return 'energy';
  return ability.effect === 'rewind' && isForkRound ? 'fork' : undefined;
}

export function isLocked(stage: Stage, { units }: Frame, slot: number, { level }: NamedAbility): boolean {
  return level === 2 && units.crystals[slot] < stage.unlockCrystals;
}

/** The rounds left to wait. */
export function cooldownOf({ cooldowns, units }: Frame, slot: number, { name }: NamedAbility): number {
  return timersOf(cooldowns, units.id[slot]).find(({ ability }) => ability === name)?.rounds ?? 0;
}
