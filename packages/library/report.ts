import { basename, dirname, posix, relative, sep } from 'node:path';
import { version } from '../../package.json';
import { ArenaError } from '../core/errors.ts';
import { unitSelection } from '../core/moment.ts';
import { checkRound } from '../exports/range.ts';
import type { StrategySource } from '../exports/report.ts';
import { botSettings, pathsOf, type BotSource } from '../host/bot-source.ts';
import { readStandaloneViewer } from '../host/dist.ts';
import { writeOutput } from '../host/output-file.ts';
import { withReplayFile } from '../host/replay-file.ts';
import { checkMoment } from '../reading/moments.ts';
import type { Header } from '../replay/replay.ts';
import { chooseMoment, readLink, type MomentOptions } from './link.ts';
import type { WarningOptions } from './options.ts';

export interface ReportOptions extends MomentOptions, WarningOptions {
  /** The `.zip` to write. */
  readonly output: string;
  /** What you expected, and what happened. */
  readonly note?: string;
  /** Puts the source of each of `strategies` and `programs` into the zip. */
  readonly withSource?: boolean;
  /** The files of the match's strategies, each `[NAME=]FILE`. None of them is run. */
  readonly strategies?: readonly string[];
  /** The match's programs, each `NAME=COMMAND`. Their text files go in, but never the command. */
  readonly programs?: readonly string[];
  /** Reads `strategies` as the sandbox would, so that an import outside a bot's folder is refused. A sandboxed replay implies it. */
  readonly sandbox?: boolean;
  readonly signal?: AbortSignal;
}

export interface ReportResult {
  readonly bytes: number;
  /** The text to paste beside the zip. */
  readonly markdown: string;
  /** The names of the source files in the zip. */
  readonly sourceFiles: readonly string[];
}

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'source-file-missing': { readonly strategy: string };
    /** `strategy` is one that the replay was played with, if there is any. */
    'source-not-played': { readonly strategy?: string; readonly file: string };
  }
}

/** Packs a bug report. `source` is the path of a replay or a report, or a link into one. */
export async function report(source: string, options: ReportOptions): Promise<ReportResult> {
  const { output, note, signal, onWarning } = options;
  if (!/\.zip$/i.test(output)) throw new ArenaError('usage', `A report is a zip, so ${output} must end in .zip.`);
  const { file, moment: linked } = readLink(source);
  return withReplayFile(file, async (replay) => {
    signal?.throwIfAborted();
    const { lastRound, result } = replay;
    const asked = chooseMoment(options, linked, replay.moment);
    // The round of a hang or a crash never finished, so the report shows the board that it started from.
    const isUnfinished = asked.round !== undefined && asked.round === result.stop?.round;
    const round = isUnfinished ? lastRound : checkRound(replay, asked.round ?? lastRound);
    const selection = asked.selection ?? (round === lastRound ? unitSelection(result.stop?.unit) : undefined);
    const moment = { round, turn: isUnfinished ? undefined : asked.turn, selection };
    await checkMoment(replay, { ...moment, selection: asked.selection });
    for (const problem of (await replay.checkIntegrity()).problems) onWarning?.(`${file}: ${problem}`);

    const bundles = options.withSource ? await findSources(replay.header, options) : [];
    const sources = await Promise.all(bundles.map(sourceOf));
    const { reportOf } = await import('../exports/report.ts');
    const viewer = await readStandaloneViewer();
    const { zip, markdown } = await reportOf(replay, {
      viewer,
      fileName: basename(output),
      version,
      moment,
      note,
      sources,
    });
    signal?.throwIfAborted();
    const inputs = [file, ...bundles.flatMap(pathsOf)];
    const bytes = await writeOutput(output, zip, { inputs });
    return { bytes, markdown, sourceFiles: sources.flatMap(({ files }) => [...files.keys()]) };
  });
}

/** Reads each strategy's file with its imports, and checks it against what the replay was played with. */
async function findSources(
  header: Header,
  { strategies = [], programs = [], sandbox, onWarning }: ReportOptions,
): Promise<BotSource[]> {
  const strategy = header.strategies.at(0)?.name;
  if (strategy === undefined) onWarning?.('There is no source to add: this match has only built-in strategies.');
  else if (strategies.length + programs.length === 0) {
    const message = 'The source is read from the strategy’s file, which a replay does not name.';
    throw new ArenaError('usage', message, undefined, { kind: 'source-file-missing', strategy });
  }
  const bundles = await (
    await import('../host/read-bots.ts')
  ).readBots({ strategies, programs }, botSettings({ sandbox: sandbox || header.sandbox }));
  for (const { name, hash, file } of bundles) {
    const played = header.strategies.find((each) => each.name === name);
    if (!played) {
      const message = `The replay was played with no strategy of yours named "${name}".`;
      throw new ArenaError('usage', message, undefined, { kind: 'source-not-played', strategy, file });
    }
    if (played.hash !== hash)
      onWarning?.(`${file} has changed since the recording, so it may not reproduce the match.`);
  }
  for (const { name, sources } of bundles)
    if (sources.length === 0)
      onWarning?.(`The command of "${name}" names no text file, so none of its source is included.`);
  return bundles;
}

/** Imports keep their places. The folders that lead down to the entry could name the user, so each becomes `src`. */
async function sourceOf(bot: BotSource): Promise<StrategySource> {
  const { name, path, sources } = bot;
  const places = sources.map((source) => relative(dirname(path), source.path).split(sep));
  const entryFolder = 'src/'.repeat(Math.max(0, ...places.map((parts) => parts.lastIndexOf('..') + 1)));
  const names = places.map((parts) => posix.join(entryFolder, ...parts));
  const files = new Map(sources.map(({ text }, index) => [names[index], text]));
  return { name, entry: bot.kind === 'program' ? undefined : names[0], files, compiled: await compiledCodeOf(bot) };
}

/** A bot that was recorded outside the sandbox may import what the sandbox refuses. Its source goes in all the same. */
async function compiledCodeOf(bot: BotSource): Promise<StrategySource['compiled']> {
  if (bot.kind !== 'node') return bot.kind === 'quickjs' ? bot.code.modules : undefined;
  try {
    const { bundleForSandbox } = await import('../host/sandbox-bundle.ts');
    return (await bundleForSandbox(bot.name, bot.file, bot.settings)).code.modules;
  } catch (error) {
    if (error instanceof ArenaError) return undefined;
    throw error;
  }
}
