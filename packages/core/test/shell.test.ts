import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { arenaCommand } from '../shell.ts';

test('plain words stay bare', () => {
  expect(arenaCommand('record', '--save', 5, '--set', 'units.0.hp=1')).toBe('arena record --save 5 --set units.0.hp=1');
});

test.skipIf(process.platform === 'win32')('a shell reads back the same words', () => {
  const words = ['', 'two words', "it's", '$HOME', '*', '~', '战.rpl', 'a\nb\\', "\x1b[2J'"];
  const script = `arena() { printf '%s\\0' "$@"; }; ${arenaCommand(...words)}`;
  expect(execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
});
