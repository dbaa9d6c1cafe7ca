import { ATTACK, type Transition } from '../core/round.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';

/** The round without what cannot bear on one unit's events, which in an army is nearly all of it. */
export function narrowedTo({ before, round }: Transition, unit: number): Pick<Transition, 'before' | 'round'> {
  const { turns, details } = round;
  if (round.number === 0) {
    const own = round.opening.filter(({ type }) => type === 'spawn').slice(unit, unit + 1);
    return { before: { ...before, nextId: unit }, round: { ...round, opening: own, closing: [] } };
  }
  const own = slotOf(before.units, unit);
  if (own === NO_UNIT || details.has(own)) return { before, round };
  const action = new Uint8Array(turns.count);
  for (let slot = 0; slot < turns.count; slot++) {
    const target = turns.target[slot];
    const isHit = turns.action[slot] === ATTACK && (target === own || target === turns.target[own]);
    if (isHit || slot === own) action[slot] = turns.action[slot];
  }
  for (const slot of details.keys()) action[slot] = turns.action[slot];
  return { before, round: { ...round, turns: { ...turns, action } } };
}
