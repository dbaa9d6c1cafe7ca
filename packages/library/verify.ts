import { parseCondition, type Condition } from '../conditions/parse.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { writeOutput } from '../host/output-file.ts';
import { findReplayFiles } from '../host/replay-file.ts';
import type { HostRunner } from '../host/runner.ts';
import type { MatchResult, ReplayReader } from '../replay/replay.ts';
import { checkReplay, prepareCheck, showPlayedNames, showRecordedNames } from '../tools/check-replay.ts';
import type { Check, CheckOptions } from '../tools/check-replay.ts';
import { recordAgain } from '../tools/record-again.ts';
import { reportError, reportOn, reportText, type VerifyReport } from '../tools/verify-report.ts';
import { requireLists, requireUsed } from './match-setup.ts';
import type { FileProgress, StrategyOptions, TaskOptions } from './options.ts';
import { Runners } from './runners.ts';

export interface VerifyOptions extends StrategyOptions, TaskOptions<FileProgress> {
  /** A condition. Nothing is compared, and a file fails if this occurs in today's match. */
  readonly never?: string;
  /** Records the files that differ again, in place. */
  readonly update?: boolean;
  /** Lets each missing strategy repeat its recorded actions. */
  readonly recordedActions?: boolean;
  /** Strategies for whole teams, each `TEAM=NAME`. */
  readonly use?: readonly string[];
  /** Called as soon as each file has been checked. */
  readonly onReport?: (report: VerifyReport) => void;
}

export interface VerifyResult {
  readonly ok: boolean;
  /** A line for each file that fails, saying why. */
  readonly failures: readonly string[];
  readonly reports: readonly VerifyReport[];
}

type OptionsFor = (file: string, replay: ReplayReader) => CheckOptions;

/** Plays replays, reports' zips or folders of them again. A file that cannot be used fails, and the rest go on. */
export async function verify(paths: string | readonly string[], options: VerifyOptions = {}): Promise<VerifyResult> {
  const { use, signal, onProgress } = options;
  requireLists({ use });
  if (options.update && (options.never !== undefined || options.recordedActions))
    throw optionError('update', undefined, 'It cannot be combined with a condition or with recorded actions.');
  const never = options.never === undefined ? undefined : parseCondition(options.never);
  const files = await findReplayFiles(paths);
  const runners = new Runners(options);
  const optionsFor: OptionsFor = (file, { lastRound }) => ({
    file,
    use,
    recordedActions: options.recordedActions,
    onRound(round) {
      signal?.throwIfAborted();
      onProgress?.({ file, round, lastRound });
    },
  });
  try {
    await refuseIdleOptions(files, runners, options, never, optionsFor);
    const reports: VerifyReport[] = [];
    for (const file of files) {
      const report = await verifyFile(file, runners, options, optionsFor);
      signal?.throwIfAborted();
      reports.push(report);
      options.onReport?.(report);
    }
    const failures = reports.filter(({ ok }) => !ok).map(reportText);
    return { ok: failures.length === 0, failures, reports };
  } finally {
    runners.close();
  }
}

/** A strategy that no file uses, or a misspelt name in the condition, would let every file pass for no reason. */
async function refuseIdleOptions(
  files: readonly string[],
  runners: Runners,
  { strategies = [], programs = [] }: VerifyOptions,
  never: Condition | undefined,
  optionsFor: OptionsFor,
): Promise<void> {
  if (Object.keys(strategies).length + programs.length === 0 && !never) return;
  const inputs: Pick<MatchInput, 'scenario' | 'interventions'>[] = [];
  let lastRunner!: HostRunner;
  try {
    for (const file of files) {
      await runners.use(file, async (replay, runner) => {
        lastRunner = runner;
        const { scenario, interventions } = (await prepareCheck(replay, runner, optionsFor(file, replay))).input;
        inputs.push({ scenario, interventions });
        if (never) await showRecordedNames(never, replay);
      });
    }
    for (const file of files) {
      if (!never?.hasUnseenNames) break;
      await runners.use(file, (replay, runner) => showPlayedNames(never, replay, runner, optionsFor(file, replay)));
    }
  } catch (error) {
    // That file fails when its turn comes. It may be the one that uses the strategy or the name.
    if (error instanceof ArenaError && error !== runners.failure) return;
    throw error;
  }
  requireUsed(lastRunner, ...inputs);
  never?.checkNames();
}

async function verifyFile(
  file: string,
  runners: Runners,
  { never, update }: VerifyOptions,
  optionsFor: OptionsFor,
): Promise<VerifyReport> {
  try {
    return await runners.use(file, async (replay, runner) => {
      // Parsed anew, so that what the condition remembers is of this file alone.
      const options = {
        ...optionsFor(file, replay),
        never: never === undefined ? undefined : parseCondition(never),
      };
      const check = await checkReplay(replay, runner, options);
      const isOutdated = update && 'difference' in check.finding;
      return reportOn(file, check, isOutdated ? await recordInPlace(check, runner, options) : undefined);
    });
  } catch (error) {
    if (!(error instanceof ArenaError) || error === runners.failure) throw error;
    const isNamed = error.place?.file !== undefined || error.place?.option !== undefined;
    return reportError(file, isNamed ? error : ArenaError.at(error.code, error.message, { file }, error.details));
  }
}

async function recordInPlace(
  { replay, input }: Check,
  runner: HostRunner,
  { file, onRound }: CheckOptions,
): Promise<MatchResult> {
  if (/\.zip$/i.test(file))
    throw new ArenaError('usage', 'It differs, but a report is not updated. Unzip its replay.rpl and keep that.');
  let result!: MatchResult;
  await writeOutput(file, async (write) => {
    result = await recordAgain(replay, runner, input, write, onRound);
    // This throws if the match was cut short by the caller's signal.
    onRound?.(result.rounds);
    if (result.stop && result.stop.cause !== 'interrupted') {
      const problem = `the new match ends in a ${result.stop.cause} in round ${result.stop.round}`;
      throw new ArenaError('hang', `It differs, but is left as it was: ${problem}.`);
    }
  });
  return result;
}
