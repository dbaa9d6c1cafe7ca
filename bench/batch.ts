import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes } from '../packages/core/text.ts';
import { CLI, inTurns, runNode, seconds, times } from './measure.ts';
import type { Bench } from './recording.ts';

/** The output puts the journal in the scratch folder, and has the batch write a row for every match. */
function batch({ scratch }: Bench, source: string, seeds: number, ...flags: string[]) {
  const usage = runNode(
    CLI,
    'batch',
    source,
    `--seeds=1..${seeds}`,
    ...flags,
    '-o',
    join(scratch, 'out.csv'),
    '--json',
  );
  const { matches } = JSON.parse(usage.stdout) as { matches: number };
  if (matches !== seeds) throw new Error(`A batch of ${seeds} seeds counted ${matches} matches.`);
  return { ...usage, results: usage.stdout + readFileSync(join(scratch, 'out.csv'), 'utf8') };
}

export const BATCH_CASES: Record<string, (bench: Bench) => void> = {
  'batch-jobs'(bench) {
    const { one, two } = inTurns(1, () => {
      const [alone, shared] = ['1', '2'].map((jobs) => batch(bench, '--save=5', 2000, '--jobs', jobs));
      if (alone.results !== shared.results) throw new Error('Two jobs gave other results than one.');
      return { one: alone.wallSeconds, two: shared.wallSeconds };
    });
    bench.report('batch of save 5: speed, 2 jobs over 1', times(one / two), '≥ 1.7 ×', seconds(two, one));
  },

  'batch-memory'(bench) {
    const peakOf = (seeds: number) => batch(bench, 'bench/scenarios/tiny.yaml', seeds, '--jobs', '2').peakBytes;
    const { many, few } = inTurns(1, () => ({ many: peakOf(100_000), few: peakOf(10_000) }));
    const peaks = [many, few].map(formatBytes).join(', ');
    bench.report('batch: peak memory, 100,000 matches over 10,000', times(many / few), '1.25 ×', peaks);
  },
};
