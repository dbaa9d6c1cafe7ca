import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { arena, CLI, folderWith, start } from './cli.ts';

export const DUEL = `
name: Duel
map: { width: 7, height: 3 }
rules: { maxRounds: 60 }
teams: [Red, Blue]
units:
  - { at: [0, 1], team: 0, hp: 36 }
  - { at: [6, 1], team: 1, hp: 36 }
`;

/** A strategy that fights, after running `first` with `view` in scope. */
export const fighter = (first = '') => `
import { appendFileSync, existsSync } from 'node:fs';
export default {
  decide(view) {
    ${first}
    const [enemy] = view.enemies();
    if (!enemy) return { type: 'idle' };
    if (view.inRange(enemy)) return { type: 'attack', target: enemy };
    return { type: 'move', to: { x: view.self.x + Math.sign(enemy.x - view.self.x), y: view.self.y } };
  },
};`;

/** Adds a byte to the file `started` for each match. While `gate` exists, it blocks in the match after the 20th. */
export const GATED = fighter(`if (view.round === 1) {
  appendFileSync('started', '.');
  while (existsSync('gate') && require('node:fs').statSync('started').size > 20) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
}`);

export const readText = (cwd: string, name: string) => readFileSync(join(cwd, name), 'utf8');
export const startedIn = (cwd: string) => (existsSync(join(cwd, 'started')) ? readText(cwd, 'started').length : 0);
export const until = <Found>(check: () => Found | Promise<Found>) => vi.waitUntil(check, { timeout: 100_000 });

export async function batchJson(args: string, cwd?: string, status = 0) {
  const finished = await arena(`batch ${args} --json`, { cwd });
  expect(finished.status, finished.stderr).toBe(status);
  return JSON.parse(finished.stdout);
}

/** Runs a printed `arena record` command as a user would, by pasting it into a shell. */
export async function recordByCommand(command: string, cwd: string) {
  const script = `arena() { "$NODE" "$CLI" "$@"; }; ${command} --json`;
  const { stdout, stderr } = await start('bash', ['-c', script], { cwd, env: { NODE: process.execPath, CLI } })
    .finished;
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

const SLEEPER = `export default { decide: () => ({ type: 'idle', why: 'asleep' }) };`;
export const duel = (files = {}) =>
  folderWith({ 'duel.yaml': DUEL, 'fighter.js': fighter(), 'sleeper.js': SLEEPER, ...files });
