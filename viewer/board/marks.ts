import type { Cell } from '../../packages/core/grid.ts';
import { defineStrings } from '../ui/strings.ts';
import type { Viewport } from './camera.ts';

const ENGLISH = {
  forest: 'Forest',
  mountain: 'Mountain',
  spring: 'Spring',
  spawner: 'Spawner',
  attackCrystal: 'Crystal of attack',
  visionCrystal: 'Crystal of vision',
  selected: 'Selected',
  range: 'Range of {unit}',
  vision: 'Vision of {unit}',
  unseen: 'Unseen by {unit}',
  target: 'Target of {unit}',
  chosen: 'Option chosen',
  marked: 'Marked by {unit}',
  score: 'Score',
  plan: 'Path',
  otherPath: 'Other path',
  actor: 'Has just acted',
  attack: 'Attack',
  bolt: 'Hit by an ability',
  death: 'Died here',
  heal: 'Healed',
  buff: 'Gained a buff',
  buffed: 'Has a buff',
  pickup: 'Took a crystal',
  edited: 'Changed by a fork',
  teleport: 'Teleport',
  split: 'Split in two',
  rewind: 'Rewound round',
  rewinder: 'Used the rewind',
  restored: 'Put back by the rewind',
  differs: 'Differs between A and B',
  same: 'Faded: the same in A and B',
  planned: 'What-if change',
  did: 'What it did',
  would: 'What the edited bot would do',
  blockingUnit: 'Blocked by a unit',
  blockingSpawner: 'Blocked by a spawner',
  blockingMountain: 'Blocked by a mountain',
  failedStep: 'Failed step',
  trail: 'Trail',
  targetLine: 'Line to a target',
  deaths: 'Deaths so far',
};

/** Each thing that the board draws, apart from the units themselves. */
export type MarkName = keyof typeof ENGLISH;

/** In the order in which the key lists them: what stays longest comes first, so that few rows move. */
const MARK_NAMES = Object.keys(ENGLISH) as MarkName[];

const text = defineStrings({
  en: ENGLISH,
  zh: {
    forest: '森林',
    mountain: '山',
    spring: '泉水',
    spawner: '生成器',
    attackCrystal: '攻击水晶',
    visionCrystal: '视野水晶',
    selected: '已选中',
    range: '{unit} 的射程',
    vision: '{unit} 的视野边界',
    unseen: '{unit} 看不到',
    target: '{unit} 的目标',
    chosen: '选中的选项',
    marked: '{unit} 标记的格子',
    score: '得分',
    plan: '路径',
    otherPath: '其他路径',
    actor: '刚刚行动',
    attack: '攻击',
    bolt: '技能命中',
    death: '在此阵亡',
    heal: '得到治疗',
    buff: '获得增益',
    buffed: '带有增益',
    pickup: '拾取水晶',
    edited: '被分支改动',
    teleport: '传送',
    split: '一分为二',
    rewind: '发生回溯的回合',
    rewinder: '发动了回溯',
    restored: '被回溯放回',
    differs: 'A 与 B 中不同',
    same: '淡色：A 与 B 中相同',
    planned: '“假如”的改动',
    did: '原来的做法',
    would: '修改后的机器人的做法',
    blockingUnit: '被单位占据',
    blockingSpawner: '被生成器占据',
    blockingMountain: '被山阻挡',
    failedStep: '受阻的移动',
    trail: '轨迹',
    targetLine: '目标连线',
    deaths: '累计阵亡',
  },
});

export interface Mark {
  readonly name: MarkName;
  /** A path's own label, or the number that a cell holds. */
  readonly detail?: string;
  /** The two ends of a scale of colours. */
  readonly scale?: readonly [low: string, high: string];
}

/** `unit` is the selected unit's name. */
export function markLabel({ name, detail }: Mark, unit: string): string {
  const label = text()[name].replace('{unit}', () => unit);
  if (detail === undefined) return label;
  return name === 'plan' || name === 'otherPath' ? detail : `${label} ${detail}`;
}

/** How far from a line the pointer may be, in cells. */
const LINE_SLACK = 0.3;

/**
 * The marks of one picture, each noted by the code that draws it, so that the key and the pointer name exactly what
 * is on screen. Places are in cells, with whole numbers at the cells' middles.
 */
export class DrawnMarks {
  readonly #listed = new Map<string, Mark>();
  readonly #shapes: { readonly mark: Mark; readonly covers: (place: Cell) => boolean }[] = [];

  constructor(private readonly view: Viewport) {}

  /** One entry for each kind of mark, and for each label of a path. */
  get listed(): Mark[] {
    return inKeyOrder([...this.#listed.values()]);
  }

  /** The marks at a place, the last drawn first. */
  under(place: Cell): Mark[] {
    const found = this.#shapes.filter(({ covers }) => covers(place)).map(({ mark }) => [idOf(mark), mark] as const);
    return [...new Map(found).values()].reverse();
  }

  /** Puts a mark in the key only. */
  list(mark: Mark): void {
    this.#listed.set(idOf(mark), mark);
  }

  area(name: MarkName, covers: (place: Cell) => boolean): void {
    this.#add({ name }, covers);
  }

  cell(name: MarkName, at: Cell, reach = 0.55): void {
    if (this.view.shows(...at, 0)) this.#add({ name }, (place) => isNear(place, at, reach));
  }

  /** A cell's score is named under the pointer, while the key has one scale for them all. */
  score(at: Cell, detail: string): void {
    this.#shapes.push({ mark: { name: 'score', detail }, covers: (place) => isNear(place, at, 0.5) });
  }

  line(name: MarkName, corners: readonly Cell[], detail?: string): void {
    const legs = corners.map((to, index) => [corners[Math.max(0, index - 1)], to] as const);
    if (!legs.some(([from, to]) => this.#mayShow(from, to))) return;
    this.#add({ name, detail }, (place) => legs.some(([from, to]) => distanceToLine(place, from, to) <= LINE_SLACK));
  }

  #mayShow(from: Cell, to: Cell): boolean {
    return [this.view.columns, this.view.rows].every(
      ([first, end], axis) => Math.max(from[axis], to[axis]) >= first && Math.min(from[axis], to[axis]) < end,
    );
  }

  #add(mark: Mark, covers: (place: Cell) => boolean): void {
    this.list(mark);
    this.#shapes.push({ mark, covers });
  }
}

/** Without repeats: of two marks that are alike, the later is kept. */
export function inKeyOrder(marks: readonly Mark[]): Mark[] {
  const distinct = new Map(marks.map((mark) => [idOf(mark), mark]));
  return [...distinct.values()].sort((a, b) => MARK_NAMES.indexOf(a.name) - MARK_NAMES.indexOf(b.name));
}

function idOf({ name, detail }: Mark): string {
  return detail === undefined ? name : `${name} ${detail}`;
}

function isNear([x, y]: Cell, at: Cell, reach: number): boolean {
  return Math.abs(x - at[0]) <= reach && Math.abs(y - at[1]) <= reach;
}

function distanceToLine([x, y]: Cell, from: Cell, to: Cell): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(x - from[0] - dx * share, y - from[1] - dy * share);
}
