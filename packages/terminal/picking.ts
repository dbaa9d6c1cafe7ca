import type { Cell } from '../core/grid.ts';
import { NO_UNIT, slotOf, type Units } from '../core/units.ts';
import { cheapestSlot } from './camera.ts';

/** A step to the side counts as this many ahead. */
const SIDEWAYS_COST = 3;

const idAt = (units: Units, slot: number) => (slot === NO_UNIT ? undefined : units.id[slot]);

export function nearestUnit(units: Units, [centreX, centreY]: Cell): number | undefined {
  return idAt(
    units,
    cheapestSlot(units, (x, y) => Math.hypot(x - centreX, y - centreY)),
  );
}

/** The living unit with the next id, going round at the ends. */
export function nextUnit(units: Units, unit: number, direction: 1 | -1): number | undefined {
  const ids = units.id.subarray(0, units.count);
  return direction === 1 ? (ids.find((id) => id > unit) ?? ids.at(0)) : (ids.findLast((id) => id < unit) ?? ids.at(-1));
}

/** The nearest unit on one side of `unit`. */
export function unitBeside(units: Units, unit: number, dx: number, dy: number): number | undefined {
  const from = slotOf(units, unit);
  const costOf = (x: number, y: number) => {
    const [offsetX, offsetY] = [x - units.x[from], y - units.y[from]];
    const ahead = offsetX * dx + offsetY * dy;
    return ahead > 0 ? ahead + SIDEWAYS_COST * Math.abs(offsetX * dy + offsetY * dx) : Infinity;
  };
  return idAt(units, cheapestSlot(units, costOf));
}
