import type { Cell } from '../../../packages/core/grid.ts';
import { arenaCommand } from '../../../packages/core/shell.ts';
import type { StatName } from '../../../packages/core/stats.ts';
import type { PlannedChange } from '../../playback/playback.ts';
import type { ReplayFile } from '../../playback/track.ts';
import { strategyFlags } from '../run/strategy-flags.ts';

/** Named here because the strategies themselves, like the engine, stay out of the page. */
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

/** What a fork is to be, in the words of `arena fork`. */
export interface Plan {
  readonly round: number;
  readonly set: readonly string[];
  readonly remove: readonly number[];
  readonly dropLater: boolean;
}

export function planOf(round: number, changes: readonly Change[], dropLater: boolean): Plan {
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

export function forkCommand(file: ReplayFile, { round, set, remove, dropLater }: Plan): string {
  const asPath = (name: string) => (name.startsWith('-') ? `./${name}` : name);
  const flags = [
    ...set.flatMap((setting) => ['--set', setting]),
    ...remove.flatMap((unit) => ['--remove', unit]),
    ...(dropLater ? ['--drop-later'] : []),
    ...strategyFlags(file.replay.header.strategies.map(({ name }) => name)),
  ];
  return arenaCommand('fork', asPath(file.name), '--round', round, ...flags, '-o', asPath(forkName(file)));
}
