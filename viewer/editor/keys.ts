import { nameOfKey, type KeyGroup, type KeyLine } from '../app/shortcuts.ts';
import { ZOOM_STEP } from '../board/arena-boards.ts';
import { latinKey } from '../ui/key-name.ts';
import { TOOL_NAMES, TOOLS } from './model/strokes.ts';
import type { Workbench } from './model/workbench.ts';
import { STRINGS } from './strings.ts';

/** What the keys can do that the workbench cannot. */
export interface Commands {
  run(): unknown;
  downloadScenario(): unknown;
  zoom(factor: number): unknown;
  escape(): unknown;
}

interface Key extends KeyLine {
  /** Absent for a key that the board answers itself. `choice` is the place in `keys` of the one that was pressed. */
  readonly run?: (bench: Workbench, commands: Commands, choice: number) => unknown;
}

const TEAM_KEYS = ['1', '2', '3', '4', '5', '6', '7', '8'];
/** Unlike the YAML, which shares the board's history, a small field keeps the browser's own undo. */
const UNDO_KEYS = ['Ctrl+Z', 'Ctrl+Y'];

// oxfmt-ignore
export const KEY_GROUPS: readonly KeyGroup<Key>[] = [
  {
    en: 'Tools', zh: '工具',
    shortcuts: [
      ...TOOL_NAMES.map((tool): Key => (
        { keys: [TOOLS[tool]], en: STRINGS.en.tools[tool], zh: STRINGS.zh.tools[tool], run: (bench) => bench.pickTool(tool) })),
      { keys: TEAM_KEYS, en: 'Team', zh: '队伍', run: (bench, _, team) => bench.pickTeam(team) },
    ],
  },
  {
    en: 'Board', zh: '棋盘',
    shortcuts: [
      { keys: ['←', '↑', '↓', '→'], en: 'Move; with Shift, five cells', zh: '移动；按住 Shift 移动五格' },
      { keys: ['Enter'], en: 'Use the tool, finish a shape', zh: '使用工具、完成图形' },
      { keys: ['Esc'], en: 'Cancel', zh: '取消', run: (_, commands) => commands.escape() },
      { keys: ['Delete', 'Backspace'], en: 'Delete the selection', zh: '删除所选', run: (bench) => bench.replaceSelected(undefined) },
      { keys: ['-', '+'], en: 'Zoom out, in', zh: '缩小、放大', run: (_, commands, choice) => commands.zoom(ZOOM_STEP ** (2 * choice - 1)) },
      { keys: ['0'], en: 'Fit the map', zh: '显示整张地图', run: ({ camera }) => camera.fit() },
    ],
  },
  {
    en: 'Scenario', zh: '场景',
    shortcuts: [
      { keys: UNDO_KEYS, en: 'Undo, redo', zh: '撤销、重做', run: ({ draft }, _, choice) => (choice === 0 ? draft.undo() : draft.redo()) },
      { keys: ['Ctrl+Enter'], en: 'Run', zh: '运行', run: (_, commands) => commands.run() },
      { keys: ['Ctrl+S'], en: 'Download the scenario', zh: '下载场景', run: (_, commands) => commands.downloadScenario() },
    ],
  },
];

export function answerKey(event: KeyboardEvent, bench: Workbench, commands: Commands): void {
  const name = chordOf(event) ?? nameOfKey(event) ?? '';
  const key = KEY_GROUPS.flatMap(({ shortcuts }) => shortcuts).find(({ keys }) => keys.includes(name));
  const [target] = event.composedPath();
  if (!key?.run || (target instanceof HTMLInputElement && UNDO_KEYS.includes(name))) return;
  event.preventDefault();
  // Leaving a field applies the value that is typed in it.
  if (target instanceof HTMLInputElement) target.blur();
  key.run(bench, commands, key.keys.indexOf(name));
}

/** ⌘ counts as Ctrl, and Ctrl+Shift+Z as Ctrl+Y. */
function chordOf(event: KeyboardEvent): string | undefined {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  const key = latinKey(event);
  const name = key.length === 1 ? key.toUpperCase() : key;
  return `Ctrl+${shiftKey && name === 'Z' ? 'Y' : name}`;
}
