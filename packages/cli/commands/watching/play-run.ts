import { setImmediate } from 'node:timers/promises';
import { ArenaError } from '../../../core/errors.ts';
import type { Moment } from '../../../core/moment.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { printable } from '../../../core/text.ts';
import { isReplayName, withReplayFile } from '../../../host/replay-file.ts';
import { chooseMoment, readLink } from '../../../library/link.ts';
import { openRunner, resolveMatch } from '../../../library/match-setup.ts';
import { checkMoment } from '../../../reading/moments.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import { loadScenario } from '../../../scenario/load.ts';
import { SAVES } from '../../../scenario/saves.ts';
import { endingLines } from '../../../terminal/messages.ts';
import { plainRounds } from '../../../terminal/plain.ts';
import { startLiveMatch } from '../../../terminal/live-match.ts';
import { replaySource, type MatchSource } from '../../../terminal/match-source.ts';
import { chooseSave } from '../../../terminal/save-menu.ts';
import type { ScreenOptions } from '../../../terminal/screen/screen.ts';
import { watch, type WatchResult } from '../../../terminal/match-page.ts';
import { localRunner } from '../../../tools/match-runner.ts';
import { playableInput } from '../../../tools/replay-input.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { SourceFlags } from '../../options.ts';
import { colors, isOutputClosed, print, printPiece, warn } from '../../output.ts';
import { randomSeed, sourceOf, sourceOptions } from '../../source.ts';

export interface PlayFlags extends SourceFlags {
  readonly speed: number;
  readonly paused?: boolean;
}

/** With any of these a replay is played again with today's code, and otherwise it is played back. */
const MATCH_FLAGS = ['save', 'generated', 'seed', 'rounds', 'set', 'use', 'strategy', 'program', 'trace'] as const;

interface Watchable {
  readonly source: MatchSource;
  readonly inputs: readonly string[];
  readonly retry: () => Promise<MatchSource>;
  readonly moment?: Moment;
}

export async function play(link: string | undefined, flags: PlayFlags): Promise<void> {
  const { file, moment: linked = {} } = link === undefined ? {} : readLink(link);
  const screen = screenOptions();
  if (file === undefined && flags.save === undefined && !flags.generated) {
    if (!screen) return listSaves();
    const save = await chooseSave(describedSaves(), screen);
    if (save === undefined) return;
    flags = { ...flags, save: String(save) };
  }
  if (file !== undefined && isReplayName(file) && MATCH_FLAGS.every((flag) => flags[flag] === undefined)) {
    await withReplayFile(file, async (replay) => {
      // A pipe gets all of a report or a clip, unless a link says where to start.
      const moment = chooseMoment({}, linked, screen ? replay.moment : {});
      if (moment.turn !== undefined && moment.round === undefined)
        throw new ArenaError('usage', 'A link to a turn needs its round.');
      await checkMoment(replay, moment);
      await present({ ...playedBack(file, replay), moment }, flags, screen);
    });
    return;
  }
  if (file !== link)
    throw new ArenaError(
      'usage',
      'A link is to a replay as it was recorded. To play a new match, name the file alone.',
    );
  const { runner, input, files } = await resolveMatch(sourceOf(file, flags), sourceOptions(flags));
  const retry = () => startLiveMatch(runner, { ...input, seed: randomSeed(), knownForfeits: [] });
  const result = await present({ source: await startLiveMatch(runner, input), inputs: files, retry }, flags, screen);
  if (result?.stop) failCheck();
}

/** Absent when there is no terminal to take over. */
function screenOptions(): ScreenOptions | undefined {
  const { TERM, COLORTERM = '' } = process.env;
  if (!process.stdout.isTTY || !process.stdin.isTTY || TERM === 'dumb') return undefined;
  const depth = /^(truecolor|24bit)$/.test(COLORTERM) ? 'full' : '256';
  return { depth: colors.isColorSupported ? depth : 'none', signal: interruptSignal() };
}

function describedSaves() {
  const strategies = localRunner().signatures;
  return SAVES.map((save) => ({ ...save, description: loadScenario(save.text, { strategies }).scenario.description }));
}

function listSaves(): void {
  for (const { number, name } of SAVES) print(`${String(number).padStart(2)}  ${name}`);
  print(`\nPlay one:  ${arenaCommand('play', '--save', 5)}`);
}

function playedBack(file: string, replay: ReplayReader): Watchable {
  async function retry(): Promise<MatchSource> {
    const runner = await openRunner();
    return startLiveMatch(runner, { ...playableInput(replay.header, runner, { file }).input, seed: randomSeed() });
  }
  return { source: replaySource(replay), inputs: [file], retry };
}

async function present(
  match: Watchable,
  flags: PlayFlags,
  screen: ScreenOptions | undefined,
): Promise<MatchSource['result']> {
  const warned = new Set<string>();
  const warnOfDamage = () => {
    for (const warning of match.source.warnings) if (!warned.has(warning)) warn(`${match.inputs[0]}: ${warning}`);
    for (const warning of match.source.warnings) warned.add(warning);
  };
  warnOfDamage();
  if (screen) {
    const watched = await watch(match.source, { ...match, ...flags, ...screen });
    warnOfDamage();
    printSummary(watched);
    return watched.result;
  }
  for await (const text of plainRounds(match.source, match.moment?.round)) {
    warnOfDamage();
    await printPiece(text);
    // A closed pipe is only reported once the event loop runs. It ends the player, as the match may be endless.
    await setImmediate();
    if (isOutputClosed()) break;
  }
  return match.source.result;
}

/** Printed after the screen closes, mainly for the seed, which a retry picked at random. */
function printSummary({ stage, header, result, saved }: WatchResult): void {
  const ending = result ? ` ${endingLines(stage, result).join(' ')}` : '';
  print(`${printable(stage.name)}, seed ${printable(header.seed)}.${ending}`);
  for (const file of new Set(saved)) print(`Wrote ${printable(file)}.`);
}
