import { EFFECTS, type Ability } from '../core/ability.ts';
import { BUILT_IN_ABILITIES } from './abilities.ts';
import { Mistake, nearestHint, quote, type KeyPath } from './mistake.ts';
import { readValue } from './read-value.ts';
import { REWIND_ROUNDS, type Draft } from './schema.ts';
import { findName, foldKey, sortedRecord } from './spelling.ts';

type Fields = Draft['abilities'][string];
type Field = keyof Fields;

const COMMON: Fields = { cost: 0, reach: 0, cooldown: 0, level: 1 };

/** Each effect's own fields with their defaults. One that is `undefined` must be given. */
const FIELDS: Record<Ability['effect'], Fields> = {
  teleport: { ...COMMON, reach: undefined },
  damage: { amount: undefined, radius: 0, ...COMMON, reach: undefined },
  heal: { amount: undefined, ...COMMON },
  buff: { stat: undefined, amount: undefined, rounds: undefined, ...COMMON },
  split: COMMON,
  rewind: { rounds: 1, ...COMMON },
};

/** The scenario's own abilities, each in full. A change to a built-in one keeps what it does not mention. */
export function resolveAbilities(written: Draft['abilities']): Record<string, Ability> {
  const resolved = new Map<string, [string, Ability]>();
  for (const [typed, fields] of Object.entries(written)) {
    const path = ['abilities', typed];
    const builtIn = findName(typed, Object.keys(BUILT_IN_ABILITIES));
    const base = builtIn === undefined ? undefined : BUILT_IN_ABILITIES[builtIn];
    if (resolved.has(foldKey(typed))) throw new Mistake(path, `${quote(typed)} is given twice.`, { inKey: true });
    const effect = fields.effect ?? base?.effect;
    if (effect === undefined) {
      const hint = nearestHint(typed, Object.keys(BUILT_IN_ABILITIES));
      throw new Mistake(path, `A new ability needs an "effect": ${EFFECTS.join(', ')}.${hint}`, { inKey: true });
    }
    const ability = complete(effect, fields, effect === base?.effect ? base : {}, path);
    resolved.set(foldKey(typed), [builtIn ?? typed, ability]);
  }
  return sortedRecord(resolved.values());
}

function complete(effect: Ability['effect'], fields: Fields, base: Fields, path: KeyPath): Ability {
  const defaults: Fields = { effect, ...FIELDS[effect] };
  const ability = { ...defaults, ...base, ...fields };
  for (const field of Object.keys(ability) as Field[]) {
    if (!(field in defaults)) {
      throw new Mistake([...path, field], `A ${effect} ability has no "${field}".`, { inKey: true });
    }
    if (ability[field] === undefined) throw new Mistake([...path, field], `Missing: a ${effect} ability needs it.`);
  }
  if (effect === 'rewind') readValue(REWIND_ROUNDS, ability.rounds, [...path, 'rounds']);
  return ability as Ability;
}
