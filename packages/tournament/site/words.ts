// All that the site says, in English and Chinese. A phrase that holds a stranger's name takes it as `Markup`.
import { markup, type Markup } from '../../batch/page/markup.ts';
import type { ForfeitCause } from '../../core/forfeit.ts';
import type { FailureReason } from '../../core/round.ts';
import { countOf, formatCount } from '../../core/text.ts';
import type { Language } from '../../words/voice.ts';

const matches = (count: number) => countOf(count, 'match', 'matches');

const ENGLISH = {
  tournament: 'Tournament',
  entrantCount: (count: number) => countOf(count, 'entrant'),
  matchCount: matches,
  roundCount: (count: number) => countOf(count, 'round'),
  seeds: (seeds: string) => `${/^\d+$/.test(seeds) ? 'seed' : 'seeds'} ${seeds}`,
  seed: (seed: number) => `seed ${seed}`,
  sandboxed: 'sandboxed',
  trusted: 'not sandboxed',
  opponentCap: (count: number) => `at most ${countOf(count, 'opponent')} each`,
  interval: (low: string, high: string) => `${low} to ${high}`,

  verdicts: {
    better: (first: Markup, second: Markup) => markup`${first} is better than ${second}.`,
    'not-better': (first: Markup, second: Markup) => markup`${first} is not better than ${second}.`,
    undecided: (first: Markup, second: Markup) => markup`It is still open whether ${first} is better than ${second}.`,
  },
  sprt: (elo0: number, elo1: number, pairs: number, llr: string, bound: string) =>
    `The test was between a lead of ${elo0} and one of ${elo1} Elo. After ${countOf(pairs, 'pair')} of matches its log-likelihood ratio is ${llr}, and it decides at ±${bound}.`,

  standings: 'Standings',
  standingsHint: 'Pick a name to see its replays, and what went wrong.',
  rank: 'Rank',
  entrant: 'Entrant',
  rating: 'Rating',
  intervalTitle: '95% interval',
  wins: 'Wins',
  draws: 'Draws',
  losses: 'Losses',
  forfeits: 'Forfeits',
  forfeitCount: (count: number) => countOf(count, 'forfeit'),
  ratingKey: 'The dot is the rating on the Elo scale, where the mean is 0. The bar is its 95% interval.',
  openInterval: 'A bar that fades goes on past the end of the axis.',
  tied: 'The results cannot tell the neighbours above and below this mark apart.',
  severalRivals: 'A match counts once against each rival in it, by finishing place.',

  rejected: 'Did not load',
  rejectedCount: (count: number) => `${formatCount(count)} did not load`,

  crossTable: 'Cross table',
  crossKey: 'Each cell is the percentage of the points that its row took from its column. A draw is half a point.',
  crossLimit: (count: number) => `It shows the best ${count}. Each entrant’s page has all of its opponents.`,

  byMap: 'Results by map',
  byMapKey: 'The percentage of its points that each entrant took on each map, with its wins, draws and losses.',
  generatedMaps: 'Generated maps',
  winsBySeat: 'Wins by seat',
  atLimit: (count: number) => `${formatCount(count)} reached the round limit`,
  seatMattersMore: 'On this map the seat matters more than the bot.',
  seatLimit: (count: number) => `These are the ${count} seats that won most.`,
  team: (team: number) => `Team ${team}`,

  files: 'Download',
  kept: (kept: number, all: number) => `Replays are kept of ${formatCount(kept)} of the ${matches(all)}.`,
  otherReplay: 'To add another, the organiser runs the same command again with its match’s id:',

  rankOf: (rank: number, count: number) => `Rank ${rank} of ${formatCount(count)}`,
  kinds: { 'built-in': 'built-in strategy', script: 'TypeScript or JavaScript', python: 'Python', program: 'program' },
  hash: (hash: string) => `source hash ${hash}`,
  matches: 'Matches',

  wentWrong: 'What went wrong',
  nothingWrong: 'No forfeits and no errors.',
  causes: {
    hang: 'Forfeit: it took too long',
    crash: 'Forfeit: it crashed',
    memory: 'Forfeit: it used too much memory',
    fuel: 'Forfeit: it ran out of fuel too often',
  } satisfies Record<ForfeitCause, string>,
  reasons: {
    error: 'It threw an error',
    illegal: 'An illegal action',
    blocked: 'The way was blocked',
    'cell-taken': 'Another unit got there first',
    'target-dead': 'Its target was already dead',
    'out-of-range': 'Its target was out of range',
    'actor-dead': 'It was killed before it could act',
  } satisfies Record<FailureReason, string>,
  outOfFuel: 'It ran out of fuel',
  inMatches: (count: number) => `In ${matches(count)}`,
  timesInMatches: (times: number, count: number) => `${countOf(times, 'time')} in ${matches(count)}`,
  watchRound: (round: number) => `Watch round ${formatCount(round)}`,
  notKept: (round: number, id: string) => `Round ${formatCount(round)} of match ${id}, which is not kept`,
  failedActions: 'Most common failed actions',
  ofTurns: (turns: number) => `Its units took ${countOf(turns, 'turn')} in all.`,
  withheld: 'Abilities that it declared and did not get',
  withheldKey: 'A unit has only the abilities that its seat grants.',
  fuel: 'Fuel used',
  peakFuel: 'Busiest round',
  fuelKey: (mean: number, limit: number) =>
    `It used ${countOf(mean, 'step')} a round on average. A team gets ${formatCount(limit)}, and a twentieth of that for each living unit.`,

  replays: 'Wins and losses to watch',
  noReplays: 'None of its replays is kept.',
  results: { win: 'Won', draw: 'Drew', loss: 'Lost', stopped: 'Stopped' },
  place: (place: number, seats: number) => `Place ${place} of ${formatCount(seats)}`,
  against: (rivals: Markup) => markup`against ${rivals}`,
  inSeat: (seat: Markup) => markup`as ${seat}`,
  byForfeit: 'by forfeit',
  onLimit: 'at the round limit',
  watch: 'Watch',
  forfeitedIn: (round: number) => `Forfeited in round ${formatCount(round)}`,
  firstFellIn: (round: number) => `First unit lost in round ${formatCount(round)}`,
  moreReplays: (count: number) => `${formatCount(count)} more`,

  byOpponent: 'Matches by opponent',
  byOpponentKey: 'Wins, draws and losses. Open a row to see its matches.',
  moreMatches: (count: number) => `matches.csv has the other ${formatCount(count)}.`,
  source: 'Source',
};

