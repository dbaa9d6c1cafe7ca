import type { MatchEvent } from '../../../core/events.ts';
import { formatCount, printable } from '../../../core/text.ts';
import { isContainer } from '../../../tools/frame-difference.ts';
import type { Difference } from '../../../tools/round-difference.ts';

const LONGEST_VALUE = 60;

/** Any value of a header, a frame or an event, on one short line. */
export function valueText(value: unknown): string {
  const text = plainText(value, 3);
  return printable(text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text);
}

function plainText(value: unknown, depth: number): string {
  if (value === null || value === undefined) return 'none';
  if (!isContainer(value)) return typeof value === 'string' ? JSON.stringify(value) : `${value as number}`;
  if (depth === 0) return '…';
  const entries = Object.entries(value).slice(0, LONGEST_VALUE);
  if (Array.isArray(value)) return `[${entries.map(([, item]) => plainText(item, depth - 1)).join(', ')}]`;
  return `{ ${entries.map(([key, item]) => `${key}: ${plainText(item, depth - 1)}`).join(', ')} }`;
}

/** `round 12, unit 7, hp: 100 recorded, 101 replayed`, where `sides` gives the last words. */
export function differenceText(difference: Difference, sides: readonly [string, string]): string {
  const { round, field, a, b } = difference;
  if (difference.in === 'length') return `round ${round} is only ${a ? sides[0] : sides[1]}`;
  const owners = (['unit', 'spawner', 'team'] as const).filter((owner) => difference[owner] !== undefined);
  const what = { turn: `its turn's "${field}"`, order: 'its place in the order of turns', state: field }[difference.in];
  const where = [`round ${round}`, ...owners.map((owner) => `${owner} ${difference[owner]}`), what].join(', ');
  return `${where}: ${valueText(a)} ${sides[0]}, ${valueText(b)} ${sides[1]}`;
}

/** `3, 7-9, 12`, cut short when long. */
export function idsText(ids: readonly number[], mostRuns = 12): string {
  const runs: [number, number][] = [];
  for (const id of ids) {
    if (runs.at(-1)?.[1] === id - 1) runs.at(-1)![1] = id;
    else runs.push([id, id]);
  }
  const shown = runs.slice(0, mostRuns).map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`));
  const rest = runs.slice(mostRuns).reduce((count, [from, to]) => count + to - from + 1, 0);
  return `${shown.join(', ')}${rest > 0 ? ` and ${formatCount(rest)} more` : ''}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => `  ${line}`.trimEnd());
}

export function unitOf(event: MatchEvent): number | undefined {
  return 'unit' in event ? event.unit : undefined;
}
