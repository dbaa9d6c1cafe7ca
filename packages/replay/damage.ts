import { ArenaError } from '../core/errors.ts';
import type { RoundRange } from './replay.ts';

/** `what` completes "The replay is damaged: …". */
export function damaged(what: string): ArenaError {
  return new ArenaError('damaged', `The replay is damaged: ${what}.`);
}

export function isDamage(error: unknown): error is ArenaError {
  return error instanceof ArenaError && error.code === 'damaged';
}

/** Gives `undefined` in place of damage, for a part that a reader can do without. */
export async function unlessDamaged<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}

/** `round 7`, `rounds 7 to 12`. */
export function describeRounds({ from, to }: RoundRange): string {
  return from === to ? `round ${from}` : `rounds ${from} to ${to}`;
}

/** In ascending order, with those that touch or overlap made one. */
export function mergeRanges(ranges: readonly RoundRange[]): RoundRange[] {
  const merged: { from: number; to: number }[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from <= last.to + 1) last.to = Math.max(last.to, to);
    else merged.push({ from, to });
  }
  return merged;
}

/** The parts of `whole` that none of the ascending `ranges` covers. */
export function gapsIn(whole: RoundRange, ranges: readonly RoundRange[]): RoundRange[] {
  const starts = [whole.from, ...ranges.map(({ to }) => to + 1)];
  return starts
    .map((from, index) => ({ from, to: index < ranges.length ? ranges[index].from - 1 : whole.to }))
    .filter(({ from, to }) => from <= to);
}
