// A turn's symbol is 8 × where its target comes from + its form.

/** The same as on its last turn, which may be none. */
export const KEPT = 0;
/** The best of its neighbours' targets. */
export const GUESSED = 1;
/** Two more symbols give its cell. */
export const LOCATED = 2;
/** The range coder gives its slot. */
export const NUMBERED = 3;

/** The first six forms are what a pawn's rules give, and need little or nothing more. */
export const APPROACHED = 0;
/** An approach in another direction than the round's first positions suggest. */
export const VEERED = 1;
export const SIDESTEPPED = 2;
export const WAS_STUCK = 3;
export const ATTACKED = 4;
export const KILLED = 5;
/** The range coder gives every column. */
export const IRREGULAR = 6;
export const ABSENT = 7;

/** A mood sums up a unit's last turn, as far as it foretells the next. */
export const FRESH = 0;
const MOVING = 1;
const MOVING_AFTER_A_BLOCK = 2;
export const BLOCKED_ONCE = 3;
const BLOCKED_TWICE = 4;
const STUCK = 5;
const FIGHTING = 6;
const UNUSUAL = 7;

function moodAfter(mood: number, source: number, form: number): number {
  // With the default patience, a pawn keeps count of one block and looks for a target again after two.
  const wasBlocked = source === KEPT && (mood === BLOCKED_ONCE || mood === MOVING_AFTER_A_BLOCK);
  if (form <= VEERED) return wasBlocked ? MOVING_AFTER_A_BLOCK : MOVING;
  if (form === SIDESTEPPED) return wasBlocked ? BLOCKED_TWICE : BLOCKED_ONCE;
  if (form === WAS_STUCK) return STUCK;
  return form <= KILLED ? FIGHTING : UNUSUAL;
}

/** By 32 × the mood before + the turn's symbol. */
export const NEXT_MOODS = Uint8Array.from({ length: 8 * 32 }, (_, at) => moodAfter(at >> 5, (at >> 3) & 3, at & 7));

/** The contexts of the symbol stream: where each family starts. */
export const TURN = 0;
export const OFFSET = TURN + 64;
export const VEER = OFFSET + 8;
export const LATE_FAILURE = VEER + 9;
export const SYMBOL_CONTEXTS = LATE_FAILURE + 5;

/** An offset within this is the symbol `offset + MAX_OFFSET`. */
export const MAX_OFFSET = 31;
/** The range coder gives the offset. */
export const FAR_OFFSET = 63;
