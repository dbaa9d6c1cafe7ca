import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { ArenaError } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import { findName } from '../scenario/spelling.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,63}$/u;

/** Reads `[NAME=]FILE`. The name defaults to the file's stem. */
export function parseStrategySpec(spec: string): { name: string; file: string } {
  const [, given, file = spec] = (!existsSync(spec) && /^([^=/\\]*)=(.*)$/.exec(spec)) || [];
  const typed = given ?? basename(file, extname(file));
  // Names match in any letter case, so Blinker.ts takes the place of the blinker.
  const name = findName(typed, [...BUILT_IN_STRATEGIES.keys()]) ?? typed;
  const problem = problemWith(name, file);
  if (problem) throw new ArenaError('strategy', problem, { file });
  return { name, file };
}

function problemWith(name: string, file: string): string | undefined {
  if (!isScriptName(file)) {
    const meant = [`${file}.ts`, `${file}.js`].find((path) => existsSync(path));
    const fix = meant ? `Did you mean "${meant}"?` : 'To give a team a built-in strategy, write --use TEAM=NAME.';
    return `A strategy is a .ts or .js file, not "${file}". ${fix}`;
  }
  const fix = `Name it with --strategy NAME=${file}.`;
  if (findName(name, ['pawn'])) return `The pawn is part of the rules, so a file cannot take its name. ${fix}`;
  if (!NAME.test(name)) return `"${name}" cannot be a strategy's name: use up to 64 letters, digits and dashes. ${fix}`;
  return undefined;
}
