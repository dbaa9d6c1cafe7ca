import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { inject, vi } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/node/cli.js');
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** In a process group of its own, which can be ended with its children. */
  readonly detached?: boolean;
  /** For `arena`, where the test is about what reaches the real standard streams. */
  readonly ownProcess?: boolean;
}

export interface Finished {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly finished: Promise<Finished>;
  /** Waits until either stream has printed something that matches. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
}

/** A new folder with these files in it. It is removed when the test run ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(inject('scratchFolder'), 'case-'));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export function start(
  command: string,
  args: readonly string[],
  { cwd = folderWith(), env, detached }: RunOptions = {},
): Running {
  const child = spawn(command, args, { cwd, detached, env: { ...process.env, FORCE_COLOR: undefined, ...env } });
  const text = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (piece: string) => (text[name] += piece));
  }
  const finished = once(child, 'close').then(([status]) => ({ status: status as number | null, ...text }));
  const printed = (pattern: RegExp) =>
    new Promise<RegExpExecArray>((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(text.stdout) ?? pattern.exec(text.stderr);
        if (match) resolve(match);
      };
      child.stdout.on('data', look);
      child.stderr.on('data', look);
      look();
      finished.then(() => reject(new Error(`It ended without printing ${pattern}:\n${text.stderr}`)), reject);
    });
  return { child, finished, printed };
}

/** Starts the built command. A string of arguments is split at spaces. */
export function startArena(args: string | readonly string[], options?: RunOptions): Running {
  // Node would parse these certificates at every start, which can take longer than the command.
  const env = { NODE_EXTRA_CA_CERTS: undefined, ...options?.env };
  return start(process.execPath, [CLI, ...wordsOf(args)], { ...options, env });
}

let isCommandRunning = false;

/**
 * Runs the built command to its end. That is done in this process, which is much quicker, unless the command needs an
 * environment of its own or another is still running. To test signals, pipes or the exit itself, use `startArena`.
 */
export async function arena(args: string | readonly string[], options: RunOptions = {}): Promise<Finished> {
  if (options.ownProcess || options.env || options.detached || isCommandRunning)
    return startArena(args, options).finished;
  isCommandRunning = true;
  try {
    return await runInProcess(wordsOf(args), options.cwd ?? folderWith());
  } finally {
    isCommandRunning = false;
  }
}

async function runInProcess(args: readonly string[], cwd: string): Promise<Finished> {
  const { runCommand } = await import(pathToFileURL(join(ROOT, 'dist/node/program.js')).href);
  const listeners = new Map(SIGNALS.map((signal) => [signal, process.listeners(signal)]));
  const [stdout, stderr] = [capture(process.stdout), capture(process.stderr)];
  process.chdir(cwd);
  try {
    await runCommand(args);
    return { status: Number(process.exitCode ?? 0), stdout: stdout.text(), stderr: stderr.text() };
  } finally {
    process.chdir(ROOT);
    process.exitCode = 0;
    stdout.restore();
    stderr.restore();
    for (const [signal, before] of listeners) {
      for (const listener of process.listeners(signal)) if (!before.includes(listener)) process.off(signal, listener);
    }
  }
}

function capture(stream: NodeJS.WriteStream) {
  const pieces: Buffer[] = [];
  const write = vi.spyOn(stream, 'write').mockImplementation((piece, ...rest) => {
    pieces.push(Buffer.from(piece));
    rest.find((argument) => typeof argument === 'function')?.();
    return true;
  });
  return { text: () => Buffer.concat(pieces).toString(), restore: () => write.mockRestore() };
}

function wordsOf(args: string | readonly string[]): readonly string[] {
  return typeof args === 'string' ? args.split(' ') : args;
}
