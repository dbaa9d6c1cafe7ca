import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { ArenaError, optionError } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import { findName } from '../scenario/spelling.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    /** The file exists, but is in no language that arena loads by itself. */
    'strategy-is-a-program': object;
  }
}

const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,63}$/u;

/** Reads `[NAME=]FILE`. The name defaults to the file's stem. */
export function parseStrategySpec(spec: string): { name: string; file: string } {
  const [, given, file = spec] = (!existsSync(spec) && /^([^=/\\]*)=(.*)$/.exec(spec)) || [];
  const name = nameFor(given ?? basename(file, extname(file)));
  if (!isScriptName(file)) {
    const problem = `A strategy is a .ts, .js or .py file, not "${file}".`;
    const meant = [`${file}.ts`, `${file}.js`, `${file}.py`].find((path) => existsSync(path));
    if (meant) throw new ArenaError('strategy', `${problem} Did you mean "${meant}"?`, { file });
    throw new ArenaError(
      'strategy',
      problem,
      { file },
      { kind: existsSync(file) ? 'strategy-is-a-program' : 'strategy-not-a-file' },
    );
  }
  const problem = problemWithName(name);
  if (problem) throw new ArenaError('strategy', problem, { file }, { kind: 'strategy-needs-name', file });
  return { name, file };
}

/** Reads `NAME=COMMAND`. */
export function parseProgramSpec(spec: string): { name: string; command: string } {
  const [, given, command] = /^([^=/\\]+)=(.*)$/s.exec(spec) ?? [];
  if (given === undefined) throw optionError('programs', spec, 'Expected NAME=COMMAND, as in rusher=./rusher.');
  const name = nameFor(given);
  const problem = problemWithName(name);
  if (problem) throw optionError('programs', spec, problem);
  return { name, command };
}

/** Names match in any letter case, so Blinker.ts takes the place of the blinker. */
function nameFor(typed: string): string {
  return findName(typed, [...BUILT_IN_STRATEGIES.keys()]) ?? typed;
}

function problemWithName(name: string): string | undefined {
  if (findName(name, ['pawn'])) return 'The pawn is part of the rules, so a file cannot take its name.';
  if (!NAME.test(name)) return `"${name}" cannot be a strategy's name: use up to 64 letters, digits and dashes.`;
  return undefined;
}
