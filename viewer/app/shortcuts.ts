import { ZOOM_STEP } from '../board/arena-boards.ts';
import { LAYER_NAMES } from '../board/layers.ts';
import { setLoopEnd } from '../panels/timeline/transport.ts';
import type { Playback } from '../playback/playback.ts';
import { isUsingKeyboard } from '../ui/input-mode.ts';
import { latinKey } from '../ui/key-name.ts';
import type { Language } from '../ui/preferences.ts';
import type { ArenaWorkspace } from './arena-workspace.ts';

type Words = Readonly<Record<Language, string>>;

/** A line of the `?` sheet. */
export interface KeyLine extends Words {
  /** As `nameOfKey` gives them. */
  readonly keys: readonly string[];
}

export type KeyGroup<Line = KeyLine> = Words & { readonly shortcuts: readonly Line[] };

interface Shortcut extends KeyLine {
  /** `choice` is the place in `keys` of the one that was pressed. */
  readonly run: (workspace: ArenaWorkspace, choice: number) => unknown;
}

const PAN_PX = 80;
/** Up, left, down, right. */
const [DX, DY] = [
  [0, -1, 0, 1],
  [-1, 0, 1, 0],
];
const signOf = (choice: number) => (choice === 0 ? -1 : 1);

// oxfmt-ignore
export const SHORTCUT_GROUPS: readonly KeyGroup<Shortcut>[] = [
  {
    en: 'Playback', zh: '播放',
    shortcuts: [
      { keys: ['Space'], en: 'Play or pause', zh: '播放或暂停',
        run: ({ playback }) => (playback.playing ? playback.pause() : playback.play()) },
      { keys: ['Shift+Space'], en: 'Play backwards', zh: '倒放',
        run: ({ playback }) => playback.togglePlay(-1) },
      { keys: ['←', '→'], en: 'Previous, next round', zh: '上一回合、下一回合',
        run: ({ playback }, choice) => playback.step(signOf(choice)) },
      { keys: ['Shift+←', 'Shift+→'], en: 'Ten rounds', zh: '十个回合',
        run: ({ playback }, choice) => playback.step(10 * signOf(choice)) },
      { keys: [',', '.'], en: 'Previous, next turn', zh: '上一行动、下一行动',
        run: ({ playback }, choice) => playback.stepTurn(signOf(choice)) },
      { keys: ['Home', 'End'], en: 'First, last round', zh: '第一回合、最后一回合',
        run: ({ playback }, choice) => playback.step(Infinity * signOf(choice)) },
      { keys: ['G'], en: 'Go to a round', zh: '跳到某回合',
        run: (workspace) => workspace.timeline.focusRound() },
      { keys: ['[', ']'], en: 'Slower, faster', zh: '减速、加速',
        run: ({ playback }, choice) => playback.shiftSpeed(signOf(choice)) },
      { keys: ['I', 'O'], en: 'Loop from here, to here', zh: '循环的起点、终点',
        run: ({ playback }, choice) => setLoopEnd(playback, choice === 0 ? 'from' : 'to', playback.round) },
      { keys: ['L'], en: 'Stop looping', zh: '取消循环',
        run: ({ playback }) => playback.setLoop(undefined) },
    ],
  },
  {
    en: 'Board', zh: '棋盘',
    shortcuts: [
      { keys: ['-', '+'], en: 'Zoom out, in', zh: '缩小、放大',
        run: ({ boards }, choice) => boards.board.zoom(ZOOM_STEP ** signOf(choice)) },
      { keys: ['0'], en: 'Fit the map', zh: '显示整张地图',
        run: ({ boards }) => boards.fit() },
      { keys: ['W', 'A', 'S', 'D'], en: 'Pan', zh: '平移',
        run: ({ boards }, choice) => boards.board.pan(-DX[choice] * PAN_PX, -DY[choice] * PAN_PX) },
      { keys: ['F'], en: 'Follow the selected unit', zh: '跟随选中的单位',
        run: ({ playback }) => playback.setFollow(!playback.follow) },
      { keys: ['1', '2', '3', '4'], en: 'Collisions, trails, targets, deaths', zh: '碰撞图、轨迹、目标、阵亡',
        run: ({ boards }, choice) => boards.settings.toggle(LAYER_NAMES[choice]) },
      { keys: ['X'], en: 'Inspect the other replay', zh: '查看对比中的另一个回放',
        run: ({ playback }) => playback.inspect((playback.inspected + 1) % playback.sides.length) },
    ],
  },
  {
    en: 'Selection', zh: '选择',
    shortcuts: [
      { keys: ['P', 'N'], en: 'Previous, next unit', zh: '上一个、下一个单位',
        run: ({ playback }, choice) => selectNeighbour(playback, signOf(choice)) },
      { keys: ['Shift+W', 'Shift+A', 'Shift+S', 'Shift+D'], en: 'Cell by cell', zh: '逐格移动',
        run: ({ boards }, choice) => boards.board.moveSelection(DX[choice], DY[choice]) },
      { keys: ['/'], en: 'Find a unit', zh: '查找单位',
        run: (workspace) => workspace.search.focus() },
      { keys: ['K', 'J'], en: 'Its previous, next event', zh: '它的上一个、下一个事件',
        run: async (workspace, choice) => (await workspace.showInspector()).stepEvent(signOf(choice)) },
      { keys: ['Esc'], en: 'Select nothing', zh: '取消选择',
        run: ({ playback }) => playback.select(undefined) },
    ],
  },
];

