// What the sandbox costs, and how much of their fuel the shipped bots need.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DEFAULT_ROUND_SECONDS } from '../packages/host/bot-source.ts';
import { openReplayFile } from '../packages/host/replay-file.ts';
import { SAVES } from '../packages/scenario/saves.ts';
import { CLI, inTurns, runNode, times } from './measure.ts';
import { measureTurns, record, type Bench } from './recording.ts';

const BRAWLERS = ['--strategy', 'test/cases/brawl.ts', '--use', '0=brawl', '--use', '1=brawl'];
const MATCHES = 200;
const QUARTER_OF_THE_TIME = ['--round-time', String(DEFAULT_ROUND_SECONDS / 4)];

export const SANDBOX_CASES: Record<string, (bench: Bench) => void | Promise<void>> = {
  'sandbox-turn'(bench) {
    const { inside, outside } = inTurns(3, () => {
      const [sandboxed, bare] = [['--sandbox'], []].map((flags) =>
        measureTurns(bench, 'clash-1k', [...BRAWLERS, ...flags]),
      );
      if (sandboxed.hash !== bare.hash) throw new Error('The sandbox played another match.');
      return { inside: sandboxed.turnNs, outside: bare.turnNs };
    });
    const detail = `${inside.toFixed(0)} ns, ${outside.toFixed(0)} ns`;
    bench.report('brawl: a turn in the sandbox over one outside', times(inside / outside), '25 ×', detail);
  },

  'sandbox-start'({ scratch, report }) {
    const batch = [
      'batch',
      'bench/scenarios/tiny.yaml',
      ...BRAWLERS,
      '--rounds=1',
      `--seeds=1..${MATCHES}`,
      '--jobs=1',
    ];
    const cpuSeconds = (...flags: string[]) =>
      runNode(CLI, ...batch, '-o', join(scratch, 'out.csv'), ...flags).cpuSeconds;
    const { added } = inTurns(3, () => ({ added: cpuSeconds('--sandbox') - cpuSeconds() }));
    report('sandbox: start-up for a team in a batch', `${((1000 * added) / MATCHES / 2).toFixed(1)} ms`, '50 ms');
  },

  async 'sandbox-fuel'(bench) {
    const starter = join(bench.scratch, 'starter.ts');
    rmSync(starter, { force: true });
    runNode(CLI, 'new-strategy', starter);
    for (const file of [starter, ...['archer', 'hoarder', 'captain'].map((name) => `examples/${name}.ts`)]) {
      const name = basename(file, '.ts');
      let most = { peak: 0, save: 0 };
      for (const { number: save } of SAVES) {
        const flags = ['--strategy', file, '--use', `0=${name}`, '--sandbox', ...QUARTER_OF_THE_TIME];
        const recorded = record(bench, `--save=${save}`, ...flags);
        const replay = await openReplayFile(recorded.file);
        await replay.close();
        const { forfeits, fuel = [] } = replay.result;
        if (forfeits) throw new Error(`${name} forfeits save ${save}: ${forfeits[0].message}`);
        for (const { peak } of fuel) if (peak > most.peak) most = { peak, save };
      }
      bench.report(`${name}: the most of a round's fuel, in any save`, `${most.peak} %`, '25 %', `save ${most.save}`);
    }
  },
};
