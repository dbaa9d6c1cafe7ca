import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { openReplay } from '../../packages/library/reading.ts';
import { CLI, folderWith, ROOT, start } from '../support/cli.ts';
import { skipBrowserTests } from '../support/programs.ts';
import { sharedBrowser } from '../support/shared-browser.ts';

const OTHER_NODES = (process.env.ARENA_TEST_NODES ?? '').split(delimiter).filter(Boolean);
const FUEL = 50_000;
const SCENARIO = `
map: { width: 14, height: 6 }
rules: { maxRounds: 12, abilities: granted }
units:
  - { line: { from: [0, 0], to: [0, 3] }, team: 0, strategy: bot }
  - { at: [13, 0], team: 1 }
`;
/** Its play depends on the last digits of Math.exp and on its fuel. It runs dry, throws, and runs out of stack. */
const BOT = `const depth = (level: number): number => { try { return depth(level + 1); } catch { return level; } };
const mapDepth = (level: number): number => { try { return [level + 1].map((next) => mapDepth(next))[0]; } catch { return level; } };
export default { decide(view: any) {
  while (view.round === 5);
  if (view.round === 7) return view.memory.plan.next();
  const digits = Number(String(Math.exp(view.dice.random()) ** 1.1 + Math.sin(view.round)).slice(-3));
  console.log(view.self, digits, view.round === 8 && [depth(0), mapDepth(0)], new Date(0).getHours());
  const cells = view.neighbours();
  return { type: 'move', to: cells[(digits + view.fuel()) % cells.length] };
} };`;

async function recordWith(node, env) {
  const cwd = folderWith({ 'field.yaml': SCENARIO, 'bot.ts': BOT });
  const args = `record field.yaml --strategy bot.ts --sandbox --fuel ${FUEL} -o a.rpl --json`.split(' ');
  const { status, stdout, stderr } = await start(node, [CLI, ...args], { cwd, env }).finished;
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(stdout), bytes: [...readFileSync(join(cwd, 'a.rpl'))] };
}

async function eventsIn(bytes) {
  const events = [];
  for await (const event of (await openReplay(Uint8Array.from(bytes))).events()) events.push(event);
  return events;
}

let expected;
beforeAll(async () => {
  expected = await recordWith(process.execPath);
  expect(expected).toMatchObject({ rounds: 12, forfeits: [], fuelUsed: [{ peak: 100 }] });
});

test.each([process.execPath, ...OTHER_NODES])(
  '%s gives the same bytes and fuel, in another time zone',
  async (node) => {
    expect(await recordWith(node, { TZ: 'Asia/Kathmandu' })).toEqual(expected);
  },
);

test.skipIf(skipBrowserTests)("so does Chromium's worker, under a policy that forbids eval", async () => {
  const lib = { entry: join(ROOT, 'test/determinism/sandbox-in-worker.ts'), formats: ['es'] };
  const options = { write: false, lib, rolldownOptions: { output: { codeSplitting: false } } };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: options });
  const files = {
    '/': ['text/html', '<!doctype html>'],
    '/worker.js': ['text/javascript', output[0].code],
    '/quickjs.wasm': [
      'application/wasm',
      readFileSync(createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm')),
    ],
  };
  const server = createServer(({ url }, response) => {
    const [type = 'text/plain', body] = files[url] ?? [];
    response
      .writeHead(200, { 'content-type': type, 'content-security-policy': "default-src 'self' 'wasm-unsafe-eval'" })
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await sharedBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const bytes = await page.evaluate(
      (request) =>
        new Promise((resolve) => {
          const worker = new Worker('/worker.js', { type: 'module' });
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => resolve(`The worker failed: ${message}`);
          worker.postMessage(request);
        }),
      { text: BOT, hash: expected.strategies[0].hash, scenario: SCENARIO, fuel: FUEL },
    );
    expect(await eventsIn(bytes)).toEqual(await eventsIn(expected.bytes));
    expect(bytes).toEqual(expected.bytes);
  } finally {
    await browser.close();
    server.close();
  }
});
