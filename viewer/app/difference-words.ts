import type { Buff, Cooldown, Crystal } from '../../packages/core/frame.ts';
import type { Cell } from '../../packages/core/grid.ts';
import { STAT_NAMES } from '../../packages/core/stats.ts';
import type { Difference } from '../../packages/tools/first-difference.ts';
import { describeEvent } from '../../packages/words/events.ts';
import { cellText, type Voice } from '../../packages/words/voice.ts';
import { defineStrings } from '../ui/strings.ts';

const text = defineStrings({
  en: {
    goesOn: (side: string) => `only ${side} plays this round`,
    onlyIn: (side: string) => `is on the board only in ${side}`,
    values: (field: string, a: string, b: string) => `${field}: ${a} in A, ${b} in B`,
    none: 'none',
    noTurn: 'It had no turn.',
    crystal: (stat: string, cell: string) => `${stat} at ${cell}`,
    timer: (ability: string, rounds: number) => `${ability} for ${rounds} more ${rounds === 1 ? 'round' : 'rounds'}`,
    fields: {
      at: 'cell',
      team: 'team',
      kills: 'kills',
      deaths: 'deaths',
      alive: 'units alive',
      topKills: 'most kills by one unit',
      made: 'units spawned',
      order: 'place in the order of turns',
      why: 'reason given',
      lived: 'rounds survived',
      crystals: 'crystals',
      buffs: 'buff',
      cooldowns: 'cooldown',
    } as Record<string, string>,
  },
  zh: {
    goesOn: (side) => `只有 ${side} 进行了这一回合`,
    onlyIn: (side) => `只在 ${side} 的棋盘上`,
    values: (field, a, b) => `${field}：A 中是 ${a}，B 中是 ${b}`,
    none: '无',
    noTurn: '它没有行动。',
    crystal: (stat, cell) => `${cell} 处的${stat}`,
    timer: (ability, rounds) => `${ability}（还剩 ${rounds} 回合）`,
    fields: {
      at: '位置',
      team: '队伍',
      kills: '击杀',
      deaths: '阵亡',
      alive: '存活单位',
      topKills: '单个单位的最多击杀',
      made: '已生成的单位',
      order: '行动顺序',
      why: '给出的理由',
      lived: '存活回合',
      crystals: '水晶',
      buffs: '增益',
      cooldowns: '冷却',
    },
  },
});

/** What differs between two replays, in one line. */
export function describeDifference(voice: Voice, difference: Difference): string {
  const { unit, spawner, team, field, a, b, turns } = difference;
  if (difference.in === 'length') return text().goesOn(a ? 'A' : 'B');
  if (turns) {
    const [inA, inB] = [turns.a, turns.b].map((turn) => (turn ? describeEvent(voice, turn) : text().noTurn));
    if (inA !== inB) return `A: ${inA} B: ${inB}`;
  }
  const owner = [
    unit !== undefined && voice.unit(unit),
    spawner !== undefined && voice.spawner(spawner),
    team !== undefined && voice.team(team),
  ].find(Boolean);
  if (typeof a === 'boolean') return `${owner} ${text().onlyIn(a ? 'A' : 'B')}`;
  const stat = STAT_NAMES.find((name) => name === field);
  const name = stat ? voice.say(`stat.${stat}`) : (text().fields[field] ?? field);
  const values = text().values(name, valueText(voice, field, a), valueText(voice, field, b));
  return owner ? `${owner} · ${values}` : values;
}

function valueText(voice: Voice, field: string, value: unknown): string {
  if (value === null) return field === 'vision' ? '∞' : text().none;
  if (Array.isArray(value)) return cellText(value as unknown as Cell);
  if (typeof value !== 'object') return typeof value === 'string' ? `“${value}”` : JSON.stringify(value);
  const entry = value as Crystal | Buff | Cooldown;
  if ('at' in entry) return text().crystal(voice.say(`stat.${entry.stat}`), cellText(entry.at));
  return text().timer('amount' in entry ? `${entry.ability} +${entry.amount}` : entry.ability, entry.rounds);
}
