// `npm run bench -- [CASE…]`. docs/performance.md describes the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openReplayFile } from '../packages/host/replay-file.ts';
import type { Bench } from './recording.ts';

async function playBack([file, from, to]: string[]): Promise<void> {
  const replay = await openReplayFile(file);
  let last = -1;
  for await (const { round } of replay.transitions({ from: Number(from), to: Number(to) })) last = round.number;
  if (last !== Number(to)) throw new Error(`Playback ended at round ${last}.`);
  await replay.close();
}

async function runCases(args: string[], scratch: string): Promise<void> {
  const cases: Record<string, (bench: Bench) => void | Promise<void>> = {
    ...(await import('./recording.ts')).RECORDING_CASES,
    ...(await import('./bots.ts')).BOT_CASES,
    ...(await import('./sandbox.ts')).SANDBOX_CASES,
    ...(await import('./programs.ts')).PROGRAM_CASES,
    warm: (await import('./warm.ts')).warmCase,
    ...(await import('./batch.ts')).BATCH_CASES,
    ask: (await import('./asking.ts')).askCase,
    tournament: (await import('./tournament.ts')).tournamentCase,
    'table-memory': (await import('./tables.ts')).tableMemoryCase,
    ...(await import('./viewer.ts')).VIEWER_CASES,
  };
  const names = Object.keys(cases);
  // `viewer` and `batch` each stand for all of the cases that start so.
  const selects = (arg: string, name: string) => name === arg || name.startsWith(`${arg}-`);
  if (args.some((arg) => !names.some((name) => selects(arg, name)))) {
    console.error(`The cases are: ${names.join(', ')}.`);
    process.exitCode = 2;
    return;
  }
  const chosen = args.length > 0 ? names.filter((name) => args.some((arg) => selects(arg, name))) : names;
  const report = (figure: string, measured: string, target = '', detail = '') =>
    console.log(figure.padEnd(52) + `${measured} `.padEnd(14) + target.padEnd(10) + detail);
  const bench = { scratch, report };
  report('Figure', 'Measured', 'Target', 'Medians');
  for (const name of chosen) await cases[name](bench);
}

const args = process.argv.slice(2);
if (args[0] === 'play-back') {
  await playBack(args.slice(1));
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'arena-bench-'));
  await runCases(args, scratch).finally(() => rmSync(scratch, { recursive: true }));
}
