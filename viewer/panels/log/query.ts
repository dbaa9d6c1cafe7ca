import type { Kind } from '../../../packages/reading/event-facts.ts';

/** Which events the log lists and looks for. All its parts must hold. */
export interface Query {
  /** A condition, as `--where` takes it. */
  readonly where: string;
  /** None stands for all. */
  readonly kinds: readonly Kind[];
  readonly team?: number;
  readonly unit?: number;
}

export function isOpen({ where, kinds, team, unit }: Query): boolean {
  return where.trim() === '' && kinds.length === 0 && team === undefined && unit === undefined;
}
