// What the editor offers after a dot. The calls, their arguments and their English help come from the engine's tables.
import type { UnitState } from '../../packages/core/figures.ts';
import type { Dice, Team, TeamCalls, TeamView, Tracer, ViewCalls } from '../../packages/engine/strategy.ts';
import { TEAM_CALLS } from '../../packages/engine/team-calls.ts';
import { SHARED_CALLS, VIEW_CALLS, type ViewCall } from '../../packages/engine/view-calls.ts';
import type { Language } from '../ui/preferences.ts';

export interface Member extends Record<Language, string> {
  readonly name: string;
  /** Absent for a field. */
  readonly args?: readonly string[];
}

type Described<Names extends string> = Record<Names, readonly [en: string, zh: string, ...args: string[]]>;

const VIEW_CALLS_IN_CHINESE: Record<keyof ViewCalls, string> = {
  terrainAt: '某一格的地形。地图之外算作山。',
  damage: '攻击力 atk 对防御力 def 造成的伤害。',
  fuel: '本回合队伍剩余的燃料。沙箱之外不受限制。',
  nearestEnemy: '视野内最近的敌人，距离相同时取编号最小的。',
  enemies: '视野内的敌人，由近到远，也可以只取最近的几个。',
  allies: '视野内的队友，由近到远，也可以只取最近的几个。',
  unit: '此编号的单位，除非它已阵亡或不在视野内。',
  unitAt: '这一格上的单位，如果看得到的话。',
  crystals: '视野内的水晶，由近到远，各带有它提升的属性。',
  springs: '地图上所有的泉水，由近到远。',
  spawners: '视野内尚未耗尽的生成器，由近到远，各带有所属队伍。',
  isFree: '就本单位所见，某一格能否站人。',
  neighbours: '与某一格相邻的可通行格子，不论是否被占。默认从本单位算起。',
  distance: '从本单位或另一格到某一格的直线距离。',
  inRange: '某一格是否在本单位的射程内。',
  inSight: '某一格是否在本单位的视野内。',
  pathTo: '通往目标的代价最小的路径，如果找得到的话。',
  searchPath: '与 pathTo 相同的搜索，并给出结果：found、no-way 或 limit。',
  abilities: '本单位的技能，各带有数值以及是否就绪。',
  ability: '本单位的同名技能，如果有的话。',
  buffs: '本单位的增益，它们已计入属性。',
};

const TEAM_CALLS_IN_CHINESE: Record<keyof TeamCalls, string> = {
  ...VIEW_CALLS_IN_CHINESE,
  units: '此计划指挥的单位，按编号排列。',
  enemies: '其中任一单位看到的敌人，按编号排列。',
  allies: '其中任一单位看到的、使用其他策略的队友，按编号排列。',
  crystals: '其中任一单位看到的水晶，先出现的在前，各带有它提升的属性。',
  springs: '地图上所有的泉水，逐行排列。',
  spawners: '其中任一单位看到的、尚未耗尽的生成器，各带有所属队伍。',
  isFree: '就全队所见，某一格能否站人。',
  inSight: '是否有单位看得到某一格。',
  neighbours: '与某一格相邻的可通行格子，不论是否被占。',
  distance: '两格之间的直线距离。',
  pathTo: '从任意一格通往目标的代价最小的路径，如果找得到的话。',
};

const TEAM_FIELDS: Described<Exclude<keyof Team, keyof TeamCalls>> = {
  round: ['The number of this round.', '本回合的序号。'],
  rules: ['The size of the map, and how turns and moves work.', '地图的大小，以及行动和移动的规则。'],
  params: ['The parameters, as the scenario has set them.', '场景所设定的参数。'],
  teamMemory: ['Data that the team shares, in a defineTeamStrategy.', 'defineTeamStrategy 中全队共享的数据。'],
  dice: ['Seeded chance: the same seed gives the same draws.', '由种子决定的随机数：种子相同，结果就相同。'],
  trace: ['Records the decision for the inspector and the board.', '把决策记录下来，供检视面板和棋盘显示。'],
};

const VIEW_FIELDS: Described<Exclude<keyof TeamView, keyof ViewCalls>> = {
  self: ['This unit, with its cell and its stats.', '本单位，包括位置和属性。'],
  memory: ["This unit's own data, kept from turn to turn.", '本单位自己的数据，在各次行动之间保留。'],
  last: ["What came of this unit's previous decision.", '本单位上一次决策的结果。'],
  rewound: ['Set on the first decision after its own rewind.', '在自己回溯之后的第一次决策中才有值。'],
  ...TEAM_FIELDS,
};

