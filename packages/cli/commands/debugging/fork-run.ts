import { unitState } from '../../../core/figures.ts';
import type { Intervention } from '../../../core/intervention.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable } from '../../../core/text.ts';
import { slotOf } from '../../../core/units.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import * as library from '../../../library/fork.ts';
import type { ForkPoint, WrittenChanges } from '../../../tools/fork-changes.ts';
import { forkPoint } from '../../../tools/fork.ts';
import { describeEnding, describeForfeits, describeOutcome, describeStop } from '../../../words/endings.ts';
import { cellText, Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { colors, note, print, printJson, warn } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { chooseSeed, strategyOptions } from '../../source.ts';
import { formatFacts } from '../../table.ts';
import { indented, wroteText } from './text.ts';

export type ForkFlags = JsonFlag &
  StrategyFlags &
  WrittenChanges &
  Pick<library.ForkOptions, 'round' | 'output' | 'force' | 'rounds' | 'dropLater'>;

const MOST_CHANGES_SHOWN = 12;

export async function fork(file: string, flags: ForkFlags): Promise<void> {
  const forked = await library.fork(file, {
    ...flags,
    ...strategyOptions(flags),
    seed: chooseSeed(flags.seed),
    signal: interruptSignal(),
    onProgress: ({ round }) => showProgress(() => `Playing round ${formatCount(round)}`),
  });
  const { round, changes, stop } = forked;
  if (stop && stop.cause !== 'interrupted') failCheck();
  await withReplayFile(file, async (source) => {
    const later = source.header.interventions.filter((change) => change.round > round).length;
    if (later > 0 && !flags.dropLater)
      note(`${file} makes ${countOf(later, 'later change')}, kept unless you add --drop-later.`);
    if (stop) warn(describeStop(new Voice(source.stage), stop));
    if (flags.json) return printJson(forked);
    const point = await forkPoint(source, round);
    const voice = new Voice(source.stage, 'en', [point.frame]);
    print(changeLines(voice, point, changes).join('\n'));
    print(`\n${formatFacts({ Source: describeEnding(voice, source), Fork: describeOutcome(voice, forked) })}`);
    for (const line of describeForfeits(voice, forked)) print(line);
    print(`\n${wroteText(forked)}.`);
    print(`${colors.dim('Compare:')} ${arenaCommand('diff', file, forked.file)}`);
  });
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
