import COLOR_NAMES from 'color-name';
import { LIMITS } from '../core/limits.ts';
import { formatCount } from '../core/text.ts';
import { Mistake, nearestHint, punctuationHint, quote, suggest, type KeyPath } from './mistake.ts';
import type { Scenario } from './scenario.ts';
import type { Draft } from './schema.ts';
import { fold, foldKey, numberOf } from './spelling.ts';

export type FindTeam = (typed: number | string, path: KeyPath) => number | 'each';

const SHARED_NAME = -1;

export function resolveTeams(written: Draft['teams']): Scenario['teams'] {
  if (written.length > LIMITS.teams) throw tooManyTeams(['teams']);
  return written.map((team, index) => {
    const { name, color } = typeof team === 'string' ? { name: team, color: undefined } : team;
    return { ...(name && { name }), ...(color && { color: readColor(color, ['teams', index, 'color']) }) };
  });
}

function readColor(written: string, path: KeyPath): string {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(fold(written))?.[1];
  if (digits !== undefined) return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
  const channels = Object.entries(COLOR_NAMES).find(([name]) => name === foldKey(written))?.[1];
  if (channels) return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
  const hint = nearestHint(written, Object.keys(COLOR_NAMES));
  throw new Mistake(path, `Expected a colour such as "#d33" or "teal", found ${quote(written)}.${hint}`);
}

/** Looks up a team by its number, its name or `each`. */
export function teamFinder(teams: Scenario['teams']): FindTeam {
  const numbers = new Map<string, number>();
  for (const [team, { name }] of teams.entries()) {
    if (name !== undefined) numbers.set(fold(name), numbers.has(fold(name)) ? SHARED_NAME : team);
  }
  return (typed, path) => {
    const number = numberOf(typed);
    if (number !== undefined) return checkNumber(number, path);
    const name = String(typed);
    if (fold(name) === 'each') return 'each';
    const team = numbers.get(fold(name));
    if (team === SHARED_NAME) throw new Mistake(path, `Several teams are named ${quote(name)}. Give a number.`);
    if (team !== undefined) return team;
    const names = teams.flatMap((known) => known.name ?? []);
    const hint =
      names.length > 0
        ? punctuationHint(names.find((known) => known.includes(name)) ?? '') || suggest(name, [...names, 'each'])
        : ' Give a number, "each", or a name listed in "teams".';
    throw new Mistake(path, `Unknown team ${quote(name)}.${hint}`);
  };
}

function checkNumber(team: number, path: KeyPath): number {
  if (team >= LIMITS.teams) throw tooManyTeams(path);
  if (Number.isInteger(team) && team >= 0) return team;
  throw new Mistake(path, `Expected a team's name or a whole number from 0, found ${team}.`);
}

function tooManyTeams(path: KeyPath): Mistake {
  const problem = `That is past the limit of ${formatCount(LIMITS.teams)} teams, numbered from 0.`;
  return new Mistake(path, problem, { code: 'limit' });
}