const TRACE: Described<keyof Tracer> = {
  candidate: ['An option that was weighed.', '权衡过的一个选项。', '{ label, at, unit, score, terms, chosen }'],
  path: ['Draws a path on the board.', '在棋盘上画一条路径。', 'cells', 'label?'],
  mark: [
    'Marks a cell. Marks with values make a heat map.',
    '标记一格。带数值的标记会组成热力图。',
    'at',
    '{ label, value }?',
  ],
  value: ['Shows a named value in the inspector.', '在检视面板中显示一个命名的值。', 'name', 'value'],
  note: ['Shows a sentence among the reasons.', '在理由中显示一句话。', 'text'],
  log: ['The same as console.log.', '与 console.log 相同。', 'text'],
};

const DICE: Described<keyof Dice> = {
  random: ['A number from 0 up to 1.', '0 到 1 之间的数。', ''],
  below: ['A whole number from 0 up to the bound.', '从 0 起、小于上限的整数。', 'bound'],
  chance: ['True with this probability.', '以此概率为真。', 'probability'],
  pick: ['One of the items.', '随机取其中一项。', 'items'],
};

const UNIT: Described<keyof UnitState> = {
  x: ['Its column, from 0 at the left.', '所在的列，最左为 0。'],
  y: ['Its row, from 0 at the top.', '所在的行，最上为 0。'],
  hp: ['Its hit points.', '生命值。'],
  maxHp: ['The most hit points that it can have.', '生命值上限。'],
  atk: ['The strength of its attack.', '攻击力。'],
  def: ['Its defence.', '防御力。'],
  range: ['How far it can attack.', '攻击距离。'],
  speed: ['Faster units take their turns first.', '速度快的单位先行动。'],
  vision: ['How far it sees.', '视野范围。'],
  energy: ['Pays for abilities.', '用于支付技能。'],
  id: ['Its number, which no other unit has.', '独一无二的编号。'],
  team: ['The number of its team.', '所属队伍的编号。'],
  name: ['Its name, if it has one.', '名字，如果有的话。'],
  icon: ['What the board shows for it.', '棋盘上显示的图标。'],
  strategy: ['The name of its strategy.', '所用策略的名称。'],
  crystals: ['How many crystals it has taken.', '拾取过的水晶数。'],
  kills: ['How many units it has killed.', '击杀数。'],
  lived: ['The whole rounds that it has survived.', '已存活的完整回合数。'],
};

export const ACTIONS = membersOf({
  move: ["{ type: 'move', to: cell } takes one step.", "{ type: 'move', to: cell } 走一步。"],
  attack: ["{ type: 'attack', target: unit } strikes in range.", "{ type: 'attack', target: unit } 攻击射程内的单位。"],
  ability: ["{ type: 'ability', name, at or target } uses one.", "{ type: 'ability', name, at 或 target } 使用技能。"],
  idle: ["{ type: 'idle' } does nothing.", "{ type: 'idle' } 什么也不做。"],
});

function membersOf(described: Described<string>): Member[] {
  return Object.entries(described).map(([name, [en, zh, ...args]]) => ({
    name,
    en,
    zh,
    args: args.length > 0 ? args.filter(Boolean) : undefined,
  }));
}

function callsOf(table: Record<string, Pick<ViewCall, 'help' | 'args'>>, chinese: Record<string, string>): Member[] {
  return Object.entries(table).map(([name, { help, args }]) => ({
    name,
    en: help,
    zh: chinese[name],
    args: Object.entries(args).map(([arg, type]) => (type.endsWith('?') ? `${arg}?` : arg)),
  }));
}

/** What a bot needs most comes first, and the rest keep the tables' order. */
function ranked(members: readonly Member[]): Member[] {
  const rank = ({ name }: Member) => Number(name in SHARED_CALLS) - Number(name === 'self');
  return members.toSorted((a, b) => rank(a) - rank(b));
}

/** No types are worked out, so a value is known by its name. */
const OWNERS: readonly (readonly [RegExp, readonly Member[]])[] = [
  [/^view$/, ranked([...callsOf(VIEW_CALLS, VIEW_CALLS_IN_CHINESE), ...membersOf(VIEW_FIELDS)])],
  [/^team$/, ranked([...callsOf(TEAM_CALLS, TEAM_CALLS_IN_CHINESE), ...membersOf(TEAM_FIELDS)])],
  [/^trace$/, membersOf(TRACE)],
  [/^dice$/, membersOf(DICE)],
  [/^(self|me)$|(enemy|ally|unit|target|foe)$/i, membersOf(UNIT)],
];

/** What may follow `owner.` */
export function membersAfter(owner: string): readonly Member[] {
  return OWNERS.find(([pattern]) => pattern.test(owner))?.[1] ?? [];
}
