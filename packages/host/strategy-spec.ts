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
  if (!isScriptName(file)) {
    const problem = `A strategy is a .ts or .js file, not "${file}".`;
    const meant = [`${file}.ts`, `${file}.js`].find((path) => existsSync(path));
    if (meant) throw new ArenaError('strategy', `${problem} Did you mean "${meant}"?`, { file });
    throw new ArenaError('strategy', problem, { file }, { kind: 'strategy-not-a-file' });
  }
  const problem = problemWithName(name);
  if (problem) throw new ArenaError('strategy', problem, { file }, { kind: 'strategy-needs-name', file });
  return { name, file };
}

function problemWithName(name: string): string | undefined {
  if (findName(name, ['pawn'])) return 'The pawn is part of the rules, so a file cannot take its name.';
  if (!NAME.test(name)) return `"${name}" cannot be a strategy's name: use up to 64 letters, digits and dashes.`;
  return undefined;
}
