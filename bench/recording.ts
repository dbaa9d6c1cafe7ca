import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { formatBytes } from '../packages/core/text.ts';
import { nativeSeconds } from './baselines.ts';
import { CLI, inTurns, runNode, seconds, times } from './measure.ts';

export interface Bench {
  readonly scratch: string;
  report(this: void, figure: string, measured: string, target?: string, detail?: string): void;
}

/** `scenario` is the name of a file in bench/scenarios, a whole path, or a flag such as `--save=5`. */
export function record(bench: Bench, scenario: string, ...flags: string[]) {
  return recordWith(CLI, bench, scenario, ...flags);
}

/** The same with another build's command, such as the release's. */
export function recordWith(cli: string, { scratch }: Bench, scenario: string, ...flags: string[]) {
  const file = join(scratch, 'out.rpl');
  const source = scenario.startsWith('--') || isAbsolute(scenario) ? scenario : `bench/scenarios/${scenario}.yaml`;
  const usage = runNode(cli, 'record', source, ...flags, '-o', file, '--json');
  const { bytes, unitRounds, hash } = JSON.parse(usage.stdout) as { bytes: number; unitRounds: number; hash: string };
  return { ...usage, file, bytes, hash, turns: unitRounds };
}

/** Start-up is the same command with `--rounds 0`. */
export function measureTurns(bench: Bench, scenario: string, flags: string[] = [], cli = CLI) {
  const { cpuSeconds, peakBytes, bytes, turns, hash } = recordWith(cli, bench, scenario, ...flags);
  const startUp = recordWith(cli, bench, scenario, ...flags, '--rounds', '0');
  const turnNs = (1e9 * (cpuSeconds - startUp.cpuSeconds)) / turns;
  return { cpuSeconds, peakBytes, bytesPerTurn: bytes / turns, turnNs, hash };
}

function besideClash(
  bench: Bench,
  scenario: string,
  runs: number,
  targets: { turn: string; bytes: string },
  units = 0,
) {
  const found = inTurns(runs, () => {
    const { hash: _, ...own } = measureTurns(bench, scenario);
    return { ...own, clashNs: measureTurns(bench, 'clash-10k').turnNs, native: units > 0 ? nativeSeconds(units) : NaN };
  });
  const detail = `${found.turnNs.toFixed(0)} ns, ${found.clashNs.toFixed(0)} ns`;
  bench.report(`${scenario}: a turn over one of clash-10k`, times(found.turnNs / found.clashNs), targets.turn, detail);
  bench.report(`${scenario}: bytes a turn`, found.bytesPerTurn.toFixed(3), targets.bytes);
  return found;
}

/** Has this script, in a process of its own, play back rounds `from` to `to`. */
function playBack(file: string, from: number, to: number) {
  return runNode(process.argv[1], 'play-back', file, String(from), String(to));
}

export const RECORDING_CASES: Record<string, (bench: Bench) => void> = {
  'clash-10k'(bench) {
    const { cpuSeconds, native, bytesPerTurn } = inTurns(7, () => {
      const { cpuSeconds: own, bytes, turns } = record(bench, 'clash-10k');
      return { cpuSeconds: own, bytesPerTurn: bytes / turns, native: nativeSeconds(10_000) };
    });
    bench.report('clash-10k: CPU over native', times(cpuSeconds / native), '2 ×', seconds(cpuSeconds, native));
    bench.report('clash-10k: bytes a turn', bytesPerTurn.toFixed(3), '0.6');
  },

  'clash-100k'(bench) {
    const { cpuSeconds, native, peakBytes } = besideClash(
      bench,
      'clash-100k',
      1,
      { turn: '2 ×', bytes: '0.5' },
      102_400,
    );
    bench.report('clash-100k: CPU over native', times(cpuSeconds / native), '0.6 ×', seconds(cpuSeconds, native));
    bench.report('clash-100k: peak memory', formatBytes(peakBytes), '300 MB');
  },

  'far-apart': (bench) => void besideClash(bench, 'far-apart', 3, { turn: '3 ×', bytes: '2' }),
  surrounded: (bench) => void besideClash(bench, 'surrounded', 3, { turn: '3 ×', bytes: '2' }),
  'free-for-all-10k': (bench) => void besideClash(bench, 'free-for-all-10k', 5, { turn: '3 ×', bytes: '2' }),

  endless(bench) {
    const { long, short, longBytes, shortBytes } = inTurns(1, () => {
      const [all, tenth] = [record(bench, 'endless'), record(bench, 'endless', '--rounds', '10000')];
      return { long: all.cpuSeconds, short: tenth.cpuSeconds, longBytes: all.peakBytes, shortBytes: tenth.peakBytes };
    });
    bench.report('endless: CPU, 100,000 rounds over 10,000', times(long / short), '12 ×', seconds(long, short));
    const peaks = [longBytes, shortBytes].map(formatBytes).join(', ');
    bench.report('endless: peak memory, the same', times(longBytes / shortBytes), '1.25 ×', peaks);
  },

  'save-5'(bench) {
    const { own, bare, bytes } = inTurns(21, (run) => {
      const recorded = record(bench, '--save=5', '--seed', String(run + 1));
      return { own: recorded.wallSeconds, bytes: recorded.bytes, bare: runNode('-e', '0').wallSeconds };
    });
    bench.report('save 5: time over node -e 0', `${(1000 * (own - bare)).toFixed(0)} ms`, '300 ms', seconds(own, bare));
    bench.report('save 5: size, median of 21 seeds', formatBytes(bytes), '32 KB');
  },

  reading(bench) {
    const { writing, reading } = inTurns(7, () => {
      const { file, cpuSeconds } = record(bench, 'clash-10k');
      return { writing: cpuSeconds, reading: playBack(file, 0, 200).cpuSeconds };
    });
    bench.report(
      'clash-10k: CPU, recording over playing back',
      times(writing / reading),
      '≥ 3 ×',
      seconds(writing, reading),
    );
  },

  million(bench) {
    const { file, peakBytes, cpuSeconds } = record(bench, 'million');
    bench.report('1,000,000 units: peak memory to record', formatBytes(peakBytes), '1500 MB', seconds(cpuSeconds));
    const seek = playBack(file, 19, 20);
    bench.report('1,000,000 units: to open and seek', formatBytes(seek.peakBytes), '1500 MB', seconds(seek.cpuSeconds));
  },

  threads(bench) {
    const { one, two } = inTurns(3, () => {
      const [alone, shared] = ['1', '2'].map((threads) => {
        const { wallSeconds, file } = record(bench, 'prophets-100', '--threads', threads);
        return { wallSeconds, bytes: readFileSync(file) };
      });
      if (!alone.bytes.equals(shared.bytes)) throw new Error('Two threads recorded other bytes than one.');
      return { one: alone.wallSeconds, two: shared.wallSeconds };
    });
    bench.report('prophets-100: speed, 2 threads over 1', times(one / two), '', seconds(two, one));
  },
};
