import { mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes } from '../packages/core/text.ts';
import { CLI, runNode, times } from './measure.ts';
import type { Bench } from './recording.ts';

const [FEW, MANY] = [50, 500];
const EXPORTS = [
  ['events', 'parquet'],
  // Whole matches would make 2 GB of CSV.
  ['events', 'csv', '--to=10'],
  ['units', 'parquet'],
  ['rounds', 'csv'],
];

/** Peak memory to export many replays of save 5 as one table, over that for a tenth of them. */
export function tableMemoryCase({ scratch, report }: Bench): void {
  const many = join(scratch, 'table-replays');
  const few = join(many, 'few');
  runNode(CLI, 'batch', '--save=5', `--seeds=1..${MANY}`, '--keep', many, '-o', join(scratch, 'table-batch.csv'));
  const names = readdirSync(many).filter((name) => name.endsWith('.rpl'));
  mkdirSync(few);
  for (const name of names.slice(0, FEW)) renameSync(join(many, name), join(few, name));

  for (const [table, ending, ...flags] of EXPORTS) {
    const peakOf = (folder: string, expected: number) => {
      const output = join(scratch, `table.${ending}`);
      const usage = runNode(CLI, 'export', folder, '--table', table, ...flags, '-o', output, '--json');
      const { replays } = JSON.parse(usage.stdout) as { replays: number };
      if (replays !== expected) throw new Error(`A table of ${expected} replays counted ${replays}.`);
      return usage.peakBytes;
    };
    const peaks = [peakOf(many, MANY), peakOf(few, FEW)];
    const figure = `${table}.${ending}: peak memory, ${MANY} replays over ${FEW}`;
    report(figure, times(peaks[0] / peaks[1]), '1.25 ×', peaks.map(formatBytes).join(', '));
  }
}
