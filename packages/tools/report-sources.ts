// The source of the bots in a stranger's report, read as text. Nothing here runs any of it.
import * as z from 'zod/mini';
import { ArenaError } from '../core/errors.ts';
import { isPythonName, isScriptName } from '../core/script-name.ts';
import { printable } from '../core/text.ts';
import { strategyFolder, textsInZip } from '../replay/container/zip.ts';
import type { ByteSource, StrategyStamp } from '../replay/replay.ts';
import { SOURCE_LIMITS, type CompiledModule } from '../sandbox/compiled.ts';

/** A source is there once as it is and once compiled. */
const MOST_BYTES = (4 * SOURCE_LIMITS.megabytes) << 20;

const MODULE = z.object({
  name: z.string(),
  code: z.string(),
  imports: z.record(z.string(), z.int().check(z.nonnegative())),
});
export const COMPILED_MODULES = z.array(MODULE).check(z.minLength(1), z.maxLength(SOURCE_LIMITS.files));
const MANIFEST = z.object({
  files: z.array(z.string()).check(z.minLength(1)),
  isProgram: z.optional(z.boolean()),
  compiled: z.optional(COMPILED_MODULES),
});

export interface ReportedBot {
  readonly name: string;
  /** A program's files are there to be read. Only the user's own command can run them. */
  readonly kind: 'script' | 'python' | 'program';
  /** The entry is first. Each name is a path from the bot's folder in the zip. */
  readonly files: readonly { readonly name: string; readonly text: string }[];
  readonly compiled?: readonly CompiledModule[];
}

/** Those of the `wanted` bots that the report holds. `file` is its name for messages. */
export async function botsInReport(
  zip: ByteSource,
  wanted: readonly StrategyStamp[],
  file: string,
): Promise<ReportedBot[]> {
  const texts = await textsInZip(zip, 'strategies/', MOST_BYTES);
  return [...new Set(wanted.map(({ name }) => name))].flatMap((name) => {
    const folder = strategyFolder(name);
    const refuse = (problem: string) =>
      ArenaError.at('strategy', `Its strategy "${printable(name)}" ${problem}`, { file });
    const inFolder = [...texts.keys()].flatMap((path) =>
      path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [],
    );
    if (inFolder.length === 0) return [];
    // A report made by 0.1.0 has no manifest, and its files stand in the order in which they were hashed.
    const manifest = texts.has(`${folder}.json`) ? readManifest(texts.get(`${folder}.json`)!) : { files: inFolder };
    if (!manifest?.files.every((path) => inFolder.includes(path) && isPlainPath(path))) throw refuse('is damaged.');
    const [entry] = manifest.files;
    if (!manifest.isProgram && !isScriptName(entry)) throw refuse('is not in TypeScript, JavaScript or Python.');
    return {
      name,
      kind: manifest.isProgram ? 'program' : isPythonName(entry) ? 'python' : 'script',
      files: manifest.files.map((path) => ({ name: path, text: texts.get(`${folder}/${path}`)! })),
      compiled: manifest.compiled,
    };
  });
}

function readManifest(text: string): z.infer<typeof MANIFEST> | undefined {
  try {
    return MANIFEST.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function isPlainPath(path: string): boolean {
  return path.split('/').every((part) => /^[^\\:\p{Cc}]{1,255}$/u.test(part) && !/^\.\.?$/.test(part));
}
