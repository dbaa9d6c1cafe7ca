// The viewer's figures, in headless Chromium.
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { below, draw } from '../packages/core/draws.ts';
import { formatBytes } from '../packages/core/text.ts';
import { serveViewer } from '../packages/server/serve.ts';
import { launchBrowser } from '../test/support/browser.ts';
import { releasedFolder } from './baselines.ts';
import { times } from './measure.ts';
import type { Bench } from './recording.ts';
import * as probes from './viewer/probes.ts';

const PLAYED_SECONDS = 3;

interface ViewerBench extends Bench {
  readonly browser: Browser;
  /** Where today's viewer is served, with the replays of the scratch folder. */
  readonly url: string;
}

const ms = (value: number) => `${value.toFixed(0)} ms`;
const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
const median = (values: number[]) => percentile(values, 0.5);
const randomRounds = (count: number, from: number, to: number) =>
  Array.from({ length: count }, (_, index) => from + below(draw(from, 0, index, 0), to - from + 1));

function record({ scratch }: Bench, name: string, source = [`bench/scenarios/${name}.yaml`]): void {
  execFileSync(process.execPath, ['dist/node/cli.js', 'record', ...source, '-o', join(scratch, `${name}.rpl`)]);
}

/** Each page has a context of its own, so nothing is cached. */
async function open({ browser, url }: ViewerBench, name: string): Promise<{ page: Page; firstPictureMs: number }> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(probes.markFirstPicture);
  const response = await page.goto(`${url}?replay=replays/${name}.rpl`);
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

async function emptyPage({ browser, url }: ViewerBench): Promise<{ page: Page; firstPictureMs: number }> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(`${url}nothing`);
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

async function seekCase(bench: ViewerBench, name: string, seeks: number, targets: { median: string; p95?: string }) {
  const { report } = bench;
  record(bench, name);
  const { page } = await open(bench, name);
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

const CASES: Record<string, (bench: ViewerBench) => Promise<void>> = {
  /** A seek waits for the screen's next refresh, so the two viewers are compared by their main thread's CPU time. */
  async seek(bench) {
    record(bench, 'clash-10k');
    const viewerFolder = join(releasedFolder(), 'dist/viewer');
    const released = await serveViewer({ path: bench.scratch, viewerFolder, port: 0 });
    const pages = [await open(bench, 'clash-10k'), await open({ ...bench, url: released.url }, 'clash-10k')];
    const [batches, seeks] = [5, 30];
    const rounds = randomRounds(batches * seeks, 0, 200);
    const costsMs: number[][] = [[], []];
    for (let start = 0; start < rounds.length; start += seeks) {
      for (const [side, { page }] of pages.entries()) {
        const { cpuMs } = await withCpuTime(page, () =>
          page.evaluate(probes.timeSeeks, rounds.slice(start, start + seeks)),
        );
        costsMs[side].push(cpuMs / seeks);
      }
    }
    await released.close();
    const [now, then] = costsMs.map(median);
    const detail = `${now.toFixed(1)} ms, ${then.toFixed(1)} ms`;
    bench.report("clash-10k: a seek's CPU over the release's", times(now / then), '0.5 ×', detail);
  },

  async 'save-5'(bench) {
    const { report } = bench;
    record(bench, 'save-5', ['--save', '5']);
    const [viewerMs, emptyMs]: number[][] = [[], []];
    let assets: string[] = [];
    for (let run = 0; run < 3; run++) {
      const [viewer, empty] = [await open(bench, 'save-5'), await emptyPage(bench)];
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

  /** The bot is asked about every round before the one on show, so the last in which it has a unit is the worst. */
  async workshop({ browser, url, report, scratch }) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 }, locale: 'en-US' });
    await page.goto(`${url}?workshop`);
    await page.getByRole('button', { name: /^Challenge 4/ }).click();
    await page.getByRole('heading', { name: 'Four Algorithms' }).waitFor();
    const { round, editsMs } = await page.locator('arena-code-editor').evaluate(probes.timeEdits, 21);

    const bot = ['--strategy', 'viewer/workshop/challenges/starter.ts'];
    record({ scratch, report }, 'workshop', ['--save', '9', ...bot, '--use', '0=starter', '--sandbox']);
    const startMs = performance.now();
    execFileSync(process.execPath, ['dist/node/cli.js', 'ask', join(scratch, 'workshop.rpl'), ...bot]);
    const baseline = `${ms(performance.now() - startMs)} for arena ask`;
    report(`save 9: edit to answer in round ${round}, median`, ms(median(editsMs)), '250 ms', baseline);
    report('save 9: edit to answer, slowest of 21', ms(Math.max(...editsMs)));
  },

  async 'clash-10k'(bench) {
    const { report } = bench;
    const page = await seekCase(bench, 'clash-10k', 100, { median: '50 ms', p95: '150 ms' });
    const { frames, rounds, cpuMs } = await withCpuTime(page, () =>
      page.evaluate(probes.measurePlayback, PLAYED_SECONDS),
    );
    const empty = await (await emptyPage(bench)).page.evaluate(probes.measurePlayback, 1);
    report('clash-10k: frames a second', frames.toFixed(0), '30', `${empty.frames.toFixed(0)} for an empty page`);
    report('clash-10k: rounds a second, asked for 30', rounds.toFixed(0));
    report('clash-10k: frame, mean CPU time', ms(cpuMs / (frames * PLAYED_SECONDS)));
  },

  async 'clash-100k'(bench) {
    await seekCase(bench, 'clash-100k', 20, { median: '300 ms' });
  },

  async endless(bench) {
    const { report, scratch } = bench;
    record(bench, 'endless');
    const { page } = await open(bench, 'endless');
    const [fetched, { size }] = [await page.evaluate(probes.bytesFetched), statSync(join(scratch, 'endless.rpl'))];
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

    const rounds = randomRounds(600, 0, 100_000);
    await page.evaluate(probes.timeSeeks, rounds.slice(0, 100));
    const before = await memoryBytes(page);
    await page.evaluate(probes.timeSeeks, rounds.slice(100));
    report(
      'endless: memory after 500 more seeks',
      formatBytes(await memoryBytes(page)),
      'level',
      `${formatBytes(before)} before`,
    );
  },
};

async function inBrowser(bench: Bench, run: (bench: ViewerBench) => Promise<void>): Promise<void> {
  const server = await serveViewer({ path: bench.scratch, viewerFolder: 'dist/viewer', port: 0 });
  const browser = await launchBrowser();
  try {
    const report: Bench['report'] = (figure, ...rest) => bench.report(`viewer, ${figure}`, ...rest);
    await run({ ...bench, report, browser, url: server.url });
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export const VIEWER_CASES = Object.fromEntries(
  Object.entries(CASES).map(([name, run]) => [`viewer-${name}`, (bench: Bench) => inBrowser(bench, run)]),
);
