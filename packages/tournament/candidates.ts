// Finds the entrants that a tournament's arguments mean, and gives each a name of its own. No file is opened yet.
import * as fs from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { ArenaError } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import { didYouMean } from '../core/suggest.ts';
import { fileError, isFolder } from '../host/file-error.ts';
import { parseProgramSpec } from '../host/strategy-spec.ts';
import { findName, foldKey } from '../scenario/spelling.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';

const BUILT_IN_NAMES = ['pawn', ...BUILT_IN_STRATEGIES.keys()];
const ENTRY_FILE = /^bot\.(ts|js|py)$/i;
/** What editors, archivers and package managers leave in a folder. */
const CLUTTER = /^\.|^(node_modules|__pycache__|__MACOSX)$|\.d\.[cm]?ts$/;
const LONGEST_STRATEGY_NAME = 56;

export type Origin =
  | { readonly type: 'built-in' }
  | { readonly type: 'file'; readonly file: string; readonly isSingleFile: boolean }
  | { readonly type: 'program'; readonly command: string }
  | { readonly type: 'unusable'; readonly problem: string };

/** An entrant that has not been loaded yet. */
export interface Candidate {
  /** As the results show it. */
  readonly name: string;
  /** Its name in replays, which `--strategy NAME=FILE` accepts and no other strategy has. */
  readonly strategy: string;
  readonly origin: Origin;
}

interface Found {
  /** The names that it could go by, the plainest first. */
  readonly names: readonly string[];
  /** Equal for an entrant that was given twice. */
  readonly identity: string;
  readonly origin: Origin;
}

/** `ignored` are the tournament's own outputs. `skipped` lists what the folders hold beside bots. */
export function findCandidates(specs: readonly string[], programs: readonly string[], ignored: readonly string[]) {
  const skipped: string[] = [];
  const isIgnored = (path: string) => ignored.some((output) => resolve(output) === resolve(path));

  function inFolder(folder: string): Found[] {
    return listFolder(folder).flatMap((name) => {
      const path = join(folder, name);
      if (isIgnored(path)) return [];
      const found = botAt(path);
      if (!found) skipped.push(path);
      return found ?? [];
    });
  }

  const found = [
    ...specs.flatMap((spec) => (isFolder(spec) ? inFolder(spec) : [namedBySpec(spec)])),
    ...programs.map(parseProgramSpec).map(({ name, command }): Found => {
      return { names: [name], identity: `${name}=${command}`, origin: { type: 'program', command } };
    }),
  ];
  const distinct = [...new Map(found.map((each) => [each.identity, each])).values()];
  return { candidates: withStrategyNames(distinct, uniqueNames(distinct)), skipped };
}

function namedBySpec(spec: string): Found {
  if (fs.existsSync(spec)) return requireBot(spec);
  const builtIn = findName(spec, BUILT_IN_NAMES);
  if (builtIn) return { names: [builtIn], identity: builtIn, origin: { type: 'built-in' } };
  const [, name, path] = /^([^=/\\]+)=(.+)$/s.exec(spec) ?? [];
  if (name !== undefined && fs.existsSync(path)) return { ...requireBot(path), names: [name], identity: spec };
  const hint = didYouMean(spec, BUILT_IN_NAMES);
  throw new ArenaError('usage', `There is no file, folder or built-in strategy called "${path ?? spec}".${hint}`);
}

function botAt(path: string): Found | undefined {
  if (isFolder(path)) return folderBot(path);
  return isScriptName(path) ? fileBot(path) : undefined;
}

function requireBot(path: string): Found {
  const found = botAt(path);
  if (found) return found;
  throw ArenaError.at('usage', 'An entrant is a .ts, .js or .py file, or a folder of them.', { file: path });
}

function fileBot(file: string): Found {
  const names = [basename(file, extname(file)), ...pathEndings(file)];
  return { names, identity: resolve(file), origin: { type: 'file', file, isSingleFile: true } };
}

/** Undefined if the folder holds no code at all. */
function folderBot(folder: string): Found | undefined {
  const names = [basename(resolve(folder)), ...pathEndings(folder).map((ending) => `${ending}/`)];
  const found = (origin: Origin) => ({ names, identity: resolve(folder), origin });
  let files: string[];
  try {
    files = listFolder(folder);
  } catch {
    return found({ type: 'unusable', problem: 'Its folder cannot be read.' });
  }
  const entries = files.filter((name) => ENTRY_FILE.test(name));
  if (entries.length === 1) return found({ type: 'file', file: join(folder, entries[0]), isSingleFile: false });
  if (entries.length > 1)
    return found({ type: 'unusable', problem: `Its folder has ${entries.join(' and ')}. Keep one of them.` });
  const isNested = (name: string) =>
    ['bot.ts', 'bot.js', 'bot.py'].some((entry) => fs.existsSync(join(folder, name, entry)));
  if (!files.some((name) => isScriptName(name) || isNested(name))) return undefined;
  return found({ type: 'unusable', problem: 'Its folder has no bot.ts, bot.js or bot.py.' });
}

/** `bot.ts`, then `v1/bot.ts`. Longer ones would publish the machine's folders. */
function pathEndings(path: string): string[] {
  return [basename(resolve(path)), `${basename(dirname(resolve(path)))}/${basename(resolve(path))}`];
}

/** Entrants whose names are equal move on to their next ones, until all differ. */
function uniqueNames(found: readonly Found[]): string[] {
  for (let levels = found.map(() => 0); ;) {
    const names = found.map((each, index) => each.names[levels[index]].normalize('NFC'));
    const rivalOf = (index: number) => names.findIndex((name, other) => other !== index && name === names[index]);
    const clashing = [...names.keys()].filter((index) => rivalOf(index) >= 0);
    if (clashing.length === 0) return names;
    const movable = clashing.filter((index) => levels[index] < found[index].names.length - 1);
    if (movable.length === 0) {
      const [first, second] = [clashing[0], rivalOf(clashing[0])].map((index) => describe(found[index]));
      throw new ArenaError(
        'usage',
        `${first} and ${second} are both named "${names[clashing[0]]}". Rename one of them.`,
      );
    }
    levels = levels.map((level, index) => level + Number(movable.includes(index)));
  }
}

function describe({ origin, identity }: Found): string {
  return origin.type === 'file' ? origin.file : origin.type === 'built-in' ? 'a built-in strategy' : identity;
}

/** A bot never takes the name of a built-in strategy, as it would then play that one's spare seats too. */
function withStrategyNames(found: readonly Found[], names: readonly string[]): Candidate[] {
  const taken = new Set(BUILT_IN_NAMES.map(foldKey));
  const strategies = new Map<string, string>();
  for (const name of names.filter((_, index) => found[index].origin.type !== 'built-in').sort()) {
    const allowed = name.replace(/[^\p{L}\p{M}\p{N}_. -]|^[^\p{L}\p{N}_]/gu, '_');
    const stem = Array.from(allowed).slice(0, LONGEST_STRATEGY_NAME).join('').trim();
    let strategy = stem;
    for (let number = 2; taken.has(foldKey(strategy)); number++) strategy = `${stem}-${number}`;
    taken.add(foldKey(strategy));
    strategies.set(name, strategy);
  }
  return found.map(({ origin }, index) => ({
    name: names[index],
    strategy: strategies.get(names[index]) ?? names[index],
    origin,
  }));
}

function listFolder(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder)
      .filter((name) => !CLUTTER.test(name))
      .sort();
  } catch (error) {
    throw fileError(error, 'read', folder);
  }
}
