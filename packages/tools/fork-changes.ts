import { ArenaError, optionError, type ErrorDetails } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import type { Cell } from '../core/grid.ts';
import type { Intervention } from '../core/intervention.ts';
import type { Stage } from '../core/stage.ts';
import { STAT_NAMES } from '../core/stats.ts';
import { didYouMean } from '../core/suggest.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { MatchRunner } from './match-runner.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'fork-zero-hp': { readonly unit: number };
    'fork-unknown-strategy': object;
  }
}

/** A fork's changes as they are typed. */
export interface WrittenChanges {
  /** `unit.7.hp=1`, `unit.7.at=3,4`, `unit.7.x=3` or `unit.7.strategy=prophet`. */
  readonly set?: readonly string[];
  /** `TEAM=NAME`, for the team's living units. */
  readonly use?: readonly string[];
  readonly remove?: readonly number[];
  readonly seed?: string;
}

/** The match at the end of the last round that a fork shares with its source. */
export interface ForkPoint {
  readonly stage: Stage;
  readonly frame: Frame;
  readonly round: number;
}

const FIELDS = [...STAT_NAMES, 'at', 'x', 'y', 'strategy'] as const;
const SETTING = /^\s*units?(?:\.(\d+)|\[(\d+)\])\.(\w+)\s*=(.*)$/i;

/** Removals come first, so that another unit can take a freed cell. */
export function readChanges(point: ForkPoint, runner: MatchRunner, written: WrittenChanges): Intervention[] {
  const { set = [], use = [], remove = [], seed } = written;
  const round = point.round + 1;
  const changes: Intervention[] = [...new Set(remove)].map((unit) => ({ round, type: 'remove', unit }));
  for (const text of use) {
    const given = teamChanges(point, runner, text);
    for (const change of given) if (!remove.includes(change.unit)) changes.push(change);
  }
  for (const text of set) addSetting(changes, point, runner, text);
  return seed === undefined ? changes : [...changes, { round, type: 'seed', seed }];
}

function addSetting(changes: Intervention[], point: ForkPoint, runner: MatchRunner, text: string): void {
  const refuse = (problem: string, details?: ErrorDetails) => optionError('set', text, problem, details);
  const [, dotted, bracketed, typed, rest] = SETTING.exec(text) ?? [];
  if (typed === undefined) {
    throw refuse('a fork changes one unit at a time, as in unit.7.hp=1, unit.7.at=3,4 or unit.7.strategy=prophet.');
  }
  const field = FIELDS.find((name) => name.toLowerCase() === typed.toLowerCase());
  if (!field) throw refuse(`a fork can set ${FIELDS.join(', ')}.${didYouMean(typed, FIELDS)}`);

  const [round, unit, value] = [
    point.round + 1,
    Number(dotted ?? bracketed),
    rest.trim().replace(/^(["'])(.*)\1$/, '$2'),
  ];
  if (field === 'strategy') {
    changes.push({ round, type: 'strategy', unit, strategy: strategyNamed(runner, value) });
  } else if (field === 'at') {
    const [, x, y] = /^[[(]?\s*(-?\d+)\s*,\s*(-?\d+)\s*[\])]?$/.exec(value) ?? [];
    if (x === undefined) throw refuse('expected a cell, as in 3,4.');
    changes.push({ round, type: 'place', unit, at: [Number(x), Number(y)] });
  } else if (field === 'x' || field === 'y') {
    if (!/^-?\d+$/.test(value)) throw refuse('expected a whole number.');
    const [x, y] = takePlace(changes, point.frame, unit);
    changes.push({ round, type: 'place', unit, at: field === 'x' ? [Number(value), y] : [x, Number(value)] });
  } else if (field === 'vision' && /^(unlimited|null)$/i.test(value)) {
    changes.push({ round, type: 'set', unit, stat: field, value: null });
  } else {
    if (value === '' || !Number.isFinite(Number(value))) throw refuse('expected a number.');
    if (field === 'hp' && Number(value) === 0)
      throw refuse('a unit with no hp has to be removed.', { kind: 'fork-zero-hp', unit });
    changes.push({ round, type: 'set', unit, stat: field, value: Number(value) });
  }
}

/** The unit's cell after the changes so far. An earlier move is removed, so that setting x and then y is one move. */
function takePlace(changes: Intervention[], { units }: Frame, unit: number): Cell {
  for (const [index, change] of changes.entries()) {
    if (change.type !== 'place' || change.unit !== unit) continue;
    changes.splice(index, 1);
    return change.at;
  }
  const slot = slotOf(units, unit);
  return slot === NO_UNIT ? [0, 0] : [units.x[slot], units.y[slot]];
}

/** Reads `TEAM=NAME`. */
export function readUse(stage: Stage, runner: MatchRunner, text: string): { team: number; strategy: string } {
  const [, typed, name] = /^\s*(.+?)\s*=\s*(.+?)\s*$/.exec(text) ?? [];
  if (typed === undefined) throw optionError('use', text, 'expected TEAM=NAME, as in 0=prophet.');
  const found = stage.teams.find(
    (entry) => `${entry.team}` === typed || entry.name?.toLowerCase() === typed.toLowerCase(),
  );
  if (!found) throw optionError('use', text, `the match has no team "${typed}".`);
  return { team: found.team, strategy: strategyNamed(runner, name) };
}

function teamChanges({ stage, frame: { units }, round }: ForkPoint, runner: MatchRunner, text: string) {
  const { team, strategy } = readUse(stage, runner, text);
  const ids = [...units.id.subarray(0, units.count)].filter((_, slot) => units.team[slot] === team);
  if (ids.length === 0) throw optionError('use', text, `that team has no units after round ${round}.`);
  return ids.map((unit) => ({ round: round + 1, type: 'strategy' as const, unit, strategy }));
}

function strategyNamed({ signatures }: MatchRunner, typed: string): string {
  const names = signatures.map(({ name }) => name);
  const name = names.includes(typed) ? typed : names.find((known) => known.toLowerCase() === typed.toLowerCase());
  if (name !== undefined) return name;
  const hint = didYouMean(typed, names);
  throw new ArenaError(
    'strategy',
    `No strategy is called "${typed}".${hint}`,
    undefined,
    hint ? undefined : { kind: 'fork-unknown-strategy' },
  );
}
