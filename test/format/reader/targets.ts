import { need } from './arithmetic.ts';

const distance = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

/** `null` stands for no unit. `hints` are `latest`, `earlier` and `lead`. */
export function readTarget({ decoder, contexts, symbol }, { units, at }, source, unit, aim, hints) {
  need(source <= 3, 'a target has an unknown source');
  if (source === 0) return aim;
  if (source === 3) return units[decoder.number(contexts.of('slots')) - 1] ?? null;

  const [guess = null] = hints
    .filter((other) => other !== null && other !== aim && other.team !== unit.team)
    .sort((a, b) => distance(unit, a) - distance(unit, b));
  if (source === 1) return guess;

  const landmark = aim ?? guess;
  const reach = landmark === null ? 0 : distance(unit, landmark);
  const base = reach < 32 ? unit : landmark;
  const offset = (axis) => {
    const coded = symbol(64 + axis + (reach < 8 ? 0 : reach < 32 ? 2 : reach < 512 ? 4 : 6));
    return coded < 63 ? coded - 31 : decoder.signed(contexts.of('farOffsets').of(axis));
  };
  return at(base.x + offset(0), base.y + offset(1));
}
