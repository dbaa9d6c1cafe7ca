import { setImmediate } from 'node:timers/promises';
import { arenaCommand } from '../../../core/shell.ts';
import { printable } from '../../../core/text.ts';
import { isReplayName, withReplayFile } from '../../../host/replay-file.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import { loadScenario } from '../../../scenario/load.ts';
import { SAVES } from '../../../scenario/saves.ts';
import { endingLines } from '../../../terminal/ending.ts';
import { plainRounds } from '../../../terminal/plain.ts';
import { liveReel } from '../../../terminal/reels/live-reel.ts';
import type { Reel } from '../../../terminal/reels/reel.ts';
import { replayReel } from '../../../terminal/reels/replay-reel.ts';
import { chooseSave } from '../../../terminal/save-menu.ts';
import type { ScreenOptions } from '../../../terminal/screen/screen.ts';
import { watch, type Watched } from '../../../terminal/watch.ts';
import { localRunner } from '../../../tools/match-runner.ts';
import { playableInput } from '../../../tools/replay-input.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import { colors, print, printPiece, warn } from '../../output.ts';
import { runnerFor, randomSeed, resolveSource } from '../../source.ts';
import type { PlayFlags } from './play.ts';

/** With any of these a replay is played again with today's code, and otherwise it is played back. */
const MATCH_FLAGS = ['save', 'seed', 'rounds', 'set', 'use', 'strategy', 'trace'] as const;

interface Show {
  readonly reel: Reel;
  readonly inputs: readonly string[];
  readonly retry: () => Promise<Reel>;
}

export async function play(file: string | undefined, flags: PlayFlags): Promise<void> {
  const screen = screenOptions();
  if (file === undefined && flags.save === undefined) {
    if (!screen) return listSaves();
    const save = await chooseSave(describedSaves(), screen);
    if (save === undefined) return;
    flags = { ...flags, save: String(save) };
  }
  if (file !== undefined && isReplayName(file) && MATCH_FLAGS.every((flag) => flags[flag] === undefined)) {
    await withReplayFile(file, (replay) => present(playedBack(file, replay), flags, screen));
    return;
  }
  const { runner, input, files } = await resolveSource(file, flags);
  const retry = () => liveReel(runner, { ...input, seed: randomSeed() });
  const result = await present({ reel: await liveReel(runner, input), inputs: files, retry }, flags, screen);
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

function playedBack(file: string, replay: ReplayReader): Show {
  async function retry(): Promise<Reel> {
    const runner = await runnerFor({});
    return liveReel(runner, { ...playableInput(replay.header, runner, { file }).input, seed: randomSeed() });
  }
  return { reel: replayReel(replay), inputs: [file], retry };
}

async function present(show: Show, flags: PlayFlags, screen: ScreenOptions | undefined): Promise<Reel['result']> {
  const warned = new Set<string>();
  const warnOfDamage = () => {
    for (const warning of show.reel.warnings) if (!warned.has(warning)) warn(`${show.inputs[0]}: ${warning}`);
    for (const warning of show.reel.warnings) warned.add(warning);
  };
  warnOfDamage();
  if (screen) {
    const watched = await watch(show.reel, { ...show, ...flags, ...screen });
    warnOfDamage();
    printSummary(watched);
    return watched.result;
  }
  for await (const text of plainRounds(show.reel)) {
    warnOfDamage();
    await printPiece(text);
    // The news of a closed pipe comes through the event loop.
    await setImmediate();
  }
  return show.reel.result;
}

/** What is worth having once the screen is gone: the seed above all, which a retry picked at random. */
function printSummary({ stage, header, result, saved }: Watched): void {
  const ending = result ? ` ${endingLines(stage, result).join(' ')}` : '';
  print(`${printable(stage.name)}, seed ${printable(header.seed)}.${ending}`);
  for (const file of new Set(saved)) print(`Wrote ${printable(file)}.`);
}
