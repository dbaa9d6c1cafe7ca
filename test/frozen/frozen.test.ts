import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FORMAT_VERSION, RULES_VERSION } from '../../packages/core/versions.ts';
import { arena, folderWith } from '../support/cli.ts';
import { contentsOf } from './contents.ts';

const RELEASES = readdirSync(import.meta.dirname).filter((name) => name.startsWith('format-'));
const CURRENT = `format-${FORMAT_VERSION}-rules-${RULES_VERSION}`;

test("today's versions have frozen replays of every save and every kind of file", () => {
  const saves = Array.from({ length: 10 }, (_, index) => `save-${index + 1}`);
  const wanted = [...saves, 'strategy', 'rewind', 'fork', 'clip', 'cut-off'].map((name) => `${name}.rpl`);
  expect(readdirSync(join(import.meta.dirname, CURRENT))).toEqual(expect.arrayContaining(wanted));
});

describe.each(RELEASES)('%s', (release) => {
  const cwd = join(import.meta.dirname, release);
  const replays = readdirSync(cwd).filter((name) => name.endsWith('.rpl'));
  const expected = (name) => JSON.parse(readFileSync(join(cwd, name.replace(/\w+$/, 'json')), 'utf8'));
  const hasTodaysRules = release.endsWith(`-rules-${RULES_VERSION}`);

  test.each(replays)('%s holds what it held', async (name) => {
    expect(await contentsOf(join(cwd, name))).toMatchObject(expected(name));
  });

  test('the whole ones verify, as no later rules have changed their play', async () => {
    const whole = replays.filter((name) => expected(name).complete);
    const { stdout } = await arena(['verify', ...whole, '--strategy', 'bot.ts', '--json'], { cwd });
    expect(JSON.parse(stdout)).toMatchObject(whole.map((file) => ({ file, status: 'verified' })));
  });

  test('its scenario file still loads, and plays the same while its rules stand', async () => {
    const output = join(folderWith(), 'again.rpl');
    const flags = ['--strategy', 'bot.ts', '-o', output, '--json'];
    const { status, stdout } = await arena(['record', 'every-key.yaml', ...flags], { cwd });
    const hash = hasTodaysRules ? expected('strategy.rpl').result.hash : expect.any(String);
    expect({ status, hash: JSON.parse(stdout).hash }).toEqual({ status: 0, hash });
  });
});
