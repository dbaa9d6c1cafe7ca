// The viewer's figures in headless Chromium: `node scripts/run.js bench/viewer.ts [CASE…]`, after `npm run build`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { below, draw } from '../packages/core/draws.ts';
import { formatBytes } from '../packages/core/text.ts';
import { serveViewer } from '../packages/server/serve.ts';
import { launchBrowser } from '../test/support/browser.ts';
import * as probes from './viewer/probes.ts';

const PLAYED_SECONDS = 6;

const folder = mkdtempSync(join(tmpdir(), 'arena-bench-'));
const server = await serveViewer({ path: folder, viewerFolder: 'dist/viewer', port: 0 });
const browser = await launchBrowser();
const rows: Record<string, { measured: string; target: string; baseline: string }> = {};

function report(figure: string, measured: string, target = '', baseline = ''): void {
  rows[figure] = { measured, target, baseline };
}

const ms = (value: number) => `${value.toFixed(0)} ms`;
const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
const median = (values: number[]) => percentile(values, 0.5);
const randomRounds = (count: number, from: number, to: number) =>
  Array.from({ length: count }, (_, index) => from + below(draw(from, 0, index, 0), to - from + 1));

function record(name: string, source = [`bench/scenarios/${name}.yaml`]): void {
  execFileSync(process.execPath, ['dist/node/cli.js', 'record', ...source, '-o', join(folder, `${name}.rpl`)]);
}

/** Each page has a context of its own, so nothing is cached. */
async function open(name: string): Promise<{ page: Page; firstPictureMs: number }> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(probes.markFirstPicture);
  const response = await page.goto(`${server.url}?replay=replays/${name}.rpl`);
  if (!response?.ok()) throw new Error('The viewer is not built: run `npm run build`.');
  const firstPictureMs = await page.evaluate(
    () =>
      new Promise<number>((resolve) =>
        new PerformanceObserver((marks) => resolve(marks.getEntries()[0].startTime)).observe({
          type: 'mark',
          buffered: true,
        }),
      ),
  );
  return { page, firstPictureMs };
}

async function emptyPage(): Promise<{ page: Page; firstPictureMs: number }> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(`${server.url}nothing`);
  const firstPictureMs = await page.evaluate(() => new Promise<number>(requestAnimationFrame));
  return { page, firstPictureMs };
}

async function memoryBytes(page: Page): Promise<number> {
  const tools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 2; pass++) await tools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await tools.send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

/** The page's main thread's own time, which other work on the machine hardly changes. */
async function withCpuTime<Result>(page: Page, work: () => Promise<Result>): Promise<Result & { cpuMs: number }> {
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const result = await work();
  const { metrics } = await tools.send('Performance.getMetrics');
  await tools.detach();
  return { ...result, cpuMs: 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value };
}

async function seekCase(name: string, seeks: number, targets: { median: string; p95?: string }) {
  record(name);
  const { page } = await open(name);
  const rounds = randomRounds(seeks, 0, 200);
  const { seeksMs, longestWaitMs, cpuMs } = await withCpuTime(page, () => page.evaluate(probes.timeSeeks, rounds));
  const plain = await page.evaluate(probes.timeDecodingFromStart, [median(rounds), percentile(rounds, 0.95)]);
  report(`${name}: seek, median`, ms(median(seeksMs)), targets.median, `${ms(plain[0])} decoding from round 0`);
  report(
    `${name}: seek, 95th percentile`,
    ms(percentile(seeksMs, 0.95)),
    targets.p95,
    `${ms(plain[1])} decoding from round 0`,
  );
  report(`${name}: seek, mean CPU time`, ms(cpuMs / seeks));
  const idle = await page.evaluate(probes.timeSeeks, Array<number>(seeks).fill(rounds.at(-1)!));
  report(`${name}: longest wait for input`, ms(longestWaitMs), '', `${ms(idle.longestWaitMs)} without seeking`);
  return page;
}

const CASES: Record<string, () => Promise<void>> = {
  async 'save-5'() {
    record('save-5', ['--save', '5']);
    const [viewerMs, emptyMs]: number[][] = [[], []];
    let assets: string[] = [];
    for (let run = 0; run < 5; run++) {
      const [viewer, empty] = [await open('save-5'), await emptyPage()];
      viewerMs.push(viewer.firstPictureMs);
      emptyMs.push(empty.firstPictureMs);
      assets = await viewer.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
      await Promise.all([viewer.page.close(), empty.page.close()]);
    }
    const files = ['index.html', ...assets.flatMap((url) => /assets\/.*/.exec(url) ?? [])];
    const gzipped = files.reduce((sum, file) => sum + gzipSync(readFileSync(join('dist/viewer', file))).length, 0);
    report('save 5: on screen', ms(median(viewerMs)), '1000 ms', `${ms(median(emptyMs))} for an empty page`);
    report('first load, gzipped', formatBytes(gzipped), '150 KB');
  },

  async 'clash-10k'() {
    const page = await seekCase('clash-10k', 200, { median: '50 ms', p95: '150 ms' });
    const { frames, rounds, cpuMs } = await withCpuTime(page, () =>
      page.evaluate(probes.measurePlayback, PLAYED_SECONDS),
    );
    const empty = await (await emptyPage()).page.evaluate(probes.measurePlayback, 1);
    report('clash-10k: frames a second', frames.toFixed(0), '30', `${empty.frames.toFixed(0)} for an empty page`);
    report('clash-10k: rounds a second, asked for 30', rounds.toFixed(0));
    report('clash-10k: frame, mean CPU time', ms(cpuMs / (frames * PLAYED_SECONDS)));
  },

  async 'clash-100k'() {
    await seekCase('clash-100k', 40, { median: '300 ms' });
  },

  async endless() {
    record('endless');
    const { page } = await open('endless');
    const [fetched, { size }] = [await page.evaluate(probes.bytesFetched), statSync(join(folder, 'endless.rpl'))];
    report(
      'endless: fetched for the first picture',
      `${((100 * fetched) / size).toFixed(1)}%`,
      '10%',
      `100% is ${formatBytes(size)}`,
    );

    // In turns, so that neither finds the cursor nearby.
    const [early, late] = [randomRounds(50, 50, 150), randomRounds(50, 99_900, 100_000)];
    const { seeksMs } = await page.evaluate(
      probes.timeSeeks,
      early.flatMap((round, index) => [round, late[index]]),
    );
    const [earlyMs, lateMs] = [0, 1].map((side) => median(seeksMs.filter((_, index) => index % 2 === side)));
    const plain = await page.evaluate(probes.timeDecodingFromStart, [100, 100_000]);
    const ratio = `${(lateMs / earlyMs).toFixed(2)} × (${ms(lateMs)}, ${ms(earlyMs)})`;
    report('endless: seek near 100,000 over near 100', ratio, '1.5 ×', `${ms(plain[1])}, ${ms(plain[0])} from round 0`);

    const rounds = randomRounds(1200, 0, 100_000);
    await page.evaluate(probes.timeSeeks, rounds.slice(0, 200));
    const before = await memoryBytes(page);
    await page.evaluate(probes.timeSeeks, rounds.slice(200));
    report(
      'endless: memory after 1,000 more seeks',
      formatBytes(await memoryBytes(page)),
      'level',
      `${formatBytes(before)} before`,
    );
  },
};

try {
  const chosen = process.argv.slice(2).filter((name) => name in CASES);
  for (const name of chosen.length > 0 ? chosen : Object.keys(CASES)) {
    await CASES[name]();
    await Promise.all(browser.contexts().map((context) => context.close()));
  }
  console.table(rows);
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
