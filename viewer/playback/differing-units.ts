import type { Frame } from '../../packages/core/frame.ts';
import { NO_TURN, whyOf } from '../../packages/core/round.ts';
import { NO_UNIT, slotOf, UNIT_COLUMNS } from '../../packages/core/units.ts';
import type { RoundView } from './round-view.ts';

// Those two index each replay's own stage, so they can differ where the units do not.
const COMPARED_COLUMNS = UNIT_COLUMNS.filter((column) => column !== 'kind' && column !== 'strategy');

/** The ids of the units in `own` that took another turn in `other`, or ended the round otherwise, or are not there. */
export function differingUnits(own: RoundView, other: RoundView): Int32Array {
  const ids = new Set(unitsInOtherState(own.after, other.after));
  if (own.round.number === other.round.number) for (const id of unitsWithOtherTurn(own, other)) ids.add(id);
  return Int32Array.from(ids);
}

function unitsInOtherState({ units: own }: Frame, { units: other }: Frame): Int32Array {
  const ids = own.id.subarray(0, own.count);
  const twins = ids.map((id) => slotOf(other, id));
  for (const column of COMPARED_COLUMNS) {
    const [mine, theirs] = [own[column], other[column]];
    for (let slot = 0; slot < own.count; slot++) {
      if (twins[slot] !== NO_UNIT && mine[slot] !== theirs[twins[slot]]) twins[slot] = NO_UNIT;
    }
  }
  return ids.filter((_, slot) => twins[slot] === NO_UNIT);
}

function unitsWithOtherTurn(own: RoundView, other: RoundView): Int32Array {
  const [mine, theirs] = [own.round.turns, other.round.turns];
  return own.before.units.id.subarray(0, mine.count).filter((id, slot) => {
    const twin = slotOf(other.before.units, id);
    if (twin === NO_UNIT || mine.action[slot] !== theirs.action[twin]) return true;
    if (mine.action[slot] === NO_TURN) return false;
    return (
      mine.result[slot] !== theirs.result[twin] ||
      targetOf(own, slot) !== targetOf(other, twin) ||
      whyOf(own.round, slot) !== whyOf(other.round, twin)
    );
  });
}

/** The newborn take the slots, and the ids, that follow those of the frame before. */
function targetOf({ before: { units, nextId }, round }: RoundView, slot: number): number {
  const target = round.turns.target[slot];
  if (target === NO_UNIT) return NO_UNIT;
  return target < units.count ? units.id[target] : nextId + target - units.count;
}
