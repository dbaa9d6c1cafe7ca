import type { BuffStat } from './stats.ts';

export const EFFECTS = ['teleport', 'damage', 'heal', 'buff', 'split', 'rewind'] as const;
export type EffectName = (typeof EFFECTS)[number];

interface Terms {
  /** Energy spent on each use. */
  readonly cost: number;
  /** How far away its cell or target may be. */
  readonly reach: number;
  /** Rounds to wait after a use. */
  readonly cooldown: number;
  /** Level 2 is locked until the unit has taken `crystals.unlock` crystals. */
  readonly level: 1 | 2;
}

/** Each effect's own numbers. The engine's table of what the effects do is in engine/effects.ts. */
interface EffectTerms {
  /** Moves the user to a free cell in reach and in sight. */
  teleport: unknown;
  /** Hits an enemy, and each enemy within `radius` of it, as an attack with `amount` for atk would. */
  damage: { readonly amount: number; readonly radius: number };
  /** Gives the user or a teammate up to `amount` hp. */
  heal: { readonly amount: number };
  /** Adds `amount` to a stat of the user or a teammate, for the rest of this round and `rounds` more. */
  buff: { readonly stat: BuffStat; readonly amount: number; readonly rounds: number };
  /** Replaces the user with two teammates that have half its stats each. */
  split: unknown;
  /** Puts the world back by up to `rounds` rounds. */
  rewind: { readonly rounds: number };
}

export type AbilityOf<Name extends EffectName> = Terms & { readonly effect: Name } & EffectTerms[Name];
export type Ability = { [Name in EffectName]: AbilityOf<Name> }[EffectName];
export type NamedAbility = Ability & { readonly name: string };
