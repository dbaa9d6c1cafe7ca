// Finds the programs that run bots, and the folders that they need.
import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { ArenaError } from '../core/errors.ts';

const IS_WINDOWS = process.platform === 'win32';
const OLDEST_PYTHON = [3, 9];
const PYTHON_NAMES = IS_WINDOWS ? ['python', 'py', 'python3'] : ['python3', 'python'];
/** Every Python, however old, can run it. */
const DESCRIBE_PYTHON = `import json, sys
print(json.dumps([sys.executable, sys.version_info[:2], [sys.prefix, getattr(sys, "base_prefix", sys.prefix)]]))`;
/** The parts of an installation that its interpreter reads. */
const INSTALLED_PARTS = ['lib', 'lib64', 'conf', 'pyvenv.cfg'];

export interface Interpreter {
  /** As it is started. A virtual environment depends on this path, so links in it are not followed. */
  readonly executable: string;
  /** The folders that it is installed in, each with `bin` and `lib` inside. */
  readonly prefixes: readonly string[];
}

/** A folder on the PATH that is relative to the current one does not count, as a stranger's file could be there. */
export function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.flatMap((folder) => spellingsOf(join(folder, name))).find(isExecutable);
}

/** The files that a command's first word may mean. */
export function spellingsOf(path: string): string[] {
  return IS_WINDOWS ? [`${path}.exe`, path] : [path];
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Nothing is run to learn this. */
export function interpreterAt(executable: string): Interpreter {
  const folders = [executable, realpathSync(executable)].map((path) => dirname(path));
  return { executable, prefixes: folders.filter((folder) => basename(folder) === 'bin').map((bin) => dirname(bin)) };
}

/** The Python that `ARENA_PYTHON` names, or else the first on the PATH that is new enough. `file` is for messages. */
export async function findPython(file: string): Promise<Interpreter> {
  const chosen = process.env.ARENA_PYTHON;
  let found = '';
  for (const name of chosen ? [chosen] : PYTHON_NAMES) {
    const python = await describePython(/[\\/]/.test(name) ? name : findOnPath(name));
    if (!python) continue;
    const [major, minor] = python.version;
    if (major === OLDEST_PYTHON[0] && minor >= OLDEST_PYTHON[1]) return python;
    found ||= `${name} is ${major}.${minor}`;
  }
  found ||= chosen ? `ARENA_PYTHON names "${chosen}", which does not run` : 'there is none on the PATH';
  const problem = `It needs Python ${OLDEST_PYTHON.join('.')} or later, and ${found}.`;
  throw ArenaError.at('strategy', `${problem} Install one, or set ARENA_PYTHON to its path.`, { file });
}

/** Asks a Python where it really is, since `command` may be a launcher such as pyenv's. Undefined if it does not run. */
export async function describePython(command?: string): Promise<(Interpreter & { version: number[] }) | undefined> {
  if (command === undefined) return undefined;
  try {
    // With -I it imports nothing from the current folder, where a stranger's json.py could be.
    const { stdout } = await promisify(execFile)(command, ['-I', '-c', DESCRIBE_PYTHON], { windowsHide: true });
    const [executable, version, prefixes] = JSON.parse(stdout) as [string, number[], string[]];
    return { executable, version, prefixes: [...prefixes, ...interpreterAt(executable).prefixes] };
  } catch {
    return undefined;
  }
}

/** The files and folders that the interpreter needs. They never hold the home folder or other files of the user's. */
export function partsOf({ prefixes }: Interpreter): string[] {
  return [...new Set(prefixes)].flatMap((prefix) => {
    const parts = INSTALLED_PARTS.map((part) => join(prefix, part)).filter((path) => existsSync(path));
    const holdsUsersFiles = [homedir(), process.cwd(), tmpdir()].some((folder) => isInside(folder, prefix));
    if (!holdsUsersFiles) return parts;
    return parts.flatMap((part) => {
      if (!statSync(part).isDirectory()) return [part];
      return readdirSync(part).flatMap((name) => (/^(lib)?python\d/.test(name) ? [join(part, name)] : []));
    });
  });
}

/** Whether `path` is `folder` or lies below it. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