/** Goes by id, and from the last unit on to the first. */
function selectNeighbour(playback: Playback, direction: number): void {
  const { id, count } = playback.frame.units;
  const ids = id.subarray(0, count);
  const from = playback.selectedUnit ?? -1;
  const found =
    direction > 0
      ? (ids.find((other) => other > from) ?? ids.at(0))
      : (ids.findLast((other) => other < from) ?? ids.at(-1));
  if (found !== undefined) playback.selectUnit(found);
}

const FIELDS = 'textarea, select, input:not([type="checkbox"]), [contenteditable]';
const KEY_NAMES: Record<string, string> = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc', '=': '+' };

/** Undefined for a key that belongs to the browser or to the control in focus. */
export function nameOfKey(event: KeyboardEvent): string | undefined {
  const { shiftKey, altKey, ctrlKey, metaKey } = event;
  const key = latinKey(event);
  // Many layouts type brackets with AltGr, which also reports Ctrl and Alt.
  const modified = (altKey || ctrlKey || metaKey) && !event.getModifierState('AltGraph');
  if (event.defaultPrevented || modified || isForControl(event)) return undefined;
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  // Which symbols take Shift depends on the layout, so it only counts for the other keys.
  return shiftKey && /^[A-Z←→]/.test(name) ? `Shift+${name}` : name;
}

/** Escape leaves a field, which gives the keys back to the viewer. */
export function leaveFieldOnEscape(event: KeyboardEvent): void {
  const [target] = event.composedPath();
  if (event.key === 'Escape' && !event.isComposing && target instanceof HTMLElement && target.matches(FIELDS))
    target.blur();
}

function isForControl(event: KeyboardEvent): boolean {
  const path = event.composedPath().filter((target) => target instanceof Element);
  if (path.some((element) => element.matches('dialog, [popover]'))) return true;
  const [target] = path;
  if (target.matches(FIELDS)) return true;
  return event.key === ' ' && target.matches('button, summary, input') && isUsingKeyboard();
}

export function runShortcut(workspace: ArenaWorkspace, key: string): boolean {
  const shortcut = SHORTCUT_GROUPS.flatMap(({ shortcuts }) => shortcuts).find(({ keys }) => keys.includes(key));
  shortcut?.run(workspace, shortcut.keys.indexOf(key));
  return shortcut !== undefined;
}
