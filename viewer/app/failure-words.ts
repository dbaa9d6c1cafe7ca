import { ArenaError } from '../../packages/core/errors.ts';
import { problemText } from '../../packages/words/problems.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import type { Failure } from './session.ts';

const text = defineStrings({
  en: {
    'not-a-replay': {
      title: (name: string) => `${name} is not a replay`,
      advice: 'Choose a .rpl file from “arena record”, or a .zip from “arena report”.',
    },
    'newer-format': {
      title: (name: string) => `${name} needs a newer arena`,
      advice: 'Update with “npm install -g arena-replay@latest”, or ask its sender for an exported .html page.',
    },
    damaged: {
      title: (name: string) => `${name} is damaged`,
      advice: 'Copy or record it again. “arena repair” saves any rounds that are intact.',
    },
    other: {
      title: (name: string) => `${name} could not be read`,
      advice: 'Check that it is still there and reload the page, or open a copy from your disk.',
    },
  },
  zh: {
    'not-a-replay': {
      title: (name) => `${name} 不是回放文件`,
      advice: '请选择 “arena record” 生成的 .rpl 文件，或 “arena report” 生成的 .zip 文件。',
    },
    'newer-format': {
      title: (name) => `${name} 需要更新版本的 arena`,
      advice: '请运行 “npm install -g arena-replay@latest” 升级，或请对方导出 .html 页面。',
    },
    damaged: {
      title: (name) => `${name} 已损坏`,
      advice: '请重新复制或录制。“arena repair” 可以保存其中完好的回合。',
    },
    other: {
      title: (name) => `无法读取 ${name}`,
      advice: '请确认文件仍然存在并刷新页面，或从本机打开一份副本。',
    },
  },
});

/** What went wrong, the reader's own words for it, and what to do. */
export function describeFailure({ name, error }: Failure): { title: string; detail: string; advice: string } {
  const code = error instanceof ArenaError ? error.code : undefined;
  const { title, advice } =
    text()[code === 'not-a-replay' || code === 'newer-format' || code === 'damaged' ? code : 'other'];
  // The viewer's own refusals already say what to do.
  return {
    title: title(name),
    detail: problemText(error, preferences.language),
    advice: code === 'usage' ? '' : advice,
  };
}
