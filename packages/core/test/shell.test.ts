import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { arenaCommand } from '../shell.ts';

test('plain words stay bare', () => {
  expect(arenaCommand('record', '--save', 5, '--set', 'units.0.hp=1')).toBe('arena record --save 5 --set units.0.hp=1');
});

test('a file whose name starts with a dash is not left to look like a flag', () => {
  expect(arenaCommand('diff', '-a.rpl', '--b.rpl')).toBe('arena diff ./-a.rpl ./--b.rpl');
  expect(arenaCommand('record', '-a.yaml', '--seed', -1, '-o', '-')).toBe('arena record ./-a.yaml --seed -1 -o -');
});

test.skipIf(process.platform === 'win32')('a shell reads back the same words', () => {
  const words = ['', 'two words', "it's", '$HOME', '*', '~', '战.rpl', 'a\nb\\', "\x1b[2J'"];
  const script = `arena() { printf '%s\\0' "$@"; }; ${arenaCommand(...words)}`;
  expect(execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
});
