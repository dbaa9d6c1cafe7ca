import type { Action, View } from '../../engine/strategy.ts';
import { isNear, type Unit } from './cells.ts';
import { highest } from './numbers.ts';

/** A way to hurt an enemy this turn. */
export interface Strike {
  readonly label: string;
  readonly enemy: Unit;
  readonly damage: number;
  readonly action: Action;
}

/** How many of the nearest enemies a hero weighs as targets and threats. */
const ENEMIES_WEIGHED = 8;

export function nearEnemies(view: View, limit = ENEMIES_WEIGHED): Unit[] {
  return view.enemies(limit);
}

/** The attack or ready ability that does most damage to this enemy. On a tie the attack wins, since it is free. */
export function strikeAt(view: View, enemy: Unit): Strike | undefined {
  let best: Strike | undefined;
  if (view.inRange(enemy)) {
    const action = { type: 'attack', target: enemy.id, why: 'in-range' } as const;
    best = { label: 'attack', enemy, damage: view.damage(view.self.atk, enemy.def), action };
  }
  for (const ability of view.abilities()) {
    if (ability.effect !== 'damage' || !ability.ready || !isNear(view.self, enemy, ability.reach)) continue;
    const action = { type: 'ability', name: ability.name, target: enemy.id, why: 'in-range' } as const;
    const damage = view.damage(ability.amount, enemy.def);
    if (!best || Math.min(damage, enemy.hp) > best.damage) best = { label: ability.name, enemy, damage, action };
  }
  return best;
}

export function strikesAt(view: View, enemies: readonly Unit[]): Strike[] {
  return enemies.flatMap((enemy) => strikeAt(view, enemy) ?? []);
}

/** The strike that takes the largest share of what its target has left. */
export function bestStrike(view: View, enemies: readonly Unit[]): Strike | undefined {
  return highest(strikesAt(view, enemies), (strike) => strike.damage / strike.enemy.hp);
}

/** Two units that are this far out of range of each other can be fighting in the next round. */
const CLOSING_DISTANCE = 2;

/** A heal when little of it would be wasted, or a buff when a fight is at hand: its own, or one a scenario grants. */
export function selfCare(view: View, enemy: Unit | undefined): Action | undefined {
  const { self } = view;
  for (const ability of view.abilities()) {
    if (!ability.ready) continue;
    const { name } = ability;
    if (ability.effect === 'heal' && self.maxHp - self.hp >= Math.min(ability.amount, self.maxHp / 2)) {
      view.trace.note(`${name} is ready, and ${self.maxHp - self.hp} hp are missing.`);
      return { type: 'ability', name, why: 'heal' };
    }
    if (ability.effect === 'buff' && enemy && isFightAtHand(self, enemy) && !hasBuff(view, name)) {
      view.trace.note(`${name} is ready, and unit ${enemy.id} is close.`);
      return { type: 'ability', name, why: 'buff' };
    }
  }
  return undefined;
}

function isFightAtHand(self: Unit, enemy: Unit): boolean {
  return isNear(self, enemy, Math.max(self.range, enemy.range) + CLOSING_DISTANCE);
}

function hasBuff(view: View, name: string): boolean {
  return view.buffs().some((buff) => buff.ability === name);
}
