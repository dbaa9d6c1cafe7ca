import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sharedBrowser } from '../support/shared-browser.ts';
import { CLI, folderWith, ROOT, start } from '../support/cli.ts';
import { skipBrowserTests } from '../support/programs.ts';

const OTHER_NODES = (process.env.ARENA_TEST_NODES ?? '').split(delimiter).filter(Boolean);
const FAILING_BOT = `export default {
  decide(view: any) {
    console.log(view.self, Math.random());
    return view.round % 3 === 0 ? view.memory.plan.next() : { type: 'move', to: view.dice.pick(view.neighbours()) };
  },
};`;
const SOURCES = ['--save 5', '--save 9', '--save 10', '--save 9 --strategy bot.ts --use 0=bot'];

const digestOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

async function digestFrom(node, source) {
  const cwd = folderWith({ 'bot.ts': FAILING_BOT });
  const { status, stderr } = await start(node, [CLI, 'record', ...source.split(' '), '-o', 'out.rpl'], { cwd })
    .finished;
  expect(status, stderr).toBe(0);
  return digestOf(readFileSync(join(cwd, 'out.rpl')));
}

const digests = new Map();
beforeAll(async () => {
  for (const source of SOURCES) digests.set(source, await digestFrom(process.execPath, source));
});

describe.each([process.execPath, ...OTHER_NODES])('%s', (node) => {
  test.each(SOURCES)('records the same bytes for %s', async (source) => {
    expect(await digestFrom(node, source)).toBe(digests.get(source));
  });
});

test('seeds 1 and 11 give different matches', async () => {
  const hashAt = async (seed) => {
    const args = [CLI, 'record', '--save', '5', '--rounds', '9', '--seed', seed, '-o', 'out.rpl', '--json'];
    return JSON.parse((await start(process.execPath, args).finished).stdout).hash;
  };
  expect(await hashAt('1')).not.toBe(await hashAt('11'));
});

describe.skipIf(skipBrowserTests)('Chromium', () => {
  let browser;
  let page;
  beforeAll(async () => {
    const lib = { entry: join(ROOT, 'test/determinism/in-browser.ts'), formats: ['iife'], name: 'arena' };
    const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
    browser = await sharedBrowser();
    page = await browser.newPage();
    await page.addScriptTag({ content: output[0].code });
  });
  afterAll(() => browser?.close());

  test.each([5, 9, 10])('records the same bytes as Node for save %i', async (save) => {
    const bytes = await page.evaluate((number) => globalThis.recordSave(number), save);
    expect(digestOf(Uint8Array.from(bytes))).toBe(digests.get(`--save ${save}`));
  });
});
