import type { Frame } from '../core/frame.ts';
import type { Stage } from '../core/stage.ts';
import type { Transition } from '../core/round.ts';

/** The id in `7` or `#7`, in full-width characters too. */
export function typedId(text: string): number | undefined {
  const [, digits] = /^#?(\d{1,10})$/.exec(text.normalize('NFKC').trim()) ?? [];
  return digits === undefined ? undefined : Number(digits);
}

/** Picks a frame's units by their icon, or by part of their name or strategy. Undefined if no unit can ever fit. */
function unitPicker(stage: Stage, text: string): ((frame: Frame) => number[]) | undefined {
  const fits = (name = '') => name.toLowerCase().includes(text.toLowerCase());
  const kinds = stage.kinds.map(({ name, icon }) => fits(name) || icon === text);
  const strategies = stage.strategies.map(({ name }) => fits(name));
  if (!kinds.includes(true) && !strategies.includes(true)) return undefined;
  return ({ units }) =>
    Array.from(units.id.subarray(0, units.count)).filter(
      (_, slot) => kinds[units.kind[slot]] || strategies[units.strategy[slot]],
    );
}

/** The ids that a user means by `7`, `#7`, an icon, or part of a name or a strategy, among the units of `frame`. */
export function findUnits(stage: Stage, frame: Frame, text: string): number[] {
  const id = typedId(text);
  return id === undefined ? (unitPicker(stage, text.trim())?.(frame) ?? []) : [id];
}

/** The same for the first of `rounds` that has such a unit. */
export async function findUnitsInRounds(stage: Stage, rounds: AsyncIterable<Transition>, text: string) {
  const unitsOf = unitPicker(stage, text.trim());
  if (!unitsOf) return [];
  for await (const { after } of rounds) {
    const found = unitsOf(after);
    if (found.length > 0) return found;
  }
  return [];
}
