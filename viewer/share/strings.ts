import type { Moment } from '../../packages/core/moment.ts';
import { cellText } from '../../packages/words/voice.ts';
import { defineStrings } from '../ui/strings.ts';

export const text = defineStrings({
  en: {
    share: 'Share',
    round: (round?: number) => `Round ${round}`,
    turn: (turn: number) => `, turn ${turn}`,
    selected: { unit: ', unit ', spawner: ', spawner ', cell: ', cell ' },
    outside: (round: number, nearest: number) =>
      `Round ${round} is outside these, so the clip and the page open at round ${nearest}.`,
    link: 'Link to this moment',
    copyLink: 'Copy link',
    linkCopied: 'Link copied. Whoever opens it needs to reach the same replay.',
    noLink: 'This replay is only in this tab, so no link leads to it. Send the page below, which opens at this moment.',
    copyByHand: 'The browser refused to copy. The text is selected: copy it yourself.',
    picture: 'Picture',
    rounds: 'Rounds',
    from: 'From round',
    to: 'To round',
    gif: 'Animation',
    replay: 'Replay',
    clip: 'Clip',
    page: 'Page that opens anywhere',
    report: 'Bug report',
    note: 'What did you expect, and what happened?',
    saveReport: 'Report for this moment',
    markdown: 'Text to paste beside the zip',
    copyMarkdown: 'Copy text',
    markdownCopied: 'Text copied.',
    working: 'Working…',
    cancel: 'Cancel',
    saved: (name: string, size: string) => `Saved ${name} (${size}).`,
    thinned: (step: number) => `It shows one round in ${step}.`,
    gaps: 'Damaged rounds are left out.',
    failed: (cause: string) => `Nothing was saved. ${cause}`,
    noViewer: 'standalone.html is missing beside this page.',
  },
  zh: {
    share: '分享',
    round: (round) => `第 ${round} 回合`,
    turn: (turn) => `，第 ${turn} 次行动`,
    selected: { unit: '，单位 ', spawner: '，生成器 ', cell: '，格子 ' },
    outside: (round, nearest) => `第 ${round} 回合不在此范围内，片段和网页会从第 ${nearest} 回合打开。`,
    link: '此刻的链接',
    copyLink: '复制链接',
    linkCopied: '链接已复制。对方需要能访问同一个回放。',
    noLink: '此回放只在当前标签页中，没有可用的链接。请发送下面的网页，它会从此刻打开。',
    copyByHand: '浏览器拒绝了复制。文字已选中，请手动复制。',
    picture: '图片',
    rounds: '回合范围',
    from: '起始回合',
    to: '结束回合',
    gif: '动图',
    replay: '回放',
    clip: '片段',
    page: '随处可开的网页',
    report: '问题报告',
    note: '你期望什么？实际发生了什么？',
    saveReport: '此刻的报告',
    markdown: '随压缩包一起粘贴的文字',
    copyMarkdown: '复制文字',
    markdownCopied: '文字已复制。',
    working: '正在生成…',
    cancel: '取消',
    saved: (name, size) => `已保存 ${name}（${size}）。`,
    thinned: (step) => `每 ${step} 回合取一帧。`,
    gaps: '损坏的回合已略去。',
    failed: (cause) => `未能保存。${cause}`,
    noViewer: '此页面旁缺少 standalone.html。',
  },
});

export function describeMoment({ round, turn, selection }: Moment): string {
  const words = text();
  const selected =
    selection && words.selected[selection.kind] + (selection.kind === 'cell' ? cellText(selection.at) : selection.id);
  return words.round(round) + (turn ? words.turn(turn) : '') + (selected ?? '');
}
