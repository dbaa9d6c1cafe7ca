import { ArenaError } from '../../../packages/core/errors.ts';
import { problemText } from '../../../packages/words/problems.ts';
import { cellText, type Voice } from '../../../packages/words/voice.ts';
import { preferences } from '../../ui/preferences.ts';
import { defineStrings } from '../../ui/strings.ts';

export const text = defineStrings({
  en: {
    after: (round: number) => `What if, after round ${round}…`,
    close: 'Close',
    choose: 'Select a unit on the board to change it.',
    absent: 'That unit is not on the board after this round. Select another, or go to another round.',
    ended: 'The match ends in this round. Go back to an earlier one.',
    strategy: 'strategy',
    move: 'Click a free cell on the board to move it there.',
    remove: 'Take it off the board',
    removed: 'removed',
    place: 'place',
    changes: 'Changes',
    takeBack: (change: string) => `Take back ${change}`,
    dropLater: 'Leave out this replay’s own later changes',
    play: 'Play on',
    needsFiles:
      'This match needs your own strategies. Open a bot in the workshop and let it run, or run this with their files:',
    noEngine: 'An exported page cannot play matches. Download the replay under Share, and run:',
    copy: 'Copy the command',
    copied: 'Copied',
    original: 'Original',
    fork: 'What if',
    again: 'Try another',
    download: 'Download the fork',
    notFree: (unit: string, cell: string) => `${unit} cannot go to ${cell}: it is not a free cell. Choose another.`,
    gone: (unit: string, round: number) =>
      `${unit} is not on the board after round ${round}. Take its changes back, or go to a round in which it is.`,
    laterChange: (round: number, box: string) =>
      `This replay’s own change in round ${round} no longer applies. Tick “${box}”.`,
    notReproduced: (round: number) =>
      `The match plays differently today from round ${round} on, so a fork would not share its past. “arena verify” says why.`,
  },
  zh: {
    after: (round) => `假如在第 ${round} 回合之后…`,
    close: '关闭',
    choose: '在棋盘上选择一个单位来修改。',
    absent: '该单位在本回合之后不在棋盘上。请另选单位或回合。',
    ended: '对局在本回合结束。请回到更早的回合。',
    strategy: '策略',
    move: '点击棋盘上的空格即可把它移到那里。',
    remove: '把它移出棋盘',
    removed: '已移除',
    place: '位置',
    changes: '修改',
    takeBack: (change) => `撤回 ${change}`,
    dropLater: '去掉此回放在这之后的修改',
    play: '继续对局',
    needsFiles: '这场对局需要你自己的策略。请在工坊中打开机器人并允许它运行，或带上策略文件运行：',
    noEngine: '导出的页面无法进行对局。请在“分享”中下载回放，然后运行：',
    copy: '复制命令',
    copied: '已复制',
    original: '原对局',
    fork: '假如',
    again: '再试一次',
    download: '下载分支回放',
    notFree: (unit, cell) => `${unit} 不能移到 ${cell}：那里不是空格。请另选一格。`,
    gone: (unit, round) => `第 ${round} 回合之后，${unit} 不在棋盘上。请撤回对它的修改，或跳到它还在的回合。`,
    laterChange: (round, box) => `此回放自己在第 ${round} 回合的修改已不再适用。请勾选“${box}”。`,
    notReproduced: (round) =>
      `从第 ${round} 回合起，对局现在的走法与回放不同，分支无法沿用之前的过程。“arena verify” 会说明原因。`,
  },
});

/** Why a fork was not made, with advice that fits this panel. */
export function refusalText(voice: Voice, error: Error): string {
  const details = error instanceof ArenaError ? error.details : undefined;
  const words = text();
  switch (details?.kind) {
    case 'fork-cell-not-free':
      return words.notFree(voice.unit(details.unit), cellText(details.at));
    case 'fork-absent-unit':
      return words.gone(voice.unit(details.unit), details.round);
    case 'fork-later-change':
      return words.laterChange(details.round, words.dropLater);
    case 'fork-not-reproduced':
      return words.notReproduced(details.round);
    case 'fork-match-ended':
      return words.ended;
    default:
      return problemText(error, preferences.language);
  }
}
