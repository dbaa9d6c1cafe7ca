// A Python bot: its files, and how to start it. The other half is the module in python/arena_replay.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ArenaError } from '../core/errors.ts';
import { MOST_OWN_FILES, MOST_OWN_MB } from './command.ts';
import type { Program } from './conversation.ts';
import { findPython, isInside, type Interpreter } from './interpreters.ts';
import { jailed, OWN_FOLDER } from './jail.ts';

const MODULE = 'arena_replay';
const JAILED_MODULE_FOLDER = '/arena';
/** It first takes the current folder off the path, so that no file there can stand in for a standard module. */
const BOOTSTRAP = `import gc, sys
gc.disable()
sys.path[:] = [sys.argv[1], *filter(None, sys.path)]
from ${MODULE}._runner import main
main()`;
const PYTHON_ENVIRONMENT = { PYTHONHASHSEED: '0', PYTHONUTF8: '1', TZ: 'UTC' };
const STRING_OR_COMMENT = /#.*|("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\.|[^\\\n])*?\2/g;
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]*([.\p{ID_Continue}]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^;\n]*)/gmu;

export interface PythonFile {
  /** Relative to the folder of the first file, with `/` between folders. */
  readonly name: string;
  readonly text: string;
}

export interface PythonReading {
  /** Whether it comes from a stranger. Then a link out of its folder is refused. */
  readonly isConfined: boolean;
  /** Whether it is this file alone, so that none beside it can be imported. */
  readonly isSingleFile?: boolean;
  /** Called with each file that an import could mean, before it is looked for. */
  readonly onFile?: (path: string) => void;
}

let python: Promise<Interpreter> | undefined;
let isBytecodeCached = false;

/** The folder that holds the module. The build puts this code directly in dist/node. */
export function pythonModuleFolder(): string {
  return fileURLToPath(new URL('../../python', String(import.meta.url)));
}

/** Reads a bot, and the modules in its folder that its `import` statements lead to. None of them is run. */
export function readPythonFiles(
  file: string,
  { isConfined, isSingleFile, onFile }: PythonReading,
): (PythonFile & { path: string })[] {
  const entry = realpathSync(file);
  const folder = dirname(entry);
  const refuse = (problem: string) => ArenaError.at('strategy', problem, { file });
  const names = new Set([basename(entry)]);
  const files = [];
  let bytes = 0;
  for (const name of names) {
    const path = join(folder, name);
    if (isConfined && !isInside(realpathSync(path), folder))
      throw refuse(`It imports ${name}, a link out of its folder.`);
    if (names.size > MOST_OWN_FILES || (bytes += statSync(path).size) > MOST_OWN_MB * 2 ** 20)
      throw refuse(`A bot may have at most ${MOST_OWN_FILES} files, of ${MOST_OWN_MB} MB in all.`);
    const text = readText(path, join(dirname(file), name));
    files.push({ name, path, text });
    if (isSingleFile) break;
    for (const candidate of importedNames(name, text)) {
      onFile?.(join(folder, candidate));
      if (existsSync(join(folder, candidate)) && statSync(join(folder, candidate)).isFile()) names.add(candidate);
    }
  }
  return files;
}

function readText(path: string, file: string): string {
  const bytes = readFileSync(path);
  const declared =
    /^(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([-\w.]+)/.exec(bytes.toString('latin1', 0, 400))?.[1] ?? 'utf-8';
  try {
    const encoding = declared.replace(/^latin[-_]1$/i, 'latin1').replace(/^utf[-_]?8.*/i, 'utf-8');
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw ArenaError.at('strategy', 'It is not UTF-8 text. Save it as UTF-8.', { file });
  }
}

/** Every file that the imports in one file could mean. */
function* importedNames(name: string, text: string): Generator<string> {
  const code = text.replace(STRING_OR_COMMENT, '').replaceAll('\\\n', ' ');
  for (const [, from = '', list] of code.matchAll(IMPORT)) {
    const [, dots, parent] = /^(\.*)(.*)$/.exec(from)!;
    const start = dots ? posix.join(name, '../'.repeat(dots.length)) : '.';
    if (start.startsWith('..')) continue;
    for (const item of list.split(',')) {
      const parts = `${parent}.${/[.\p{ID_Continue}]+/u.exec(item)?.[0] ?? ''}`.split('.').filter(Boolean);
      if (!dots && parts[0] === MODULE) continue;
      for (let count = 1; count <= parts.length; count++) {
        const stem = posix.join(start, ...parts.slice(0, count));
        yield* [`${stem}/__init__.py`, `${stem}.py`];
      }
    }
  }
}

/**
 * A bot runs from the texts that were read, so an edit during a batch changes nothing. `folder` is where it came
 * from, for debuggers and for data files. With `memoryMb`, it runs in the sandbox. `file` is its name for messages.
 */
export async function programOfPython(
  files: readonly PythonFile[],
  { file, folder, isSingleFile, memoryMb }: { file: string; folder: string; isSingleFile?: boolean; memoryMb?: number },
): Promise<Program> {
  python ??= findPython(file);
  const interpreter = await python.catch((error: unknown) => {
    python = undefined;
    throw error;
  });
  const isJailed = memoryMb !== undefined;
  const texts = files.map(({ name, text }) => [name, text]);
  const bot = {
    folder: isJailed ? OWN_FOLDER : folder,
    files: texts,
    isSingleFile: !!isSingleFile,
    isSandboxed: isJailed,
  };
  const preamble = `${JSON.stringify(bot)}\n`;
  const argv = [interpreter.executable, '-c', BOOTSTRAP, isJailed ? JAILED_MODULE_FOLDER : pythonModuleFolder()];
  if (!isJailed) return { preamble, launch: { argv, env: { ...process.env, ...PYTHON_ENVIRONMENT } } };
  cacheBytecode(interpreter);
  const program = {
    argv,
    files: files.map(({ name, text }) => ({ name, bytes: new TextEncoder().encode(text) })),
    interpreter,
    folders: { [JAILED_MODULE_FOLDER]: pythonModuleFolder() },
    // Otherwise numpy sets aside memory for a thread on each processor.
    env: { ...PYTHON_ENVIRONMENT, OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' },
    memoryMb,
  };
  return { preamble, launch: jailed(program, file) };
}

/** Python compiles the module at each start unless it can keep the result, and in the sandbox it can write nothing. */
function cacheBytecode({ executable }: Interpreter): void {
  if (isBytecodeCached) return;
  isBytecodeCached = true;
  const code = `import sys; sys.path.insert(0, sys.argv[1]); import ${MODULE}._runner`;
  spawnSync(executable, ['-I', '-S', '-c', code, pythonModuleFolder()], { stdio: 'ignore' });
}
