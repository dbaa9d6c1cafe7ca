// A program's command: its words, its own files, and how to start it.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Program } from './conversation.ts';
import { describePython, findOnPath, interpreterAt, isExecutable, isInside, spellingsOf } from './interpreters.ts';
import type { Interpreter } from './interpreters.ts';
import { isSystemPath, jailed, type OwnFile } from './jail.ts';

export const MOST_OWN_FILES = 200;
export const MOST_OWN_MB = 64;

/** On Windows a backslash is part of a path. Elsewhere it makes the next character plain. */
const WORD_PART =
  process.platform === 'win32' ? /"([^"]*)"|'([^']*)'|([^\s"'])/gy : /"((?:\\.|[^"\\])*)"|'([^']*)'|\\?([^])/gy;
const SHELL_OPERATOR = /^(\|\|?|&&?|;|\d?[<>].*)$/;
const PYTHON_NAME = /^(python|pypy)[\d.]*$/;
const INSTALLED_INTERPRETER = /[\\/](bin|Scripts)[\\/](python|pypy|node|java|ruby|perl)[\d.]*(\.exe)?$/;

/** A command with all that it names on this machine. It is plain data. */
export interface Command {
  /** To start it with the user's rights, in `cwd`. */
  readonly argv: readonly string[];
  readonly cwd: string;
  /** To start it among copies of its own files. */
  readonly jailedArgv: readonly string[];
  /** Absent if the first word is one of its own files. */
  readonly interpreter?: Interpreter;
  readonly files: readonly (OwnFile & { readonly path: string })[];
  /** The words after the first that name no file. */
  readonly options: readonly string[];
}

/** Makes the error for a command that cannot be used. */
type Refuse = (problem: string) => Error;

/** Reads a command's own files. None of them is run. `onFile` first gets each, and each word that may name a missing one. */
export async function readCommand(text: string, refuse: Refuse, onFile?: (path: string) => void): Promise<Command> {
  const [first, ...rest] = splitWords(text, refuse);
  if (!first) throw refuse('The command is empty.');
  for (const word of [first, ...rest]) onFile?.(word);
  const cwd = process.cwd();
  const { executable, interpreter } = await findExecutable(first, refuse, rest.some(pathIn));
  const named = [interpreter ? undefined : { prefix: '', path: executable }, ...rest.map(pathIn)];
  const paths = named.flatMap((word) => word?.path ?? []);
  const root = paths.every((path) => isInside(path, cwd)) ? cwd : commonFolder(paths);
  const nameOf = (path: string) => relative(root, path).split(sep).join('/');
  const argv = [executable, ...rest];
  const own = listFiles(paths, refuse);
  for (const path of own) onFile?.(path);
  return {
    argv,
    cwd,
    jailedArgv: named.map((word, index) => (word ? `${word.prefix}./${nameOf(word.path)}` : argv[index])),
    interpreter,
    files: own.map((path) => ({ name: nameOf(path), path, bytes: readFileSync(path) })),
    options: rest.filter((_, index) => !named[index + 1]),
  };
}

/** With `memoryMb`, it runs in the sandbox. `file` is the bot's name for messages. */
export function programOfCommand(command: Command, file: string, memoryMb?: number): Program {
  const { argv, cwd, jailedArgv, interpreter, files } = command;
  // A script in Python is as repeatable as a Python bot, and its answers are never held back in a buffer.
  const isPython = PYTHON_NAME.test(basename(argv[0], '.exe'));
  const env = { TZ: 'UTC', ...(isPython && { PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONUNBUFFERED: '1' }) };
  if (memoryMb === undefined) return { launch: { argv, cwd, env: { ...process.env, ...env } } };
  return { launch: jailed({ argv: jailedArgv, files, interpreter, env, memoryMb }, file) };
}

/** Splits as a shell does, at spaces outside quotes. Of all else that a shell does, it only expands `~/`. */
function splitWords(text: string, refuse: Refuse): string[] {
  const escape = process.platform === 'win32' ? '(?!)' : String.raw`\\[^]`;
  const word = new RegExp(String.raw`(?:${escape}|"(?:${escape}|[^"])*"|'[^']*'|[^\s"'])+`, 'g');
  if (text.replace(word, '').trim() !== '') throw refuse('A quote in the command is not closed.');
  return (text.match(word) ?? []).map((typed) => {
    if (SHELL_OPERATOR.test(typed)) throw refuse(`No shell runs the command, so "${typed}" cannot work. Use a script.`);
    const plain = typed.replace(
      WORD_PART,
      (_, double?: string, single?: string, other?: string) =>
        single ?? other ?? (process.platform === 'win32' ? double! : double!.replace(/\\(["\\])/g, '$1')),
    );
    return typed.startsWith('~/') ? join(homedir(), plain.slice(2)) : plain;
  });
}

/** A program on the PATH is taken for an interpreter if the command gives it files to run. */
async function findExecutable(
  word: string,
  refuse: Refuse,
  hasFiles: boolean,
): Promise<{ executable: string; interpreter?: Interpreter }> {
  const isPath = word.includes('/') || word.includes(sep);
  const onPath = isPath ? undefined : findOnPath(word);
  const python = onPath && PYTHON_NAME.test(word) ? await describePython(onPath) : undefined;
  if (python) return { executable: python.executable, interpreter: python };
  const executable = onPath ?? spellingsOf(resolve(word)).find((path) => existsSync(path));
  if (!executable) throw refuse(isPath ? `There is no file ${word}.` : `There is no program "${word}" on the PATH.`);
  if (!isExecutable(executable))
    throw refuse(`${word} is not executable. Compile it, put its interpreter before it, or use chmod +x.`);
  const isSystemTool = isSystemPath(realpathSync(executable)) && /^s?bin$/.test(basename(dirname(executable)));
  const isInterpreter = isSystemTool || INSTALLED_INTERPRETER.test(executable) || (onPath !== undefined && hasFiles);
  return { executable, ...(isInterpreter && { interpreter: interpreterAt(executable) }) };
}

/** The file that a word names, alone or as in `--book=openings.txt`. A folder counts only if it is written with a slash. */
function pathIn(word: string): { prefix: string; path: string } | undefined {
  for (const prefix of ['', /^-[^=]*=/.exec(word)?.[0] ?? '']) {
    const typed = word.slice(prefix.length);
    const stats = existsSync(typed) ? statSync(typed) : undefined;
    if (stats?.isFile() || (stats?.isDirectory() && /[\\/]/.test(typed))) return { prefix, path: resolve(typed) };
  }
  return undefined;
}

/** Inside a folder, links and hidden files are passed over. */
function listFiles(paths: readonly string[], refuse: Refuse): string[] {
  const files = new Set<string>();
  let bytes = 0;
  const visit = (path: string): void => {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const entries = readdirSync(path, { withFileTypes: true }).filter(
        (entry) => entry.isFile() || entry.isDirectory(),
      );
      for (const name of entries.map((entry) => entry.name).sort())
        if (!name.startsWith('.') && name !== '__pycache__') visit(join(path, name));
    } else if (!files.has(path)) {
      files.add(path);
      bytes += stats.size;
    }
    if (files.size > MOST_OWN_FILES || bytes > MOST_OWN_MB * 2 ** 20)
      throw refuse(`A command may name at most ${MOST_OWN_FILES} files, of ${MOST_OWN_MB} MB in all.`);
  };
  paths.forEach(visit);
  return [...files];
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]);
  while (dirname(folder) !== folder && !paths.every((path) => isInside(path, folder))) folder = dirname(folder);
  return folder;
}
