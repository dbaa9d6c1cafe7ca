import type { Frame } from '../core/frame.ts';
import { STEP_X, STEP_Y, type Cell } from '../core/grid.ts';
import { FIRST_FAILURE, MOVE, type Transition } from '../core/round.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';

export function cellIn({ units }: Frame, unit: number): Cell | undefined {
  const slot = slotOf(units, unit);
  return slot === NO_UNIT ? undefined : [units.x[slot], units.y[slot]];
}

/** Where the units of one round ended it, including those that are no longer in its last frame. */
export class RoundPlaces {
  /** By id, the cell where a unit was born or where it last teleported to. */
  readonly #arrivals = new Map<number, Cell>();
  /** The units that split or that a fork removed, which is no death. */
  readonly #leavers = new Set<number>();

  constructor(readonly transition: Transition) {
    const { before, round } = transition;
    let nextId = before.nextId;
    for (const changes of [round.opening, ...[...round.details.values()].map((detail) => detail.changes ?? [])]) {
      for (const change of changes) {
        if (change.type === 'spawn') this.#arrivals.set(nextId++, change.at);
        else if (change.type === 'teleport') this.#arrivals.set(change.unit, change.to);
        else if (change.type === 'remove' || change.type === 'split') this.#leavers.add(change.unit);
        // Details come in any order, so a split says which ids its two spawns take.
        if (change.type === 'split') nextId = change.children[0];
      }
    }
  }

  /** Where a unit stands at the end of the round, or where it left the board. */
  lastCell(unit: number): Cell | undefined {
    const { before, round, after } = this.transition;
    const standing = cellIn(after, unit);
    if (standing) return standing;
    const cell = this.#arrivals.get(unit) ?? cellIn(before, unit);
    const slot = slotOf(before.units, unit);
    const { action, result, direction } = round.turns;
    const hasStepped = slot !== NO_UNIT && action[slot] === MOVE && result[slot] < FIRST_FAILURE;
    return cell && hasStepped ? [cell[0] + STEP_X[direction[slot]], cell[1] + STEP_Y[direction[slot]]] : cell;
  }

  /** Where units were killed. A round that ends in a rewind has no deaths, as it undoes them. */
  deathCells(): Cell[] {
    const { before, round, after } = this.transition;
    if (round.rewind) return [];
    const cells: Cell[] = [];
    // Both frames are in the order of ids.
    for (let slot = 0, survivor = 0; slot < before.units.count + after.nextId - before.nextId; slot++) {
      const unit = idOfSlot(before, slot);
      if (survivor < after.units.count && after.units.id[survivor] === unit) survivor++;
      else if (!this.#leavers.has(unit)) cells.push(this.lastCell(unit)!);
    }
    return cells;
  }
}

/** The id for a slot of the round that starts from `before`. Its newborn follow the older units, by id. */
export function idOfSlot({ units, nextId }: Frame, slot: number): number {
  return slot < units.count ? units.id[slot] : nextId + slot - units.count;
}
