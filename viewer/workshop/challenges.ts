import { findSave } from '../../packages/scenario/saves.ts';
import type { Language } from '../ui/preferences.ts';
import army from './challenges/army.yaml?raw';
import outnumbered from './challenges/outnumbered.yaml?raw';
import target from './challenges/target.yaml?raw';
import wall from './challenges/wall.yaml?raw';

/** The bot plays team 0. In a lesson, `code` stands between backticks. */
export interface Challenge extends Record<Language, { readonly title: string; readonly lesson: string }> {
  /** Also the name of its scenario's file. */
  readonly id: string;
  readonly scenario: string;
}

// oxfmt-ignore
export const CHALLENGES: readonly Challenge[] = [
  {
    id: 'target', scenario: target,
    en: { title: 'Target practice', lesson: 'Each turn, `decide` looks at its `view` and returns one action: walk up to the target, and strike.' },
    zh: { title: '打靶', lesson: '每次行动时，`decide` 查看 `view` 并返回一个动作：走到靶子旁边，然后攻击。' },
  },
  {
    id: 'wall', scenario: wall,
    en: { title: 'Round the wall', lesson: 'The best step can lead into a dead end, so ask `view.pathTo(enemy)` for a way and step to its first cell.' },
    zh: { title: '绕过高墙', lesson: '眼前最好的一步可能走进死胡同。用 `view.pathTo(enemy)` 找路，再走到路径的第一格。' },
  },
  {
    id: 'outnumbered', scenario: outnumbered,
    en: { title: 'Outnumbered', lesson: 'The nearest enemy is not the most dangerous: weigh all of `view.enemies()` by their `atk` and `hp`.' },
    zh: { title: '以少敌多', lesson: '最近的敌人不一定最危险：按 `atk` 和 `hp` 权衡 `view.enemies()` 中的每一个。' },
  },
  {
    id: 'four-algorithms', scenario: findSave(9).text,
    en: { title: 'Three heroes', lesson: 'Each of `view.crystals()` makes you stronger, and your seat has an ability: `blink` to a cell in reach.' },
    zh: { title: '三位英雄', lesson: '每颗 `view.crystals()` 都会让你变强，你的席位还带有技能：用 `blink` 瞬移到附近的格子。' },
  },
  {
    id: 'grand-contest', scenario: findSave(10).text,
    en: { title: 'The grand contest', lesson: 'You see only what is near, so keep a goal in `view.memory`, scout, and heal at `view.springs()`.' },
    zh: { title: '群雄争霸', lesson: '你只能看到附近。把目标记在 `view.memory` 里，四处侦察，并到 `view.springs()` 疗伤。' },
  },
  {
    id: 'army', scenario: army,
    en: { title: 'An army', lesson: 'Many units win by striking the same enemy: `defineTeamStrategy` gives them a `plan` and a shared `teamMemory`.' },
    zh: { title: '一支军队', lesson: '集中攻击同一个敌人才能取胜：`defineTeamStrategy` 为全队提供 `plan` 和共享的 `teamMemory`。' },
  },
];

export function challengeOf({ scenario, team }: { scenario: string; team?: number }): Challenge | undefined {
  return CHALLENGES.find((challenge) => team === 0 && challenge.scenario === scenario);
}
