// Puts a program inside bubblewrap. docs/sandbox.md says what that promises.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { ArenaError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { findOnPath, isInside, partsOf, type Interpreter } from './interpreters.ts';
import type { Caps, Launch } from './supervision.ts';

/** Where a program finds its own files, and where it starts. */
export const OWN_FOLDER = '/bot';

const MOST_TASKS = 64;
const MOST_OUTPUT_BYTES = 2 ** 20;
const MOST_OPEN_FILES = 256;
const ISOLATION =
  `--unshare-all --unshare-user --die-with-parent --cap-drop ALL --uid 65534 --gid 65534 --hostname arena`.split(' ');
const OWN_MOUNTS = `--proc /proc --dev /dev --dir ${OWN_FOLDER}`.split(' ');
const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32'];
const SYSTEMS_OWN = /^(\/usr(\/local)?)?(\/(s?bin|lib\w*|share))?$/;
/** Of /etc, a program gets only what finds libraries and interpreters. */
const SYSTEM_SETTINGS = /^(ld\.so\.cache|ld-musl.*|alternatives|java.*)$/;
const ENVIRONMENT = { PATH: '/usr/local/bin:/usr/bin:/bin', LANG: 'C.UTF-8' };

export interface OwnFile {
  /** Its path inside `OWN_FOLDER`, with `/` between folders. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface JailedProgram {
  readonly argv: readonly string[];
  readonly files: readonly OwnFile[];
  readonly interpreter?: Interpreter;
  /** Further folders to show, by the path that each has inside. */
  readonly folders?: Readonly<Record<string, string>>;
  readonly env?: Readonly<Record<string, string>>;
  readonly memoryMb: number;
}

/** bubblewrap and the arguments that every jail has, once they have been seen to work. */
let provenCommand: readonly string[] | undefined;

/** Throws, with the cause, where there can be no jail. `file` is the bot's name for messages. */
export function jailed(program: JailedProgram, file: string): Launch {
  const { argv, files, interpreter, folders = {}, env, memoryMb } = program;
  const covered = coveredFolders();
  const caps: Caps = { memoryMb, tasks: MOST_TASKS, outputBytes: MOST_OUTPUT_BYTES };
  return {
    argv: [
      ...(provenCommand ??= proveCommand(file)),
      ...covered.flatMap((path) => ['--tmpfs', path]),
      ...(interpreter ? interpreterMounts(interpreter) : []),
      ...Object.entries(folders).flatMap(([inside, outside]) => ['--ro-bind', outside, inside]),
      // The files arrive on descriptors, so no copy is left on a disk, however arena ends.
      ...files.flatMap(({ name }, index) => ['--perms', '0555', '--file', String(3 + index), `${OWN_FOLDER}/${name}`]),
      ...covered.flatMap((path) => ['--remount-ro', path]),
      ...sealed(caps),
      ...argv,
    ],
    cwd: '/',
    env: { ...ENVIRONMENT, ...env },
    attachments: files.map(({ bytes }) => bytes),
    caps,
  };
}

/** Whether every jail shows this path already. */
export function isSystemPath(path: string): boolean {
  return isInsideAny(path, SYSTEM_FOLDERS) && !isInsideAny(path, coveredFolders());
}

function isInsideAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isInside(path, folder));
}

/** A container often keeps its work, rivals' bots included, in a folder such as /usr/src/app. A jail hides those. */
function coveredFolders(): string[] {
  const folders = [...new Set([homedir(), process.cwd(), '/usr/src'])].filter(
    (path) => isInsideAny(path, SYSTEM_FOLDERS) && !SYSTEMS_OWN.test(path) && existsSync(path),
  );
  return folders.filter((path) => !folders.some((other) => other !== path && isInside(path, other)));
}

function proveCommand(file: string): string[] {
  const refusal = (cause: string) =>
    ArenaError.at('strategy', `It was not run, because a program's sandbox needs bubblewrap, ${cause}`, { file });
  if (process.platform !== 'linux') throw refusal('which exists only on Linux. WSL 2 or a virtual machine will do.');
  const bubblewrap = findOnPath('bwrap');
  if (!bubblewrap) throw refusal('and there is no bwrap on the PATH. Install the package "bubblewrap".');
  const run = (args: string[]) => spawnSync(bubblewrap, args, { cwd: '/', env: ENVIRONMENT, encoding: 'utf8' });
  // It came with bubblewrap 0.8.
  const newer = run(['--help']).stdout?.includes('--disable-userns') ? ['--disable-userns'] : [];
  const args = [...ISOLATION, ...newer, ...systemMounts(), ...OWN_MOUNTS];
  const trial = run([...args, ...sealed({ memoryMb: 64, tasks: MOST_TASKS }), 'true']);
  if (trial.status === 0) return [bubblewrap, ...args];
  const words = printable(trial.error?.message ?? (trial.stderr.trim().split('\n')[0] || `status ${trial.status}`));
  throw refusal(`which does not work here: ${words}\nA container, or a rule against user namespaces, can cause that.`);
}

function systemMounts(): string[] {
  const settings = readdirSync('/etc').flatMap((name) => (SYSTEM_SETTINGS.test(name) ? [`/etc/${name}`] : []));
  return [...SYSTEM_FOLDERS, ...settings]
    .filter((path) => existsSync(path))
    .flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
    );
}

function interpreterMounts(interpreter: Interpreter): string[] {
  const { executable } = interpreter;
  const real = realpathSync(executable);
  const parts = [...partsOf(interpreter), real].filter((path) => !isSystemPath(path));
  const link = executable === real || isSystemPath(executable) ? [] : ['--symlink', real, executable];
  return [...parts.flatMap((path) => ['--ro-bind', path, path]), ...link];
}

/** The last arguments before the command: nothing is writable from here on, and the limits cannot be raised. */
function sealed({ memoryMb, tasks }: Pick<Caps, 'memoryMb' | 'tasks'>): string[] {
  // The supervisor ends a program that passes `tasks`. The system's own limit holds it back until then.
  const limits = { data: memoryMb * 2 ** 20, nproc: 2 * tasks, nofile: MOST_OPEN_FILES, fsize: 0, core: 0 };
  const flags = Object.entries(limits).map(([name, limit]) => `--${name}=${limit}`);
  return ['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', OWN_FOLDER, '--', 'prlimit', ...flags, '--'];
}
