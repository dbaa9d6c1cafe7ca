import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openReplay } from '../../packages/library/reading.ts';
import { arena, folderWith } from '../support/cli.ts';

export const DUEL = `
map: { width: 8, height: 3 }
rules: { maxRounds: 40 }
units:
  - { at: [0, 1], team: 0, strategy: bot }
  - { at: [7, 1], team: 1 }
`;

/** Records `duel.yaml` among these files. `turns` are those of unit 0. */
export async function duel(files, flags, options = {}) {
  const cwd = folderWith({ 'duel.yaml': DUEL, ...files });
  const run = await arena(['record', 'duel.yaml', '-o', 'out.rpl', '--json', ...flags], { cwd, ...options });
  if (run.status === 2) return { ...run, cwd };
  const { events, result } = await readReplay(join(cwd, 'out.rpl'));
  return { ...run, cwd, result, events, turns: events.filter((event) => event.unit === 0 && 'why' in event) };
}

export async function readReplay(file) {
  const replay = await openReplay(readFileSync(file));
  const events = [];
  for await (const event of replay.events()) events.push(event);
  return { events, result: replay.result };
}

/** The command lines of the running processes that hold `mark`. Only Linux can tell. */
export function processesWith(mark) {
  return ofEachProcess('cmdline').filter((command) => command.includes(mark));
}

/** Those that have exited and were never collected are among them. */
export function childrenOf(parent) {
  return ofEachProcess('status').filter((status) => status.includes(`\nPPid:\t${parent}\n`));
}

function ofEachProcess(file) {
  return readdirSync('/proc').flatMap((id) => {
    try {
      return /^\d+$/.test(id) ? [readFileSync(`/proc/${id}/${file}`, 'utf8')] : [];
    } catch {
      return [];
    }
  });
}
