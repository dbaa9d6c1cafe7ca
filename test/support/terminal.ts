import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface WindowOptions {
  readonly columns?: number;
  readonly rows?: number;
  readonly env?: NodeJS.ProcessEnv;
}

const PATIENCE_MS = 60_000;
const POLL_MS = 25;
const SHELL = 'env PS1="ready> " HISTFILE=/dev/null bash --norc --noprofile';

/** A shell in a real pseudo-terminal: a tmux server of its own, with its socket and its work in `folder`. */
export async function openTerminal(folder: string, { columns = 120, rows = 40, env }: WindowOptions = {}) {
  const plain = { NO_COLOR: undefined, FORCE_COLOR: undefined, TMUX: undefined, COLORTERM: 'truecolor' };
  const options = { cwd: folder, env: { ...process.env, ...plain, LC_ALL: 'C.UTF-8', ...env } };
  const server = ['-u', '-f', '/dev/null', '-S', join(folder, 'tmux.socket')];
  const tmux = async (...args: string[]) => (await promisify(execFile)('tmux', [...server, ...args], options)).stdout;
  const size = (width: number, height: number) => ['-x', String(width), '-y', String(height)];
  const screen = () => tmux('capture-pane', '-p');

  /** Gives the screen once it matches. */
  async function until(wanted: string | RegExp | ((text: string) => boolean)): Promise<string> {
    const holds = (text: string) =>
      typeof wanted === 'function'
        ? wanted(text)
        : typeof wanted === 'string'
          ? text.includes(wanted)
          : wanted.test(text);
    for (const deadlineMs = Date.now() + PATIENCE_MS; ;) {
      const text = await screen();
      if (holds(text)) return text;
      if (Date.now() > deadlineMs) throw new Error(`The screen never showed ${String(wanted)}:\n${text}`);
      await setTimeout(POLL_MS);
    }
  }

  await tmux('new-session', '-d', ...size(columns, rows), SHELL);
  await until('ready>');
  return {
    tmux,
    until,
    /** With the escape codes of its colours. */
    capture: () => tmux('capture-pane', '-p', '-e', '-N'),
    /** By tmux's names for keys. */
    press: (...keys: string[]) => tmux('send-keys', '--', ...keys),
    enter: (text: string) => tmux('send-keys', '-l', '--', `${text}\r`),
    resize: (width: number, height: number) => tmux('resize-window', ...size(width, height)),
    close: () => tmux('kill-server'),
  };
}
