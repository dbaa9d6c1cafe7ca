import { ArenaError } from '../../../core/errors.ts';
import { arenaCommand } from '../../../core/shell.ts';
import type { Intervention } from '../../../core/intervention.ts';
import { unitState } from '../../../core/figures.ts';
import { countOf, formatBytes, formatCount, printable } from '../../../core/text.ts';
import { slotOf } from '../../../core/units.ts';
import { keepRecording } from '../../../host/record-file.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import type { MatchResult } from '../../../replay/replay.ts';
import { readChanges, type ForkPoint, type WrittenChanges } from '../../../tools/fork-changes.ts';
import { forkedInput, forkPoint, forkReplay } from '../../../tools/fork.ts';
import { playableInput } from '../../../tools/replay-input.ts';
import { describeEnding, describeOutcome, describeStop } from '../../../words/endings.ts';
import { cellText, Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { ForceFlag, JsonFlag, StrategyFlags } from '../../options.ts';
import { colors, note, print, printJson, warn } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { chooseSeed, runnerFor, requireUsed } from '../../source.ts';
import { formatFacts } from '../../table.ts';
import { indented } from './wording.ts';

export interface ForkFlags extends ForceFlag, JsonFlag, StrategyFlags, WrittenChanges {
  readonly round: number;
  readonly output: string;
  readonly rounds?: number;
  readonly dropLater?: boolean;
}

const MOST_CHANGES_SHOWN = 12;

export function fork(file: string, flags: ForkFlags): Promise<void> {
  const { round, rounds, dropLater } = flags;
  if (rounds !== undefined && rounds <= round) {
    throw new ArenaError('usage', `--rounds counts from the start of the match, so it must be more than ${round}.`);
  }
  return withReplayFile(file, async (source) => {
    const point = await forkPoint(source, round);
    const signal = interruptSignal();
    const runner = await runnerFor(flags, { signal });
    const { input } = playableInput(source.header, runner, { file, rounds });
    const changes = readChanges(point, runner, { ...flags, seed: chooseSeed(flags.seed) });
    const plan = { round, changes, dropLater };
    requireUsed(runner, forkedInput(input, plan));

    const onRound = ({ number }: { number: number }) => showProgress(() => `Playing round ${formatCount(number)}`);
    const {
      result,
      file: written,
      sizeBytes,
    } = await keepRecording(
      flags.output,
      (write) => forkReplay(source, runner, input, plan, write, { signal, onRound }),
      { inputs: [file, ...runner.files], force: flags.force },
    );
    const later = input.interventions.filter((change) => change.round > round).length;
    if (later > 0 && !dropLater)
      note(`${file} makes ${countOf(later, 'later change')}, kept unless you add --drop-later.`);
    if (result.stop) warn(describeStop(new Voice(source.stage), result.stop));
    if (result.stop && !signal.aborted) failCheck();

    const summary = { file: written, bytes: sizeBytes, round, changes, ...endOf(result), source: endOf(source.result) };
    if (flags.json) return printJson(summary);
    const voice = new Voice(source.stage, 'en', [point.frame]);
    print(changeLines(voice, point, changes).join('\n'));
    print(`\n${formatFacts({ Source: describeEnding(voice, source), Fork: describeOutcome(voice, result) })}`);
    print(`\nWrote ${colors.bold(printable(written))} (${formatBytes(sizeBytes)}).`);
    print(`${colors.dim('Compare:')} ${arenaCommand('diff', file, written)}`);
  });
}

function endOf({ rounds, outcome, winner, stop }: MatchResult) {
  return { rounds, outcome, winner, stop };
}

function changeLines(voice: Voice, point: ForkPoint, changes: readonly Intervention[]): string[] {
  if (changes.length === 0) return [`The same through round ${point.round}, with no change after it.`];
  const lines = changes.slice(0, MOST_CHANGES_SHOWN).map((change) => changeText(voice, point, change));
  if (changes.length > lines.length) lines.push(`and ${formatCount(changes.length - lines.length)} more`);
  return [`The same through round ${point.round}. At the start of round ${point.round + 1}:`, ...indented(lines)];
}

function changeText(voice: Voice, { stage, frame }: ForkPoint, change: Intervention): string {
  if (change.type === 'seed') return `The seed becomes "${printable(change.seed)}"`;
  const was = unitState(stage, frame, slotOf(frame.units, change.unit));
  const who = voice.unit(change.unit);
  const amount = (value: number | null) => (value === null || value === Infinity ? 'unlimited' : value);
  switch (change.type) {
    case 'set':
      return `${who}: ${change.stat} ${amount(was[change.stat])} → ${amount(change.value)}`;
    case 'place':
      return `${who}: ${cellText([was.x, was.y])} → ${cellText(change.at)}`;
    case 'strategy':
      return printable(`${who}: ${was.strategy} → ${change.strategy}`);
    case 'remove':
      return `${who} is removed`;
  }
}
