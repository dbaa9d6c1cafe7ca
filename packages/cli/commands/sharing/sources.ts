import { dirname, posix, relative, sep } from 'node:path';
import { ArenaError } from '../../../core/errors.ts';
import type { StrategySource } from '../../../exports/report.ts';
import { botSettings, type BotSource } from '../../../host/bot-source.ts';
import type { Header } from '../../../replay/replay.ts';
import { warn } from '../../output.ts';

export interface SourceFlags {
  readonly withSource?: boolean;
  readonly strategy?: readonly string[];
}

/** The code that `--with-source` adds to a report, and the files that it came from. None of it is run. */
export async function sourcesFor(
  { strategies: played }: Header,
  { withSource, strategy = [] }: SourceFlags,
): Promise<{ sources: StrategySource[]; files: string[] }> {
  if (!withSource && strategy.length > 0) warn('The strategies’ source is left out. --with-source puts it in.');
  if (!withSource) return { sources: [], files: [] };
  if (played.length === 0) warn('--with-source has nothing to add: this match has only built-in strategies.');
  else if (strategy.length === 0) {
    const fix = `Add --strategy ${played[0].name}=FILE.`;
    throw new ArenaError('usage', `--with-source needs the strategy’s file, which a replay does not name. ${fix}`);
  }

  const bundles = await (await import('../../../host/read-bots.ts')).readBots({ strategies: strategy }, botSettings());
  for (const { name, hash, file } of bundles) {
    const stamp = played.find((each) => each.name === name);
    if (!stamp) {
      const fix = played.length > 0 ? ` To give it a name, write --strategy ${played[0].name}=${file}.` : '';
      throw new ArenaError('usage', `The replay was played with no strategy of yours named "${name}".${fix}`);
    }
    if (stamp.hash !== hash) warn(`${file} has changed since the recording, so it may not reproduce the match.`);
  }
  return { sources: bundles.map(sourceOf), files: bundles.flatMap(({ sources }) => sources.map(({ path }) => path)) };
}

/** Imports keep their places. The folders that lead down to the entry could name the user, so each becomes `src`. */
function sourceOf({ name, path, sources }: BotSource): StrategySource {
  const places = sources.map((source) => relative(dirname(path), source.path).split(sep));
  const entryFolder = 'src/'.repeat(Math.max(...places.map((parts) => parts.lastIndexOf('..') + 1)));
  const names = places.map((parts) => posix.join(entryFolder, ...parts));
  return { name, entry: names[0], files: new Map(sources.map(({ text }, index) => [names[index], text])) };
}
