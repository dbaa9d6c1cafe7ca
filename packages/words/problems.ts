import type { Mistake } from '../conditions/mistakes.ts';
import { ArenaError, messageOf, type ErrorCode } from '../core/errors.ts';
import { fillIn, printable } from '../core/text.ts';
import type { ReplayReader } from '../replay/replay.ts';
import type { Language } from './voice.ts';

export const CHINESE_MISTAKES: Record<Mistake, string> = {
  'too-long': '条件超过了 {limit} 个字符的上限。',
  'too-deep': '嵌套超过了 {limit} 层的上限。',
  'open-quote': '这个引号没有闭合。',
  'bad-number': '这里应当是数字，例如 12 或 1.5。',
  unexpected: '这里不能出现“{mark}”。',
  'expected-end': '这里应当是 and、or 或条件的结尾，却出现了“{found}”。',
  'expected-bracket': '这里应当是 and、or 或右括号，却出现了“{found}”。',
  'ends-before-bracket': '条件已经结束，但还缺少右括号。',
  'expected-value': '这里应当是名称、数字或带引号的文本，却出现了“{found}”。',
  'ends-before-value': '条件已经结束，但还缺少名称、数字或带引号的文本。',
  chained: '比较不能连写，请用 and 连接。',
  'value-alone': '单独一个值不是条件。请把它与名称比较，例如 team == 1。',
  'name-alone': '单独的 {name} 对每次行动都成立。请加上比较，例如 {example}。',
  'unknown-name': '没有“{name}”这个名称。',
  'unseen-name': '没有“{name}”这个名称：事件、单位和记录的数值里都找不到它。',
  'unknown-value': '{name} 不可能是“{value}”。',
  'unknown-team': '没有叫“{value}”的队伍。',
  'unknown-strategy': '没有叫“{value}”的策略。',
  unquoted: '文本要加引号：{name} == "{value}"。',
  'not-a-number': '{name} 是数字，而“{value}”不是。',

  'hint.meant': '是不是想写“{name}”？',
  'hint.one-of': '它的取值有：{values}。',
  'hint.trace': '如果指策略记录的数值，请写 trace.{name}。',
  'hint.quotes': '如果它是文本，请加上引号："{name}"。',
  'hint.unit-name': '如果指单位的名字，请写 name == "{value}"。',
  'hint.arithmetic': '条件不支持算术运算，文本则要加引号。',
  'hint.id': '编号直接写数字，例如 unit == 7。',
  'hint.cell': '格子要按坐标分别比较，例如 x == 3 and y == 4。',
};

/** For the errors of opening a replay, whose code says all that a reader can act on. */
const CHINESE_BY_CODE: Partial<Record<ErrorCode, string>> = {
  damaged: '回放文件的数据不完整或被改写，无法读取。',
  'not-a-replay': '这个文件不是 arena 回放，里面也找不到可读的回放。如果它是加密或经过压缩的文件，请先解压。',
  'newer-format': '这个回放的格式比当前版本的 arena 更新。请升级后再打开。',
};

/** A replay keeps a forfeit's message in English. These are the usual ones. */
const CHINESE_FORFEITS: readonly (readonly [RegExp, string])[] = [
  [/^It ran out of fuel in rounds (\d+), (\d+) and (\d+)\./, '它在第 $1、$2 和 $3 回合耗尽了燃料。'],
  [/^It ran for more than (\S+) s\./, '它运行了超过 $1 秒。'],
  [/^It used up its time of (\S+) s a round\./, '它用完了每回合 $1 秒的时间。'],
  [/^It used more than (?:the sandbox's )?(\d+) MB(?: of memory)?\./, '它占用的内存超过了 $1 MB。'],
  [/^Its (?:team's )?memories hold more than (\d+) MB\./, '它的记忆超过了 $1 MB。'],
  [/^It exited with status (\d+)\./, '它以状态码 $1 退出。'],
  [/^It was ended by (\w+)\./, '它被信号 $1 终止。'],
];

export function forfeitText(message: string, language: Language): string {
  const known = language === 'zh' && CHINESE_FORFEITS.find(([pattern]) => pattern.test(message));
  return printable(known ? message.replace(...known) : message);
}

/** The message of an error. Those of conditions and of reading a replay are translated, and others stay in English. */
export function problemText(error: unknown, language: Language): string {
  if (language === 'en' || !(error instanceof ArenaError)) return messageOf(error);
  const { details } = error;
  switch (details?.kind) {
    case 'condition-mistake': {
      const sentences = details.sentences.map(([mistake, values]) => fillIn(CHINESE_MISTAKES[mistake], values));
      return printable(`条件的第 ${details.column} 列：${sentences.join('')}`);
    }
    case 'replay-changed':
      return '这个回放在打开之后被替换了，请重新打开。';
    case 'cannot-fetch':
      return `无法获取 ${details.url}：${details.status ? `服务器返回了 ${details.status}` : '连接或传输失败'}。`;
    case 'lost-rounds': {
      const rounds = details.from === details.to ? details.from : `${details.from} 至 ${details.to}`;
      return `无法读取第 ${rounds} 回合：回放的这一部分已损坏或丢失。`;
    }
    default:
      return CHINESE_BY_CODE[error.code] ?? error.message;
  }
}

/** What is wrong with a replay that still opens, a sentence each. `problems` are those of its `Integrity`. */
export function damageLines({ complete, lastRound }: ReplayReader, problems: readonly string[], language: Language) {
  if (language === 'en' || problems.length === 0) return problems;
  return [
    complete ? '文件中有一部分数据无法读取。' : `文件缺少结尾：它没有录制完，或在第 ${lastRound} 回合之后被截断。`,
  ];
}
