// The numbers that format 1 gives to the parts of a turn. See "Turns" in docs/format.md and docs/format-coding.md.

export const NO_UNIT = -1;
export const MAX_UNITS = 1_000_000;

export const NO_TURN = 0;
export const MOVE = 2;
export const ATTACK = 3;
export const ACTION_COUNT = 6;

export const DONE = 0;
export const LETHAL = 1;
export const BLOCKED = 2;
export const RESULT_COUNT = 9;

export const WHY_IN_RANGE = 1;
export const WHY_APPROACH = 2;
export const WHY_SIDESTEP = 3;
export const FIXED_WHY_COUNT = 6;

// A turn's first symbol is 8 × the source of its target + its form. These are the sources.

/** The target of its last turn, which may be none. */
export const KEPT = 0;
/** The nearest of its neighbours' targets. */
export const GUESSED = 1;
/** Two more symbols give the target's cell. */
export const LOCATED = 2;
/** The range coder gives the target's slot. */
export const NUMBERED = 3;

// These are the forms. The first six are what a pawn does, and need little or nothing more.

export const APPROACHED = 0;
/** An approach in another direction than the places at the start of the round suggest. */
export const VEERED = 1;
export const SIDESTEPPED = 2;
export const WAS_STUCK = 3;
export const ATTACKED = 4;
export const KILLED = 5;
/** The range coder gives every column. */
export const IRREGULAR = 6;
export const ABSENT = 7;

// A mood sums up a unit's last turn, as far as it helps to predict the next.

export const FRESH = 0;
const MOVING = 1;
const MOVING_AFTER_A_BLOCK = 2;
export const BLOCKED_ONCE = 3;
const BLOCKED_TWICE = 4;
const STUCK = 5;
const FIGHTING = 6;
const UNUSUAL = 7;

function moodAfter(mood: i32, source: i32, form: i32): i32 {
  // With the default patience, a pawn keeps count of one block and looks for a target again after two.
  const wasBlocked = source === KEPT && (mood === BLOCKED_ONCE || mood === MOVING_AFTER_A_BLOCK);
  if (form <= VEERED) return wasBlocked ? MOVING_AFTER_A_BLOCK : MOVING;
  if (form === SIDESTEPPED) return wasBlocked ? BLOCKED_TWICE : BLOCKED_ONCE;
  if (form === WAS_STUCK) return STUCK;
  return form <= KILLED ? FIGHTING : UNUSUAL;
}

/** By 32 × the mood before + the turn's first symbol. */
export const NEXT_MOODS = changetype<StaticArray<u8>>(memory.data(8 * 32));
for (let at = 0; at < 8 * 32; at++) NEXT_MOODS[at] = u8(moodAfter(at >> 5, (at >> 3) & 3, at & 7));
