import { TEAM_COLUMNS, type Frame } from './frame.ts';
import { mix } from './shuffle.ts';
import type { Stage } from './stage.ts';
import { STAT_NAMES, withEveryStat } from './stats.ts';

/** Kind and strategy are left out, so that renaming one does not change the hash. */
const [WHOLE_COLUMNS, REAL_COLUMNS] = withEveryStat(
  ['id', 'team', 'x', 'y', 'hp', 'maxHp', 'atk', 'def', 'speed', 'energy', 'crystals', 'kills', 'lived'],
  ['range', 'vision'],
);

/** `flip` is 1 to take each pair of words in reverse. */
function stir(lanes: Int32Array, words: Int32Array, flip: number): void {
  let high = lanes[0];
  let low = lanes[1];
  for (let index = 0; index < words.length; index++) {
    const word = words[index ^ flip];
    high = Math.imul(high ^ word, 0x9e3779b1);
    // The lanes are stored in the loop, as Node would throw its compiled loop away on meeting new code after it.
    lanes[0] = high ^= high >>> 15;
    low = Math.imul((low + word) | 0, 0x85ebca77);
    lanes[1] = low ^= low >>> 13;
  }
}

/** The hash takes a real's high word first. This is 1 where memory holds the low one first. */
const REAL_FLIP = Number(new Int32Array(Float64Array.of(1).buffer)[0] === 0);

/** Two multiply-and-shift lanes over 32-bit words. It tells states apart; it is no defence against forgery. */
class Hasher {
  private readonly lanes = Int32Array.of(1, 2);

  words(words: ArrayLike<number>): void {
    // One type of array, so that the loop is compiled once.
    stir(this.lanes, words instanceof Int32Array ? words : new Int32Array(words), 0);
  }

  reals(values: Float64Array): void {
    stir(this.lanes, new Int32Array(values.buffer, values.byteOffset, 2 * values.length), REAL_FLIP);
  }

  digest(): string {
    return Array.from(this.lanes, (lane) => (mix(lane) >>> 0).toString(16).padStart(8, '0')).join('');
  }
}

/** Sixteen hex digits for the world in a frame: no names, round number, seed, memory or traces. */
export function hashFrame(stage: Stage, frame: Frame): string {
  const { units, teams, spawners, crystals, buffs, cooldowns } = frame;
  const hasher = new Hasher();
  hasher.words([units.count, crystals.length, buffs.length, cooldowns.length]);
  for (const column of WHOLE_COLUMNS) hasher.words(units[column].subarray(0, units.count));
  for (const column of REAL_COLUMNS) hasher.reals(units[column].subarray(0, units.count));
  for (const column of TEAM_COLUMNS) hasher.words(stage.teams.map(({ team }) => teams[column][team]));
  hasher.words(spawners.active);
  hasher.words(spawners.made);
  for (const { at, stat } of crystals) hasher.words([...at, STAT_NAMES.indexOf(stat)]);
  for (const { unit, stat, amount, rounds } of buffs) {
    hasher.words([unit, STAT_NAMES.indexOf(stat), rounds]);
    hasher.reals(Float64Array.of(amount));
  }
  for (const { unit, rounds } of cooldowns) hasher.words([unit, rounds]);
  return hasher.digest();
}
