import { mix } from './draws.ts';
import { TEAM_COLUMNS, type Frame } from './frame.ts';
import type { Stage } from './stage.ts';
import { STAT_NAMES } from './stats.ts';

/** Kind and strategy are left out: they only point at names. */
const WHOLE_COLUMNS = [
  'id',
  'team',
  'x',
  'y',
  'hp',
  'maxHp',
  'atk',
  'def',
  'speed',
  'energy',
  'crystals',
  'kills',
  'lived',
] as const;
const REAL_COLUMNS = ['range', 'vision'] as const;

const realBits = new DataView(new ArrayBuffer(8));

/** Two multiply-and-shift lanes over 32-bit words. It tells states apart; it is no defence against forgery. */
class Hasher {
  private high = 1;
  private low = 2;

  word(word: number): void {
    const high = Math.imul(this.high ^ word, 0x9e3779b1);
    const low = Math.imul((this.low + word) | 0, 0x85ebca77);
    this.high = high ^ (high >>> 15);
    this.low = low ^ (low >>> 13);
  }

  words(words: ArrayLike<number>, count = words.length): void {
    for (let index = 0; index < count; index++) this.word(words[index]);
  }

  real(value: number): void {
    realBits.setFloat64(0, value);
    this.word(realBits.getInt32(0));
    this.word(realBits.getInt32(4));
  }

  digest(): string {
    return [this.high, this.low].map((lane) => (mix(lane) >>> 0).toString(16).padStart(8, '0')).join('');
  }
}

/** Sixteen hex digits for the world in a frame: no names, round number, seed, memory or traces. */
export function hashFrame(stage: Stage, frame: Frame): string {
  const { units, teams, spawners, crystals, buffs, cooldowns } = frame;
  const hasher = new Hasher();
  hasher.words([units.count, crystals.length, buffs.length, cooldowns.length]);
  for (const column of WHOLE_COLUMNS) hasher.words(units[column], units.count);
  for (const column of REAL_COLUMNS) {
    for (let slot = 0; slot < units.count; slot++) hasher.real(units[column][slot]);
  }
  for (const column of TEAM_COLUMNS) for (const { team } of stage.teams) hasher.word(teams[column][team]);
  hasher.words(spawners.active);
  hasher.words(spawners.made);
  for (const { at, stat } of crystals) hasher.words([...at, STAT_NAMES.indexOf(stat)]);
  for (const { unit, stat, amount, rounds } of buffs) {
    hasher.words([unit, STAT_NAMES.indexOf(stat), rounds]);
    hasher.real(amount);
  }
  for (const { unit, rounds } of cooldowns) hasher.words([unit, rounds]);
  return hasher.digest();
}
