// The bots in a stranger's report. They are read only for the sandbox, and a report never names a command.
import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { z } from 'zod';
import { ArenaError } from '../core/errors.ts';
import { isPythonName, isScriptName } from '../core/script-name.ts';
import { printable } from '../core/text.ts';
import { strategyFolder, textsInZip } from '../replay/container/zip.ts';
import type { StrategyStamp } from '../replay/replay.ts';
import { compileBot, SOURCE_LIMITS, withRuntime, type SourceFile } from '../sandbox/compile.ts';
import type { BotSettings, BotSource } from './bot-source.ts';
import { readBots } from './read-bots.ts';
import { withFileSource } from './replay-file.ts';
import { hashOfSources } from './source-hash.ts';

/** A source is there once as it is and once compiled. */
const MOST_BYTES = (4 * SOURCE_LIMITS.megabytes) << 20;
const ENDINGS = ['', '.ts', '.js', '.json', '/index.ts', '/index.js'];

const MANIFEST = z.object({
  files: z.array(z.string()).min(1),
  /** Such files are there to be read. Only the user's own command can run them. */
  isProgram: z.boolean().optional(),
  compiled: z
    .array(z.object({ name: z.string(), code: z.string(), imports: z.record(z.string(), z.int().nonnegative()) }))
    .min(1)
    .max(SOURCE_LIMITS.files)
    .optional(),
});

/** Those of the `wanted` bots that the report holds. None of their code runs yet. */
export async function readReportBots(
  file: string,
  wanted: readonly StrategyStamp[],
  given: BotSettings,
): Promise<BotSource[]> {
  const settings = { ...given, sandbox: true };
  const texts = await withFileSource(file, (zip) => textsInZip(zip, 'strategies/', MOST_BYTES));
  const bots: BotSource[] = [];
  for (const name of new Set(wanted.map((stamp) => stamp.name))) {
    const folder = strategyFolder(name);
    const refuse = (problem: string) =>
      ArenaError.at('strategy', `Its strategy "${printable(name)}" ${problem}`, { file });
    const inFolder = [...texts.keys()].flatMap((path) =>
      path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [],
    );
    if (inFolder.length === 0) continue;
    // A report made by 0.1.0 has no manifest, and its files stand in the order in which they were hashed.
    const manifest = texts.has(`${folder}.json`) ? readManifest(texts.get(`${folder}.json`)!) : { files: inFolder };
    if (!manifest?.files.every((path) => inFolder.includes(path) && isPlainPath(path))) throw refuse('is damaged.');
    if (manifest.isProgram) continue;
    const sources = manifest.files.map((path) => ({
      name: path,
      file: printable(`${file}/${folder}/${path}`),
      text: texts.get(`${folder}/${path}`)!,
    }));
    const [entry] = sources;
    if (isPythonName(entry.name)) {
      const [bot] = await readBots({ strategies: [`bot=${await unpack(sources)}`] }, settings);
      bots.push({ ...bot, name, file: entry.file });
    } else if (isScriptName(entry.name)) {
      const code = manifest.compiled ? withRuntime(manifest.compiled) : await compileFrom(sources);
      const hash = hashOfSources(sources.map(({ text }) => text));
      bots.push({ kind: 'quickjs', name, hash, file: entry.file, path: file, sources: [], settings, code });
    } else throw refuse('is not in TypeScript, JavaScript or Python.');
  }
  return bots.map((bot) => ({ ...bot, isFromReport: true }));
}

function readManifest(text: string): z.infer<typeof MANIFEST> | undefined {
  try {
    return MANIFEST.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function isPlainPath(path: string): boolean {
  return path.split('/').every((part) => /^[^\\:\p{Cc}]{1,255}$/u.test(part) && !/^\.\.?$/.test(part));
}

/** Its imports can reach only the report's own files. Names are relative to the entry, as they were when it was recorded. */
async function compileFrom(sources: readonly SourceFile[]) {
  const base = posix.dirname(`/${sources[0].name}`);
  const files = sources.map((source) => ({
    ...source,
    path: `/${source.name}`,
    name: posix.relative(base, `/${source.name}`),
  }));
  const { code } = await compileBot(files[0], (specifier, importer) => {
    const path = posix.join(posix.dirname(importer.path), specifier);
    const paths = specifier.startsWith('.')
      ? [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, 'ts')]
      : [];
    const [found] = paths.flatMap((each) => files.filter((source) => source.path === each));
    return found ?? `It imports "${specifier}", which the sandbox does not have.`;
  });
  return code;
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
