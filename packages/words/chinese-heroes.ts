// A replay stores what the built-in strategies traced in English, so it is translated when it is shown. Keep an entry
// for as long as a released replay may hold its text.

/** The built-in abilities. */
export const ABILITY_NAMES = new Map(
  Object.entries({
    blink: '闪现',
    bolt: '魔法箭',
    ward: '护盾',
    haste: '加速',
    farsight: '远视',
    split: '分裂',
    rewind: '回溯',
    warp: '跃迁',
    foresight: '预见',
    longshot: '远射',
    storm: '风暴',
    regrow: '再生',
    backstab: '背刺',
    temper: '回火',
  }),
);

/** Labels, terms, the names of values, and values that are words. */
export const HERO_WORDS = new Map(
  Object.entries({
    step: '移动',
    wait: '等待',
    attack: '攻击',
    buff: '增益',
    'expected line': '预期路线',
    'shortest path': '最短路径',
    detour: '绕行路线',
    'first child': '第一个分身',
    'second child': '第二个分身',

    nearness: '接近',
    crystal: '水晶',
    spring: '泉水',
    forest: '森林',
    danger: '危险',
    now: '当前',
    later: '后续',

    goal: '意图',
    approach: '逼近敌人',
    scout: '侦察',
    wander: '游荡',
    true: '是',
    false: '否',

    bestScore: '最高得分',
    cellsScored: '打分的格子数',
    statesSearched: '推演的局面数',
    cacheHits: '沿用结果的次数',
    bestValue: '最高收益',
    reused: '沿用路线',
    cellsSearched: '搜索的格子数',
    pathCost: '路线代价',
    roll: '掷出的数',
    rolled: '掷出的结果',
    threshold: '分裂阈值',
    generation: '分裂代数',
    takes: '负责的敌人',
    firstTakes: '第一个分身负责的敌人',
    secondTakes: '第二个分身负责的敌人',
    loss: '生命损失',
    lossLimit: '损失界限',
    undone: '撤销的回合数',
    ruledOut: '已排除',
    temperature: '温度',
    proposal: '尝试的格子',
    change: '得分变化',
    chance: '接受概率',
    accepted: '已接受',
  }),
);

/** Texts with parts that vary. `{1}` is the pattern's first group, translated in its turn. */
export const HERO_PATTERNS: readonly (readonly [RegExp, string])[] = [
  [/^It can strike from here, so it needs no path\.$/, '它在原地就能攻击，所以不需要寻路。'],
  [/^No enemy can be reached\.$/, '没有能够到达的敌人。'],
  [/^No enemy in sight can be reached\.$/, '视野内没有能够到达的敌人。'],
  [/^Other units block the way\.$/, '其他单位挡住了去路。'],
  [/^There is no way to (\d+,\d+)\.$/, '没有通往 {1} 的路。'],
  [/^No (\w+) is possible, so it takes a step\.$/, '现在无法使用{1}，所以它改为走一步。'],
  [/^Back at the end of round (\d+)\.$/, '它回到了第 {1} 回合结束时。'],
  [/^(.+) is ready, and (\d+) hp are missing\.$/, '{1}已就绪，而它损失了 {2} 点生命。'],
  [/^(.+) is ready, and unit (\d+) is close\.$/, '{1}已就绪，而单位 {2} 就在附近。'],
  [/^(.+?); (.+)$/, '{1}；{2}'],
  [/^ruled out: (.+)$/, '已排除：{1}'],
  [/^step to (\d+,\d+)$/, '走到 {1}'],
  [/^(.+) (#\d+)$/, '{1} {2}'],
];
