import type { UnitState } from '../../../packages/core/figures.ts';
import type { Cell } from '../../../packages/core/grid.ts';
import { arenaCommand } from '../../../packages/core/shell.ts';
import type { StatName } from '../../../packages/core/stats.ts';
import type { PlannedChange } from '../../playback/playback.ts';
import type { ReplayFile } from '../../playback/track.ts';
import { whatIfKey } from '../load-editor.ts';
import { strategyFlags } from '../run/job.ts';
import { readStored, writeStored } from '../storage.ts';

/** Listed by name, because only the worker loads the strategies themselves. */
export const BUILT_IN_NAMES = [
  'pawn',
  'blinker',
  'prophet',
  'tracker',
  'chaos',
  'splitter',
  'thief',
  'annealer',
  'soldier',
];

export type Change = { readonly unit: number } & (
  | { readonly field: StatName; readonly value: number }
  | { readonly field: 'at'; readonly value: Cell }
  | { readonly field: 'strategy'; readonly value: string }
  | { readonly field: 'removed'; readonly value: true }
);

/** What the user has asked of one replay. The tab keeps it, so it outlives the panel and a reload. */
export interface WhatIf {
  /** In the order in which they were made. */
  readonly changes: readonly Change[];
  readonly dropLater: boolean;
  /** The round that the fork on show starts from, if there is one. */
  readonly forkRound?: number;
}

export function recallWhatIf(file: ReplayFile): WhatIf {
  const stored = (readStored('sessionStorage', whatIfKey(file)) ?? { changes: [], dropLater: false }) as WhatIf;
  // JSON stores unlimited vision as null.
  return {
    ...stored,
    changes: stored.changes.map((change) => ({ ...change, value: change.value ?? Infinity }) as Change),
  };
}

export function saveWhatIf(file: ReplayFile, whatIf: WhatIf): void {
  writeStored('sessionStorage', whatIfKey(file), whatIf);
}

/**
 * The changes as the engine will make them. Hp is never above its maximum, so a change to either takes the other along,
 * and the later change wins.
 */
export function effectiveChanges(
  changes: readonly Change[],
  stateOf: (unit: number) => UnitState | undefined,
): Change[] {
  let result: Change[] = [];
  for (const change of changes) {
    const { unit } = change;
    const find = (field: string) => result.find((other) => other.unit === unit && other.field === field);
    const put = (made: Change) => (result = [...result.filter((other) => other !== find(made.field)), made]);
    put(change);
    if (change.field !== 'hp' && change.field !== 'maxHp') continue;
    const [hp, maxHp] = (['hp', 'maxHp'] as const).map((field) => find(field)?.value ?? stateOf(unit)?.[field]);
    if (Number(hp) > Number(maxHp)) put({ ...change, field: change.field === 'hp' ? 'maxHp' : 'hp' });
  }
  return result;
}

/** A fork, as the flags of `arena fork` describe it. */
export interface ForkPlan {
  readonly round: number;
  readonly set: readonly string[];
  readonly remove: readonly number[];
  readonly dropLater: boolean;
}

export function planOf(round: number, changes: readonly Change[], dropLater: boolean): ForkPlan {
  const remove = changes.flatMap(({ unit, field }) => (field === 'removed' ? unit : []));
  const set = changes
    .filter(({ unit }) => !remove.includes(unit))
    .map(({ unit, field, value }) => `unit.${unit}.${field}=${value === Infinity ? 'unlimited' : String(value)}`);
  return { round, set, remove, dropLater };
}

export function plannedChange({ unit, field, value }: Change): PlannedChange {
  return field === 'at' ? { unit, to: value } : { unit, removed: field === 'removed' };
}

export function forkName({ name }: ReplayFile): string {
  return `${name.replace(/.*\/|(\.(rpl|zip|part))+$/gi, '')}-what-if.rpl`;
}

export function forkCommand(file: ReplayFile, { round, set, remove, dropLater }: ForkPlan): string {
  const flags = [
    ...set.flatMap((setting) => ['--set', setting]),
    ...remove.flatMap((unit) => ['--remove', unit]),
    ...(dropLater ? ['--drop-later'] : []),
    ...strategyFlags(file.replay.header.strategies.map(({ name }) => name)),
  ];
  return arenaCommand('fork', file.name, '--round', round, ...flags, '-o', forkName(file));
}