export type Words = typeof ENGLISH;

const CHINESE: Words = {
  tournament: '锦标赛',
  entrantCount: (count) => `${formatCount(count)} 名参赛者`,
  matchCount: (count) => `${formatCount(count)} 场对局`,
  roundCount: (count) => `${formatCount(count)} 回合`,
  seeds: (seeds) => `种子 ${seeds}`,
  seed: (seed) => `种子 ${seed}`,
  sandboxed: '在沙箱中运行',
  trusted: '未使用沙箱',
  opponentCap: (count) => `每人最多 ${formatCount(count)} 个对手`,
  interval: (low, high) => `${low} 至 ${high}`,

  verdicts: {
    better: (first, second) => markup`${first} 强于 ${second}。`,
    'not-better': (first, second) => markup`${first} 并不强于 ${second}。`,
    undecided: (first, second) => markup`尚无法判断 ${first} 是否强于 ${second}。`,
  },
  sprt: (elo0, elo1, pairs, llr, bound) =>
    `检验比较的是领先 ${elo0} 和领先 ${elo1} Elo 分两种假设。${formatCount(pairs)} 对对局之后，对数似然比为 ${llr}，达到 ±${bound} 即可判定。`,

  standings: '排名',
  standingsHint: '点选名字，查看它的回放和出错之处。',
  rank: '名次',
  entrant: '参赛者',
  rating: '等级分',
  intervalTitle: '95% 置信区间',
  wins: '胜',
  draws: '平',
  losses: '负',
  forfeits: '判负',
  forfeitCount: (count) => `判负 ${formatCount(count)} 次`,
  ratingKey: '圆点是 Elo 等级分，平均值为 0。横条是它的 95% 置信区间。',
  openInterval: '渐隐的横条延伸到了坐标轴之外。',
  tied: '凭这些结果，还分不出此标记上下两者的高低。',
  severalRivals: '一场对局按名次与其中每个对手各计一次胜负。',

  rejected: '未能加载',
  rejectedCount: (count) => `${formatCount(count)} 个未能加载`,

  crossTable: '交叉表',
  crossKey: '每格是该行对阵该列的得分率（%）。平局计半分。',
  crossLimit: (count) => `这里只列出前 ${count} 名。每名参赛者的页面上有它的全部对手。`,

  byMap: '各地图的成绩',
  byMapKey: '每名参赛者在各地图上的得分率，以及胜、平、负的场数。',
  generatedMaps: '生成的地图',
  winsBySeat: '各席位的胜率',
  atLimit: (count) => `${formatCount(count)} 场达到回合上限`,
  seatMattersMore: '在这张地图上，席位比策略更能决定胜负。',
  seatLimit: (count) => `这里只列出获胜最多的 ${count} 个席位。`,
  team: (team) => `队伍 ${team}`,

  files: '下载',
  kept: (kept, all) => `${formatCount(all)} 场对局中，保留了 ${formatCount(kept)} 场的回放。`,
  otherReplay: '若要添加其他回放，请组织者加上该对局的编号，再运行一次同样的命令：',

  rankOf: (rank, count) => `第 ${rank} 名（共 ${formatCount(count)} 名）`,
  kinds: { 'built-in': '内置策略', script: 'TypeScript 或 JavaScript', python: 'Python', program: '程序' },
  hash: (hash) => `源码哈希 ${hash}`,
  matches: '对局',

  wentWrong: '哪里出了错',
  nothingWrong: '没有判负，也没有错误。',
  causes: { hang: '判负：用时过长', crash: '判负：崩溃', memory: '判负：占用内存过多', fuel: '判负：多次耗尽燃料' },
  reasons: {
    error: '抛出了错误',
    illegal: '行动不合规则',
    blocked: '去路被挡住',
    'cell-taken': '别的单位抢先占了那一格',
    'target-dead': '目标已经阵亡',
    'out-of-range': '目标不在射程内',
    'actor-dead': '出手前被击杀',
  },
  outOfFuel: '燃料耗尽',
  inMatches: (count) => `出现在 ${formatCount(count)} 场对局中`,
  timesInMatches: (times, count) => `${formatCount(count)} 场对局中共 ${formatCount(times)} 次`,
  watchRound: (round) => `观看第 ${formatCount(round)} 回合`,
  notKept: (round, id) => `对局 ${id} 的第 ${formatCount(round)} 回合，回放未保留`,
  failedActions: '最常见的失败行动',
  ofTurns: (turns) => `它的单位共行动 ${formatCount(turns)} 次。`,
  withheld: '已声明但未获得的技能',
  withheldKey: '单位只拥有其席位授予的技能。',
  fuel: '燃料用量',
  peakFuel: '最多的一回合',
  fuelKey: (mean, limit) =>
    `平均每回合用 ${formatCount(mean)} 步。每队每回合有 ${formatCount(limit)} 步，每个存活单位再加这个数的二十分之一。`,

  replays: '可观看的胜局与败局',
  noReplays: '没有保留它的回放。',
  results: { win: '胜', draw: '平', loss: '负', stopped: '中止' },
  place: (place, seats) => `第 ${place} 名（共 ${formatCount(seats)} 队）`,
  against: (rivals) => markup`对阵 ${rivals}`,
  inSeat: (seat) => markup`席位：${seat}`,
  byForfeit: '因判负',
  onLimit: '达到回合上限',
  watch: '观看',
  forfeitedIn: (round) => `第 ${formatCount(round)} 回合被判负`,
  firstFellIn: (round) => `第 ${formatCount(round)} 回合首个单位阵亡`,
  moreReplays: (count) => `另外 ${formatCount(count)} 场`,

  byOpponent: '与各对手的对局',
  byOpponentKey: '胜、平、负的场数。展开一行可查看各场对局。',
  moreMatches: (count) => `其余 ${formatCount(count)} 场见 matches.csv。`,
  source: '源代码',
};

export const WORDS: Record<Language, Words> = { en: ENGLISH, zh: CHINESE };
