import { readFile, realpath } from 'node:fs/promises';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'acorn';
import type * as Esbuild from 'esbuild';
import type { BuildFailure, Message, Plugin } from 'esbuild';
import { ArenaError } from '../core/errors.ts';
import { markExits } from '../sandbox/mark-exits.ts';
import type { BotSettings, NodeBundle } from './bot-source.ts';
import { fileError, isUtf16, notUtf8 } from './file-error.ts';
import { ReadFiles } from './read-files.ts';
import { hashOfSources, sourceText } from '../core/source-hash.ts';
import { PACKAGE_NAME } from './module-scope.ts';
import { sourceName } from './strategy-module.ts';

// An import would have Node scan all of this CommonJS file for its exports, which takes longer than compiling a bot.
const { build } = createRequire(import.meta.url)('esbuild') as typeof Esbuild;

/** Compiles a strategy to run in Node. None of its code runs yet. */
export async function bundleStrategy(name: string, file: string, settings: BotSettings): Promise<NodeBundle> {
  const path = await realpath(file).catch((error: unknown) => Promise.reject(fileError(error, 'read', file)));
  const folder = dirname(path);
  const { outputFiles, metafile } = await compile(path).catch((failure: BuildFailure) => {
    throw failure.errors?.length ? compileError(file, failure.errors[0]) : failure;
  });
  const outputEnding = (ending: string) => outputFiles.find((output) => output.path.endsWith(ending))!.text;
  const entry = basename(path);
  const imports = Object.keys(metafile.inputs).filter((input) => input !== entry && existsSync(resolve(folder, input)));
  const sources = await Promise.all([entry, ...imports].map((input) => readSource(folder, input)));
  const sourceMap = outputEnding('.map');
  const unmarked = outputEnding('.js');
  const code = markExits(unmarked, parse(unmarked, { ecmaVersion: 'latest' }));
  const hash = hashOfSources(sources.map(({ text }) => text));
  return { kind: 'node', name, hash, file, path, entry, sources, settings, code, sourceMap };
}

/** CommonJS, because unlike an ES module it can be run afresh for each team and match. */
function compile(path: string) {
  const watched = ReadFiles.current;
  return build({
    absWorkingDir: dirname(path),
    entryPoints: [path],
    outfile: 'strategy.out.js',
    write: false,
    bundle: true,
    loader: { [extname(path)]: /ts$/i.test(path) ? 'ts' : 'js' },
    format: 'cjs',
    platform: 'node',
    target: 'node20.19',
    external: [PACKAGE_NAME],
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(path).href),
      'import.meta.dirname': JSON.stringify(dirname(path)),
    },
    // A tsconfig.json nearby is ignored, so that the same source always gives the same strategy.
    tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
    sourcemap: 'external',
    metafile: true,
    logLevel: 'silent',
    plugins: watched && [noteReading(watched)],
  });
}

/** A build that fails lists no inputs, so they are noted as it goes. */
function noteReading(files: ReadFiles): Plugin {
  return {
    name: 'note-reading',
    setup(bundler) {
      bundler.onResolve({ filter: /^/ }, ({ resolveDir, path }) => {
        files.addImport(resolveDir, path);
        return undefined;
      });
      bundler.onLoad({ filter: /^/ }, ({ path }) => {
        files.add(path);
        return undefined;
      });
    },
  };
}

function compileError(entryFile: string, { text, location }: Message): ArenaError {
  const problem = text
    .replace(/^Top-level await.*/, 'A strategy cannot use await at the top level')
    .replace(/^Could not resolve "arena.*/, `$&. Import from "${PACKAGE_NAME}"`);
  if (!location) return new ArenaError('strategy', `${entryFile}: ${problem}.`, { file: entryFile });
  const place = { file: join(dirname(entryFile), location.file), line: location.line, column: location.column + 1 };
  if (existsSync(place.file) && isUtf16(readFileSync(place.file))) return notUtf8(place.file);
  const excerpt = location.lineText.trim().slice(0, 120);
  const message = `${place.file}:${place.line}:${place.column}: ${problem}.\n  ${excerpt}`;
  return new ArenaError('strategy', message.trimEnd(), place);
}

async function readSource(folder: string, input: string): Promise<NodeBundle['sources'][number]> {
  const path = resolve(folder, input);
  const text = sourceText(await readFile(path));
  return { name: sourceName(input), path, text };
}
