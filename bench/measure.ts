import { spawnSync } from 'node:child_process';

export const CLI = 'dist/node/cli.js';

/** Makes a Node process report its own use of the machine, all threads included, as it ends. */
const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export interface Usage {
  readonly cpuSeconds: number;
  readonly wallSeconds: number;
  readonly peakBytes: number;
  readonly stdout: string;
}

export function runNode(...args: string[]): Usage {
  const startedAtMs = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    // Node would parse these certificates at every start, which can take longer than the rest of it.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const wallSeconds = (performance.now() - startedAtMs) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(' ')} ended with status ${status}.`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]!) as NodeJS.ResourceUsage;
  return { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, wallSeconds, peakBytes: maxRSS * 1024, stdout: output[1]! };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Takes the measures in turns, so that a slow spell of the machine falls on all alike, and gives each one's median. */
export function inTurns<Name extends string>(runs: number, measure: (run: number) => Record<Name, number>) {
  const rows = Array.from({ length: runs }, (_, run) => measure(run));
  const medians = Object.keys(rows[0]).map((name) => [name, median(rows.map((row) => row[name as Name]))]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export const times = (ratio: number) => `${ratio.toFixed(2)} ×`;
export const seconds = (...values: number[]) => values.map((value) => `${value.toFixed(2)} s`).join(', ');
