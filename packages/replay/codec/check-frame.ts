import { orderOfTurns } from '../../core/apply-round.ts';
import type { Change } from '../../core/changes.ts';
import { TEAM_COLUMNS, type Frame } from '../../core/frame.ts';
import { NO_TURN, type Round } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { NO_UNIT, slotOf } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import type { Streams } from './extras.ts';

/** Refuses a frame in which anything points outside the stage or the frame. */
export function checkFrame(streams: Streams, frame: Frame): void {
  if (frame.units.count > FORMAT_LIMITS.livingUnits || frame.nextId > FORMAT_LIMITS.unitId)
    throw damaged('it has too many units');
  checkUnits(streams, frame);
  for (const { unit } of [...frame.buffs, ...frame.cooldowns]) {
    if (slotOf(frame.units, unit) === NO_UNIT) throw damaged('a buff or a cooldown belongs to no unit');
  }
  if (frame.crystals.length > FORMAT_LIMITS.crystals) throw damaged('it has too many crystals');
}

/** For changes that are not yet applied: each pickup searches all the crystals, and each birth takes memory. */
export function checkChangeCounts(lists: readonly (readonly Change[])[], maxBirths: number): void {
  let born = 0;
  let added = 0;
  let taken = 0;
  for (const changes of lists) {
    for (const { type } of changes) {
      if (type === 'spawn') born++;
      else if (type === 'crystal') added++;
      else if (type === 'pickup') taken++;
    }
  }
  if (born > maxBirths) throw damaged('it has too many units');
  if (Math.max(added, taken) > FORMAT_LIMITS.crystals) throw damaged('it has too many crystals');
}

function checkUnits({ stage, validators }: Streams, frame: Frame): void {
  const { count, id, kind, strategy, team, x, y, hp, range, vision } = frame.units;
  for (let slot = 0; slot < count; slot++) {
    const inOrder = id[slot] > (slot > 0 ? id[slot - 1] : -1) && id[slot] < frame.nextId;
    const known = kind[slot] >= 0 && kind[slot] < stage.kinds.length && strategy[slot] < stage.strategies.length;
    const onMap = x[slot] < stage.width && y[slot] < stage.height;
    const sound = hp[slot] > 0 && range[slot] >= 0 && vision[slot] >= 0;
    if (!(inOrder && known && onMap && sound)) throw damaged('a unit has an impossible id, kind, place or stat');
    if (slot === 0 || team[slot] !== team[slot - 1]) validators.team(team[slot], 'team');
  }
}

/** `frame` stands after the round's opening. */
export function checkTargetsAreBorn(stage: Stage, frame: Frame, round: Round): void {
  let born = frame.units.count;
  for (const slot of orderOfTurns(stage, frame, round)) {
    if (round.turns.action[slot] === NO_TURN) continue;
    if (round.turns.target[slot] >= born) throw damaged('a unit aims at one that does not exist');
    born += round.details.get(slot)?.changes?.filter(({ type }) => type === 'spawn').length ?? 0;
  }
}

export function checkTeams({ teams }: Frame): void {
  for (const name of TEAM_COLUMNS) {
    const column = teams[name];
    for (let team = 0; team < column.length; team++) if (column[team] < 0) throw damaged('a team figure is negative');
  }
}
