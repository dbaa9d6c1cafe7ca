// The bots in a stranger's report. They are read only for the sandbox, and a report never names a command.
import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ArenaError } from '../core/errors.ts';
import { hashOfSources } from '../core/source-hash.ts';
import { printable } from '../core/text.ts';
import { strategyFolder } from '../replay/container/zip.ts';
import type { StrategyStamp } from '../replay/replay.ts';
import { compileFiles, withRuntime, type SourceFile } from '../sandbox/compile.ts';
import { botsInReport } from '../tools/report-sources.ts';
import type { BotSettings, BotSource } from './bot-source.ts';
import { readBots } from './read-bots.ts';
import { withFileSource } from './replay-file.ts';

/** Those of the `wanted` bots that the report holds. None of their code runs yet. */
export async function readReportBots(
  file: string,
  wanted: readonly StrategyStamp[],
  given: BotSettings,
): Promise<BotSource[]> {
  const settings = { ...given, sandbox: true };
  const bots: BotSource[] = [];
  for (const { name, kind, files, compiled } of await withFileSource(file, (zip) => botsInReport(zip, wanted, file))) {
    const sources = files.map((source) => ({
      ...source,
      file: printable(`${file}/${strategyFolder(name)}/${source.name}`),
    }));
    const [entry] = sources;
    if (kind === 'python') {
      const [bot] = await readBots({ strategies: [`bot=${await unpack(sources)}`] }, settings);
      bots.push({ ...bot, name, file: entry.file });
    } else if (kind === 'script') {
      const code = compiled ? withRuntime(compiled) : (await compileFiles(sources)).code;
      const hash = hashOfSources(sources.map(({ text }) => text));
      bots.push({ kind: 'quickjs', name, hash, file: entry.file, path: file, sources: [], settings, code });
    }
  }
  return bots.map((bot) => ({ ...bot, isFromReport: true }));
}

/** Writes the files into a folder that goes when the process ends, and gives the path of the first. */
async function unpack(sources: readonly SourceFile[]): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'arena-report-'));
  if (unpacked.push(folder) === 1) process.once('exit', removeUnpacked);
  for (const { name, text, file } of sources) {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true })
      .then(() => writeFile(path, text))
      .catch(() => Promise.reject(ArenaError.at('strategy', 'It could not be unpacked.', { file })));
  }
  return join(folder, sources[0].name);
}

const unpacked: string[] = [];

function removeUnpacked(): void {
  for (const folder of unpacked) rmSync(folder, { recursive: true, force: true });
}
