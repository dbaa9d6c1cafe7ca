import { Matcher } from '../../../conditions/matcher.ts';
import type { Condition } from '../../../conditions/parse.ts';
import { ArenaError } from '../../../core/errors.ts';
import { countOf, formatCount } from '../../../core/text.ts';
import type { MatchInput } from '../../../engine/match-input.ts';
import { writeOutput } from '../../../host/output-file.ts';
import type { HostRunner } from '../../../host/runner.ts';
import { findReplayFiles, withReplayFile } from '../../../host/replay-file.ts';
import { StrategySet } from '../../../host/strategy-set.ts';
import type { MatchResult, ReplayReader } from '../../../replay/replay.ts';
import type { MatchRunner } from '../../../tools/match-runner.ts';
import { lastRoundMeant, recordAgain } from '../../../tools/record-again.ts';
import { recordedActionsPlayer } from '../../../tools/recorded-actions.ts';
import { replayInput } from '../../../tools/replay-input.ts';
import { firstSighting } from '../../../tools/sighting.ts';
import { isSameStop, recordedFailure, verifyReplay } from '../../../tools/verify.ts';
import { failCheck, reportFailure } from '../../failure.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { print, printJson } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { runnerFor, requireUsed } from '../../source.ts';
import { printWrapped } from '../../wrap.ts';
import { conditionBeside } from './condition-flag.ts';
import { checkLines, checkToJson, type Check, type Finding } from './verify-report.ts';

export interface VerifyFlags extends JsonFlag, StrategyFlags {
  readonly never?: string;
  readonly update?: boolean;
  readonly recordedActions?: boolean;
  readonly use?: readonly string[];
}

interface Report {
  readonly ok: boolean;
  readonly updated?: object;
}

interface Job {
  readonly runner: HostRunner;
  readonly never: Condition | undefined;
  readonly flags: VerifyFlags;
}

export async function verify(paths: readonly string[], flags: VerifyFlags): Promise<void> {
  const never = flags.never === undefined ? undefined : conditionBeside(paths, flags.never);
  const files = await findReplayFiles(paths);
  const job = { runner: await runnerFor(flags), never, flags };
  await checkFlagsAgainst(files, job);
  const reports: Report[] = [];
  for (const file of files) {
    try {
      const check = await withReplayFile(file, (replay) => checkReplay(file, replay, job));
      reports.push(checkToJson(check));
      if (!flags.json) printWrapped(checkLines(check));
    } catch (error) {
      if (!(error instanceof ArenaError)) throw error;
      const message = error.message.includes(file) ? error.message : `${file}: ${error.message}`;
      reportFailure(new ArenaError(error.code, message));
      reports.push(refusalToJson(file, message, error));
    }
  }
  if (flags.json) printJson(reports);
  else if (files.length > 1) print(`\n${tally(reports)}`);
  if (reports.some(({ ok }) => !ok)) failCheck();
}

/** A strategy that no file uses, or a misspelt name in `--never`, would let every file pass for no reason. */
async function checkFlagsAgainst(files: readonly string[], { runner, never, flags }: Job): Promise<void> {
  if (runner.stamps.length === 0 && !never) return;
  const inputs: MatchInput[] = [];
  for (const file of files) {
    try {
      await withReplayFile(file, async (replay) => {
        const { input, missing } = replayInput(replay.header, runner, { file, use: flags.use });
        if (missing.length === 0 || flags.recordedActions) inputs.push(input);
        if (never) await showNames(never, replay);
      });
    } catch (error) {
      // The file's own turn reports it.
      if (!(error instanceof ArenaError)) throw error;
    }
  }
  if (inputs.length < files.length) return;
  requireUsed(runner, ...inputs);
  never?.checkNames();
}

/** Lets the condition meet the recording's team names and traced values. */
async function showNames(condition: Condition, replay: ReplayReader): Promise<void> {
  const matcher = new Matcher(condition, replay.stage);
  for await (const { round, before } of replay.transitions({ onLost() {} })) {
    if (!condition.hasUnseenNames) return;
    matcher.feed(round, before);
  }
}

function refusalToJson(file: string, message: string, error: ArenaError) {
  const report = { file, ok: false, status: error.code === 'damaged' ? 'damaged' : 'unusable', message };
  return error instanceof MissingStrategy ? { ...report, status: 'missing-strategy', strategies: error.names } : report;
}

class MissingStrategy extends ArenaError {
  readonly names: readonly string[];

  constructor(file: string, names: readonly string[]) {
    const needed = `${names.length === 1 ? 'strategy' : 'strategies'} ${names.map((name) => `"${name}"`).join(', ')}`;
    const flags = names.map((name) => `--strategy ${name}=FILE`).join(' ');
    super('strategy', `${file} was played with the ${needed}. Add ${flags}, or --recorded-actions to do without.`);
    this.names = names;
  }
}

async function checkReplay(file: string, replay: ReplayReader, { runner, never, flags }: Job): Promise<Check> {
  const { input, missing } = replayInput(replay.header, runner, { file, use: flags.use });
  if (missing.length > 0 && !flags.recordedActions) throw new MissingStrategy(file, missing);
  const playing = missing.length > 0 ? recordedActionsPlayer(replay, new StrategySet(runner.bundles).start()) : runner;
  const onRound = (round: number) =>
    showProgress(() => `${file}: round ${formatCount(round)}`, round / Math.max(1, replay.lastRound));
  const finding = never
    ? await lookFor(never, replay, playing, input, onRound)
    : await verifyReplay(replay, playing, input, { onRound, repeated: missing });
  const shared =
    'difference' in finding && finding.difference.turns && (await replay.cursor().seek(finding.difference.round));
  const check = { file, replay, frames: shared ? [shared.before, shared.after] : [], finding, repeated: missing };
  return flags.update && 'difference' in finding ? { ...check, updated: await update(check, runner, input) } : check;
}

async function lookFor(
  condition: Condition,
  replay: ReplayReader,
  runner: MatchRunner,
  input: MatchInput,
  onRound: (round: number) => void,
): Promise<Finding> {
  const range = { from: replay.firstRound, to: lastRoundMeant(replay) };
  const { stage, round, event, stop } = await firstSighting(runner, input, condition, { ...range, onRound });
  if (stop) return { status: 'stopped', stop, reproduced: isSameStop(stop, recordedFailure(replay)) };
  return event ? { status: 'occurs', stage, event } : { status: 'absent', lastRound: round };
}

async function update({ file, replay }: Check, runner: MatchRunner, input: MatchInput): Promise<MatchResult> {
  if (/\.zip$/i.test(file)) {
    throw new ArenaError('usage', `${file} differs, but a report is not updated. Unzip its replay.rpl and keep that.`);
  }
  let result!: MatchResult;
  await writeOutput(file, async (write) => {
    result = await recordAgain(replay, runner, input, write);
    if (result.stop && result.stop.cause !== 'interrupted') {
      const problem = `the new match ends in a ${result.stop.cause} in round ${result.stop.round}`;
      throw new ArenaError('hang', `${file} differs, but is left as it was: ${problem}.`);
    }
  });
  return result;
}

function tally(reports: readonly Report[]): string {
  const failed = reports.filter(({ ok }) => !ok).length;
  const replays = countOf(reports.length, 'replay');
  const updated = reports.filter((report) => report.updated).length;
  const verdict = failed === 0 ? `All ${replays} pass.` : `${formatCount(failed)} of ${replays} failed.`;
  return updated === 0 ? verdict : `Updated ${countOf(updated, 'replay')}. ${verdict}`;
}
