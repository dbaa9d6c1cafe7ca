// Costs once Node has compiled the code, as in a batch or a viewer that has been open a while.
import { readFileSync } from 'node:fs';
import { openReplay } from '../packages/replay/open.ts';
import { bytesSource } from '../packages/replay/sources.ts';
import { loadScenario } from '../packages/scenario/load.ts';
import { localRunner } from '../packages/tools/match-runner.ts';
import { recordToBytes } from '../packages/tools/record.ts';
import { median, times } from './measure.ts';
import type { Bench } from './recording.ts';

const WARM_UP_RUNS = 2;
/** A garbage collection can cost as much as all the turns of `free-for-all-10k`, so a few runs give no steady median. */
const RUNS = 21;

async function timed<Result>(work: () => Promise<Result>): Promise<[cpuNs: number, Result]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [1000 * (user + system), result];
}

function recording(name: string, rounds?: number) {
  const runner = localRunner();
  const text = readFileSync(`bench/scenarios/${name}.yaml`, 'utf8');
  const { scenario } = loadScenario(text, { strategies: runner.signatures, rounds });
  return timed(() => recordToBytes(runner, { scenario, seed: '1', interventions: [], trace: 'auto' }));
}

async function playBack(bytes: Uint8Array): Promise<number> {
  let rounds = 0;
  for await (const { round } of (await openReplay(bytesSource(bytes))).transitions()) rounds = round.number;
  return rounds;
}

async function turnCosts(name: string) {
  const [[wholeNs, whole], [startNs, start]] = [await recording(name), await recording(name, 0)];
  const [[readNs], [openNs]] = [await timed(() => playBack(whole.bytes)), await timed(() => playBack(start.bytes))];
  const turns = whole.result.unitRounds;
  return { recordNs: (wholeNs - startNs) / turns, readNs: (readNs - openNs) / turns };
}

export async function warmCase({ report }: Bench): Promise<void> {
  const runs = [];
  for (let run = 0; run < WARM_UP_RUNS + RUNS; run++) {
    runs.push({ clash: await turnCosts('clash-10k'), crowd: await turnCosts('free-for-all-10k') });
  }
  const kept = runs.slice(WARM_UP_RUNS);
  const clashNs = median(kept.map(({ clash }) => clash.recordNs));
  const readNs = median(kept.map(({ clash }) => clash.readNs));
  const crowdNs = median(kept.map(({ crowd }) => crowd.recordNs));
  const compare = (figure: string, a: number, b: number) =>
    report(`warm: ${figure}`, times(a / b), '', `${a.toFixed(0)} ns, ${b.toFixed(0)} ns`);
  compare('free-for-all-10k over clash-10k, a turn', crowdNs, clashNs);
  compare('clash-10k, recording over playing back', clashNs, readNs);
}
