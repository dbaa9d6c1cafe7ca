import { mix } from './arithmetic.ts';

const STATS = ['hp', 'maxHp', 'atk', 'def', 'range', 'speed', 'vision', 'energy'];
const WHOLE_FIELDS = 'id team x y hp maxHp atk def speed energy crystals kills lived'.split(' ');

function halves(real: number): number[] {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(real);
  return [bytes.readUInt32BE(0), bytes.readUInt32BE(4)];
}

function wordsOf(stage, { units, teams, spawners, crystals, buffs, cooldowns }): number[] {
  return [
    [units.length, crystals.length, buffs.length, cooldowns.length],
    ...WHOLE_FIELDS.map((name) => units.map((unit) => unit[name])),
    ...['range', 'vision'].flatMap((name) => units.map((unit) => halves(unit[name]))),
    ...['alive', 'kills', 'deaths', 'topKills'].map((name) => stage.teams.map(({ team }) => teams[name][team])),
    spawners.active,
    spawners.made,
    ...crystals.map(({ at, stat }) => [...at, STATS.indexOf(stat)]),
    ...buffs.map(({ unit, stat, rounds, amount }) => [unit, STATS.indexOf(stat), rounds, ...halves(amount)]),
    ...cooldowns.map(({ unit, rounds }) => [unit, rounds]),
  ].flat();
}

export function stateHash(stage, frame): string {
  let [high, low] = [1, 2];
  for (const word of wordsOf(stage, frame)) {
    high = Math.imul(high ^ word, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul((low + word) | 0, 0x85ebca77);
    low ^= low >>> 13;
  }
  return [high, low].map((lane) => (mix(lane) >>> 0).toString(16).padStart(8, '0')).join('');
}
