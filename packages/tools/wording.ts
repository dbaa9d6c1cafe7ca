// English for what the checks find, shared by the library and the command.
import type { UntestedTurns } from '../conditions/matcher.ts';
import type { MatchEvent } from '../core/events.ts';
import { countOf, printable } from '../core/text.ts';
import { describeRounds } from '../replay/damage.ts';
import { isContainer } from './frame-difference.ts';
import type { Difference } from './round-difference.ts';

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

export function untestedText({ team, strategy, cause, turns, from, to }: UntestedTurns): string {
  const which = `${countOf(turns, 'turn')} of team ${team}'s ${quotedNames([strategy])} in ${describeRounds({ from, to })}`;
  const why = cause === 'trace-level' ? 'the replay has no traces of them' : 'they traced more than a trace holds';
  return `The condition could not be tested on ${which}: ${why}.`;
}

export function quotedNames(names: readonly string[]): string {
  return names.map((name) => `"${printable(name)}"`).join(' and ');
}

export function unitOf(event: MatchEvent): number | undefined {
  return 'unit' in event ? event.unit : undefined;
}
