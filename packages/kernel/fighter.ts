import { fighters, id, isScripted, lastTurn, range, rankOfTeam, strategy, team, vision } from './columns.ts';
import { NO_TURN, NO_UNIT } from './core.ts';

const WHOLE_MAP_SQUARED = 2.0 * 4096 * 4096;

/**
 * All that a turn needs of its own unit but place and hp, in 32 bytes. Turns come in random order, so in a large army
 * each column that they touched would be a miss of the processor's cache.
 */
@unmanaged
export class Fighter {
  // Copies from the frame, which `brief` keeps current.
  id: i32 = 0;
  rangeSquared: i32 = 0;
  visionSquared: i32 = 0;
  rank: u16 = 0;
  isScripted: bool = false;

  /** It has entered a forest, and owes a turn. */
  isResting: bool = false;
  /** A pawn's target, and how often it has been blocked since it took that. */
  quarry: i32 = 0;
  blocked: i32 = 0;

  // The turn that the rules have decided for it in this round, if any.
  target: i32 = 0;
  action: u8 = 0;
  result: u8 = 0;
  why: u8 = 0;
  direction: u8 = 0;

  /** Running the action may still turn its result into a kill or a failure. */
  intend(action: i32, result: i32, why: i32, direction: i32, target: i32): void {
    this.action = action as u8;
    this.result = result as u8;
    this.why = why as u8;
    this.direction = direction as u8;
    this.target = target;
  }
}

export function fighterAt(slot: i32): Fighter {
  return changetype<Fighter>(changetype<usize>(fighters) + slot * offsetof<Fighter>());
}

/** Distances between cells have whole squares, so rounding down changes no comparison. */
export function squareOf(distance: f64): i32 {
  return min(distance * distance, WHOLE_MAP_SQUARED) as i32;
}

/** To be called whenever the engine has changed a unit. */
export function brief(slot: i32): void {
  const fighter = fighterAt(slot);
  fighter.id = id[slot];
  fighter.rangeSquared = squareOf(range[slot]);
  fighter.visionSquared = squareOf(vision[slot]);
  fighter.rank = rankOfTeam[team[slot]];
  fighter.isScripted = isScripted[strategy[slot]] !== 0;
}

export function enlist(slot: i32): void {
  const fighter = fighterAt(slot);
  fighter.isResting = false;
  fighter.quarry = NO_UNIT;
  fighter.action = NO_TURN as u8;
  lastTurn[slot] = 0;
  brief(slot);
}

/** For a unit that is given another strategy. */
export function forgetPast(slot: i32): void {
  fighterAt(slot).quarry = NO_UNIT;
  lastTurn[slot] = 0;
}

export function timesBlocked(slot: i32): i32 {
  return fighterAt(slot).blocked;
}
