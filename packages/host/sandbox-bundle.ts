// Reads a bot's files for the sandbox. Its imports are a stranger's, so each is checked before its file is opened.
import { readFile, realpath, stat } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { PluginBuild } from 'esbuild';
import { ArenaError } from '../core/errors.ts';
import { compileBot, refuseImports, tooLarge, type SourceFile } from '../sandbox/compile.ts';
import { SOURCE_LIMITS } from '../sandbox/compiled.ts';
import type { BotSettings, SandboxBundle } from './bot-source.ts';
import { fileError, isUtf16, notUtf8 } from './file-error.ts';
import { ReadFiles } from './read-files.ts';
import { hashOfSources, sourceText } from '../core/source-hash.ts';

type DiskFile = SourceFile & { readonly path: string };

const PACKAGES = `${sep}node_modules${sep}`;

/** Compiles a strategy to run in QuickJS. None of its code runs yet. */
export async function bundleForSandbox(name: string, file: string, settings: BotSettings): Promise<SandboxBundle> {
  const refuse = (error: unknown) => Promise.reject(fileError(error, 'read', file));
  const path = await realpath(file).catch(refuse);
  const folder = await realpath(dirname(file));
  if (dirname(path) !== folder)
    throw ArenaError.at('strategy', 'It is a link to a file in another folder, which the sandbox does not follow.', {
      file,
    });
  const entry = await readSource(path, basename(path), file);
  const finder = new ImportFinder(folder);

  async function resolve(specifier: string, importer: DiskFile): Promise<DiskFile | string> {
    if (isBuiltin(specifier)) return `It imports Node's module "${specifier}", which the sandbox does not have.`;
    if (settings.isSingleFile) return refuseImports(specifier);
    ReadFiles.current?.addImport(dirname(importer.path), specifier);
    const found = await finder.find(specifier, importer.path);
    if (found === undefined) return `Could not resolve "${specifier}".`;
    if (isInside(found, folder)) {
      const inside = relative(folder, found);
      return readSource(found, inside.replaceAll(sep, '/'), join(dirname(file), inside));
    }
    // A path from the bot's own files into some other project's packages is no import of a package.
    const isPackage = !isAbsolute(specifier) && (!specifier.startsWith('.') || !isInside(importer.path, folder));
    if (
      !isPackage ||
      !found.includes(PACKAGES) ||
      (specifier.split(/[\\/]/).includes('..', 1) && !specifier.startsWith('.'))
    )
      return `"${specifier}" is outside the bot's folder. A sandboxed bot may import only from there, and from packages.`;
    return readSource(found, found.slice(found.indexOf(PACKAGES) + 1).replaceAll(sep, '/'), found);
  }

  try {
    const { code, sources } = await compileBot(entry, resolve);
    const hash = hashOfSources(sources.map(({ text }) => text));
    return {
      kind: 'quickjs',
      name,
      hash,
      file,
      path,
      sources: sources.map(({ name, path, text }) => ({ name, path, text })),
      settings,
      code,
    };
  } finally {
    await finder.close();
  }
}

function isInside(path: string, folder: string): boolean {
  return path.startsWith(join(folder, sep));
}

async function readSource(path: string, name: string, file: string): Promise<DiskFile> {
  ReadFiles.current?.add(path);
  const stats = await stat(path);
  if (!stats.isFile()) throw ArenaError.at('strategy', 'It is not a plain file.', { file });
  if (stats.size > SOURCE_LIMITS.megabytes << 20) throw tooLarge({ name, file });
  const bytes = await readFile(path).catch((error: unknown) => Promise.reject(fileError(error, 'read', file)));
  if (isUtf16(bytes)) throw notUtf8(file);
  return { name, file, path, text: sourceText(bytes) };
}

/** Asks esbuild where an import leads, so that it means the same file in the sandbox as outside. It loads no file. */
class ImportFinder {
  readonly #folder: string;
  #session: Promise<{ resolve: PluginBuild['resolve']; dispose(): Promise<void> }> | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The real path, with every link followed. */
  async find(specifier: string, importer: string): Promise<string | undefined> {
    const { resolve } = await (this.#session ??= this.#start());
    const { path, errors } = await resolve(specifier, {
      kind: 'import-statement',
      importer,
      resolveDir: dirname(importer),
    });
    return errors.length > 0 || !isAbsolute(path) ? undefined : realpath(path).catch(() => undefined);
  }

  async close(): Promise<void> {
    await (await this.#session)?.dispose();
  }

  async #start() {
    let resolve!: PluginBuild['resolve'];
    const context = await (
      await import('esbuild')
    ).context({
      absWorkingDir: this.#folder,
      bundle: true,
      write: false,
      platform: 'node',
      tsconfigRaw: {},
      logLevel: 'silent',
      plugins: [
        { name: 'resolver', setup: (build) => void (resolve = (path, options) => build.resolve(path, options)) },
      ],
    });
    return { resolve, dispose: () => context.dispose() };
  }
}
