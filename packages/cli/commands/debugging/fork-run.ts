import { intervalText, percent, seedList } from '../../../batch/wording.ts';
import { unitState } from '../../../core/figures.ts';
import type { Intervention } from '../../../core/intervention.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable } from '../../../core/text.ts';
import { slotOf } from '../../../core/units.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import type { SeedsTally } from '../../../library/fork-seeds.ts';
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
import { formatFacts, formatTable } from '../../table.ts';
import { indented, wroteText } from './text.ts';

export type ForkFlags = JsonFlag &
  StrategyFlags &
  WrittenChanges &
  Pick<library.ForkOptions, 'round' | 'force' | 'rounds' | 'dropLater' | 'recordedActions' | 'seeds'> & {
    readonly output?: string;
  };

const MOST_CHANGES_SHOWN = 12;
const MOST_TEAMS_SHOWN = 12;

export async function fork(file: string, flags: ForkFlags): Promise<void> {
  const forked = await library.fork(file, {
    ...flags,
    ...strategyOptions(flags),
    seed: chooseSeed(flags.seed),
    signal: interruptSignal(),
    onProgress: ({ round, finished = 0, total }) =>
      total === undefined
        ? showProgress(() => `Playing round ${formatCount(round)}`)
        : showProgress(() => `${formatCount(finished)} of ${countOf(total, 'seed')}`, finished / total),
  });
  const { round, changes, recordedThrough, matches, teams } = forked;
  const stop = matches ? matches.find((match) => match.stop)?.stop : forked.stop;
  if (stop && stop.cause !== 'interrupted') failCheck();
  await withReplayFile(file, async (source) => {
    const later = source.header.interventions.filter((change) => change.round > round).length;
    if (later > 0 && !flags.dropLater)
      note(`${file} makes ${countOf(later, 'later change')}, kept unless you add --drop-later.`);
    if (stop) warn(describeStop(new Voice(source.stage), stop));
    if (flags.json) return printJson(forked);
    const point = await forkPoint(source, round);
    const voice = new Voice(source.stage, 'en', [point.frame]);
    if (recordedThrough) print(`The actions through round ${recordedThrough} are the recorded ones.`);
    const shown = matches ? changes.filter(({ type }) => type !== 'seed') : changes;
    if (shown.length > 0 || !(recordedThrough || matches)) print(changeLines(voice, point, shown).join('\n'));
    if (matches && teams) {
      print(`${formatFacts({ Source: describeEnding(voice, source) })}\n`);
      print(await tallyText(voice, round, { matches, teams }));
      if (forked.file !== undefined)
        print(`\n${wroteText({ file: forked.file, bytes: forked.bytes! })}, the match of the first seed.`);
      return;
    }
    print(`\n${formatFacts({ Source: describeEnding(voice, source), Fork: describeOutcome(voice, forked) })}`);
    for (const line of describeForfeits(voice, forked)) print(line);
    if (forked.file === undefined) return print(colors.dim('\nTo keep this match, add -o FILE.'));
    print(`\n${wroteText({ file: forked.file, bytes: forked.bytes! })}.`);
    print(`${colors.dim('Compare:')} ${arenaCommand('diff', file, forked.file)}`);
  });
}

async function tallyText(voice: Voice, round: number, { matches, teams }: SeedsTally): Promise<string> {
  const ranked = teams.toSorted((a, b) => b.wins - a.wins);
  const rows = ranked
    .filter(({ bots }, rank) => rank < MOST_TEAMS_SHOWN || bots.length > 0)
    .slice(0, 2 * MOST_TEAMS_SHOWN);
  const table = await formatTable(
    [
      { title: 'Team', cell: ({ team }) => voice.team(team) },
      { title: 'Wins', cell: ({ wins }) => wins },
      { title: 'Rate', cell: ({ winRate }) => percent(winRate), align: 'right' },
      { title: '95% interval', cell: (team) => intervalText(team) },
    ],
    rows,
  );
  const played = countOf(matches.length, 'match', 'matches');
  const seedsOf = (chosen: typeof matches) =>
    seedList(
      chosen.map(({ seed }) => seed),
      5,
    );
  const lines = rows.flatMap(({ team, bots, wins }) => {
    if (bots.length === 0) return [];
    const lost = matches.filter(({ winner }) => winner !== team);
    const won = `${bots.join(' and ')} now wins ${formatCount(wins)} of ${played} from there${voice.team(team) === bots[0] ? '' : `, as ${voice.team(team)}`}.`;
    return printable(wins > 0 && lost.length > 0 ? `${won} It does not win with the seeds ${seedsOf(lost)}.` : won);
  });
  const stopped = matches.filter(({ stop }) => stop);
  const undecided = matches.filter(({ winner, stop }) => winner === null && !stop).length;
  const forfeited = matches.filter(({ forfeits = [] }) => forfeits.some((forfeit) => forfeit.round > round));
  if (undecided > 0) lines.push(`No team won ${formatCount(undecided)} of them.`);
  if (stopped.length > 0) lines.push(`A bot hung or crashed with the seeds ${seedsOf(stopped)}.`);
  if (forfeited.length > 0) lines.push(`A team forfeited with the seeds ${seedsOf(forfeited)}.`);
  const hint = colors.dim('To watch one, put --seed N -o FILE in the place of --seeds.');
  return [`${played} played on after round ${round}:`, '', table, '', ...lines, hint].join('\n');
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
