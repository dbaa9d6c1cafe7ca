import type { Ability } from '../core/ability.ts';
import { BUILT_IN_ABILITIES } from './abilities.ts';
import type { Scenario } from './scenario.ts';

/** The built-in abilities, with the scenario's own over them. */
export function abilitiesOf({ abilities }: Pick<Scenario, 'abilities'>): Readonly<Record<string, Ability>> {
  return { ...BUILT_IN_ABILITIES, ...abilities };
}
