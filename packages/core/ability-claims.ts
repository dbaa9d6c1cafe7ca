import type { Stage } from './stage.ts';

/** The abilities that a strategy declares and that its seat does not grant. */
export interface AbilityClaim {
  readonly strategy: string;
  /** Those that a user's strategy has all the same, because abilities are `declared`. */
  readonly brought: readonly string[];
  /** Those that some of its units lack, because abilities are `granted`. */
  readonly withheld: readonly string[];
}

/** One for each strategy that has any. A built-in hero is expected to bring its own, so only `usersStrategies` bring. */
export function abilityClaims(
  { strategies, kinds }: Pick<Stage, 'strategies' | 'kinds'>,
  usersStrategies: readonly { readonly name: string }[],
): AbilityClaim[] {
  return strategies.flatMap(({ name, abilities, declared = [] }, index) => {
    const seats = kinds.filter(({ strategy }) => strategy === index);
    // A strategy that only a fork gives has no seat of its own.
    const isGranted = (ability: string) => seats.length > 0 && seats.every((seat) => seat.abilities.includes(ability));
    const beyondSeat = (names: readonly string[]) => [...new Set(names)].filter((ability) => !isGranted(ability));
    const brought = usersStrategies.some((user) => user.name === name) ? beyondSeat(abilities) : [];
    const withheld = beyondSeat(declared);
    return brought.length + withheld.length > 0 ? { strategy: name, brought, withheld } : [];
  });
}
