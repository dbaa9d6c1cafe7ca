import type { Frame } from '../../../core/frame.ts';
import type { Round } from '../../../core/round.ts';
import { arenaCommand } from '../../../core/shell.ts';
import type { Stage } from '../../../core/stage.ts';
import { countOf, formatBytes, formatCount, printable } from '../../../core/text.ts';
import type { StrategyTime } from '../../../host/profile.ts';
import { recordToFile, type RecordedFile } from '../../../host/record-file.ts';
import type { Stop } from '../../../replay/replay.ts';
import { describeStop } from '../../../words/endings.ts';
import { Voice } from '../../../words/voice.ts';
import { matchFacts } from '../../../library/info.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import { describeOutcome, formatTeams } from '../../match-summary.ts';
import { colors, note, print, printError, printJson, warn } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { resolveSource } from '../../source.ts';
import { formatProfile } from './profile-table.ts';
import type { RecordFlags } from './record.ts';
import { describeStalemate, StalemateWatch } from './stalemate.ts';
import { describeFailures, FailureWatch } from './strategy-failures.ts';
import { usefulThreads } from './threads.ts';

export async function record(source: string | undefined, flags: RecordFlags): Promise<void> {
  const { runner, input, files } = await resolveSource(source, flags);
  const signal = interruptSignal();
  const stalemateWatch = new StalemateWatch(input.scenario.rules.maxRounds);
  const failureWatch = new FailureWatch();
  let times: readonly StrategyTime[] | undefined;
  const onProfile = flags.profile ? (measured: readonly StrategyTime[]) => (times = measured) : undefined;
  const onRound = (round: Round, after: Frame, stage: Stage) => {
    stalemateWatch.add(round, after, stage);
    failureWatch.add(round, after, stage);
    showProgress(() => `Round ${formatCount(round.number)}, ${countOf(after.units.count, 'unit')} alive`);
  };

  const threads = usefulThreads(input, flags);
  const startedAtMs = Date.now();
  const watched = { ...runner, play: () => runner.play(input, { signal, onProfile, threads }) };
  const recorded = await recordToFile(watched, input, flags.output, {
    inputs: files,
    force: flags.force,
    signal,
    onRound,
  });
  const profile = times && { totalMs: Date.now() - startedAtMs, strategies: times };

  const { stage, result, file, sizeBytes } = recorded;
  const stalemate = result.outcome === 'limit' ? stalemateWatch.stalemate : undefined;
  const { failures } = failureWatch;
  if (flags.json) printJson({ file, bytes: sizeBytes, ...matchFacts(recorded), stalemate, failures, profile });
  else {
    print(colors.bold(describeOutcome(stage, result)));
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
  printError(`${what}${patience}\nThe replay holds every round before that. To make a bug report:\n  ${report}`);
  failCheck();
}
