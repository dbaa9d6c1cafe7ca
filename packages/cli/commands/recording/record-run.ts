import { existsSync, rmSync } from 'node:fs';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatBytes, formatCount, printable } from '../../../core/text.ts';
import type { RecordedFile } from '../../../host/record-file.ts';
import { matchFacts } from '../../../library/info.ts';
import { recordFile, type Findings } from '../../../library/recording.ts';
import type { Stop } from '../../../replay/replay.ts';
import { describeClaim, describeForfeits, describeStop } from '../../../words/endings.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import { describeOutcome, formatTeams, fuelLines, lastLogs } from '../../match-summary.ts';
import type { ForceFlag, JsonFlag, SourceFlags, WatchFlag } from '../../options.ts';
import { colors, note, print, printError, printJson, warn } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { onWarning, sourceOf, sourceOptions } from '../../source.ts';
import { describeFailures, describeStalemate, formatProfile } from './record-text.ts';

export interface RecordFlags extends SourceFlags, ForceFlag, JsonFlag, WatchFlag {
  readonly output: string;
  readonly profile?: boolean;
  readonly threads?: number;
}

export async function runRecord(source: string | undefined, flags: RecordFlags): Promise<void> {
  const { output } = flags;
  // With `--seed random`, every run of `--watch` plays the one seed that is drawn here.
  const [scenario, options] = [sourceOf(source, flags), sourceOptions(flags)];
  const record = (signal: AbortSignal) =>
    recordFile(scenario, {
      ...flags,
      ...options,
      signal,
      onWarning: (message, warning) =>
        warning?.details?.kind === 'threads-do-not-help' ? note(message) : onWarning(message, warning),
      onProgress: ({ round, units }) =>
        showProgress(() => `Round ${formatCount(round)}, ${countOf(units, 'unit')} alive`),
    });
  if (!flags.watch) return report(await record(interruptSignal()), flags);

  const { runOnEachSave } = await import('../../on-each-save.ts');
  await runOnEachSave(
    async (signal) => {
      const recorded = await record(signal);
      if (!signal.aborted) await report(recorded, flags);
      else if (recorded.file !== output) rmSync(recorded.file, { force: true });
    },
    () => (existsSync(output) ? `${output} is as it was.` : undefined),
  );
}

async function report(recorded: RecordedFile & Findings, flags: RecordFlags): Promise<void> {
  const { stage, result, file, sizeBytes, stalemate, failures, profile } = recorded;
  const facts = matchFacts(recorded);
  if (flags.json) printJson({ file, bytes: sizeBytes, ...facts, stalemate, failures, profile });
  else {
    print(colors.bold(describeOutcome(stage, result)));
    for (const line of describeForfeits(new Voice(stage), result)) print(line);
    for (const claim of facts.abilityClaims) print(describeClaim(claim));
    for (const line of fuelLines(stage, result)) print(line);
    if (stalemate) print(describeStalemate(stalemate));
    print(`\n${await formatTeams(stage, result.teams)}\n`);
    if (profile) print(`${await formatProfile(profile.strategies, profile.totalMs)}\n`);
    print(`Wrote ${printable(file)}: ${formatBytes(sizeBytes)}, ${countOf(result.unitRounds, 'turn')}. To watch it:`);
    print(`  ${colors.cyan(arenaCommand('view', file))}`);
  }
  if (stage.teams.length === 1)
    warn('There is only one team, so nobody fights. Give some units another, as in "team: 1".');
  if (failures.length > 0) warn(describeFailures(failures, file));
  if (result.stop) reportStop(recorded, result.stop, flags.output);
}

function reportStop({ stage, file }: RecordedFile, stop: Stop, output: string): void {
  const kept = file === output ? '' : ` ${output} is as it was; this replay is ${file}.`;
  const what = describeStop(new Voice(stage), stop) + kept;
  if (stop.cause === 'interrupted') return note(what);
  const patience = stop.cause === 'hang' ? '\nIf it only needs longer, raise --hang-timeout.' : '';
  const report = arenaCommand('report', file, '-o', `${output.replace(/\.rpl$/i, '')}-report.zip`);
  printError(
    `${what}${lastLogs(stop)}${patience}\nThe replay holds every round before that. To make a bug report:\n  ${report}`,
  );
  failCheck();
}
