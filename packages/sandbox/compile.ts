// The one compiler of sandboxed bots, in Node and in a browser. Fuel counts the steps of what it writes, so sucrase is
// pinned, and only strips types and rewrites imports. Every line keeps its number.
import { parse, type Program } from 'acorn';
import { simple } from 'acorn-walk';
import { transform } from 'sucrase';
import { ArenaError, messageOf } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import { formatCount, printable } from '../core/text.ts';
import { moduleName, SOURCE_LIMITS, type CompiledModule, type SandboxCode } from './compiled.ts';
import { markExits } from './mark-exits.ts';

const PACKAGE_NAME = 'arena-replay';
const ENDINGS = ['', '.ts', '.js', '.json', '/index.ts', '/index.js'];

export interface SourceFile {
  /** Relative to the entry, as a replay names it. No two files have the same. */
  readonly name: string;
  /** The name for the compiler's messages. Default: `name`. */
  readonly file?: string;
  /** With `\n` at the ends of its lines. */
  readonly text: string;
}

/** Gives the file that `importer` means by `specifier`, or a sentence that says why it may not have it. */
export type ImportResolver<File> = (specifier: string, importer: File) => Promise<File | string> | File | string;

/** For a bot that is a single file. */
export function refuseImports(specifier: string): string {
  return `It imports "${specifier}", but this bot must be a single file, which imports only "${PACKAGE_NAME}".`;
}

/** Compiles a bot, and runs none of it. `sources` has the entry first, and then each file after those that it imports. */
export async function compileBot<File extends SourceFile>(
  entry: File,
  resolve: ImportResolver<File> = refuseImports,
): Promise<{ code: SandboxCode; sources: File[] }> {
  const modules: CompiledModule[] = [];
  const indexes = new Map<string, number>();
  const finished: File[] = [];
  let length = 0;
  async function add(source: File): Promise<number> {
    if (indexes.has(source.name)) return indexes.get(source.name)!;
    length += source.text.length;
    if (indexes.size === SOURCE_LIMITS.files || length > SOURCE_LIMITS.megabytes << 20) throw tooLarge(entry);
    const index = indexes.size;
    indexes.set(source.name, index);
    const { code, required } = compileModule(source);
    const imports: [string, number][] = [];
    for (const [specifier, line] of required) {
      const found = await resolve(specifier, source);
      if (typeof found === 'string') throw mistakeIn(source, found, line);
      imports.push([specifier, await add(found)]);
    }
    modules[index] = { name: source.name, code, imports: Object.fromEntries(imports) };
    finished.push(source);
    return index;
  }
  await add(entry);
  return { code: withRuntime(modules), sources: [entry, ...finished.slice(0, -1)] };
}

/** Compiles a bot whose imports can reach only these files. The entry is first, and each name is a path from one folder. */
export function compileFiles(given: readonly SourceFile[]): Promise<{ code: SandboxCode; sources: SourceFile[] }> {
  const files = given.map((file) => ({ ...file, path: file.name, name: moduleName(given[0].name, file.name) }));
  return compileBot(files[0], (specifier, importer) => {
    const parts = importer.path.split('/').slice(0, -1);
    for (const part of specifier.split('/')) {
      if (part === '..') parts.pop();
      else if (part !== '.' && part !== '') parts.push(part);
    }
    const path = parts.join('/');
    const paths = specifier.startsWith('.')
      ? [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, 'ts')]
      : [];
    const [found] = paths.flatMap((each) => files.filter((file) => file.path === each));
    return found ?? `It imports "${specifier}", which the sandbox does not have.`;
  });
}

export function tooLarge({ name, file = name }: Omit<SourceFile, 'text'>): ArenaError {
  const { files, megabytes } = SOURCE_LIMITS;
  return ArenaError.at(
    'limit',
    `A sandboxed bot has at most ${formatCount(files)} files and ${megabytes} MB of source.`,
    { file },
  );
}

/** The sandbox's own code goes through this compiler too, so that no bundler has a say in its steps. */
const RUNTIME_FILES = import.meta.glob<string>(['./guest/*.ts', '../engine/strategy.ts'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
let runtime: string | undefined;

/** Adds the sandbox's own code to a bot's compiled modules. */
export function withRuntime(modules: readonly CompiledModule[]): SandboxCode {
  const define = ([path, text]: [string, string]) =>
    `'${path.split('/').at(-1)}'(exports) {${stripped(text, path).replace(/^\s*(\/\*\*|\*|\/\/).*\n/gm, '')}\n}`;
  runtime ??= `(() => {
    const loaded = {};
    function require(path) {
      const name = path.split('/').at(-1);
      if (!loaded[name]) files[name]((loaded[name] = {}));
      return loaded[name];
    }
    const files = { ${Object.entries(RUNTIME_FILES).map(define).join()} };
    return require('main.ts').start;
  })()`;
  return { modules, runtime };
}

function stripped(text: string, name: string): string {
  const transforms = /ts$/i.test(name) ? (['typescript', 'imports'] as const) : (['imports'] as const);
  return transform(text.replace(/^#!/, '//'), { transforms: [...transforms], disableESTransforms: true }).code;
}

/** `required` has each specifier with the line that first names it. */
function compileModule(source: SourceFile): { code: string; required: Map<string, number> } {
  const { name, text } = source;
  const required = new Map<string, number>();
  if (!isScriptName(name)) return { code: `module.exports = ${dataIn(source)};`, required };
  let code: string;
  let tree: Program;
  try {
    code = stripped(text, name);
    tree = parse(code, { ecmaVersion: 2025, locations: true, allowReturnOutsideFunction: true });
  } catch (error) {
    const { line } = (error as { loc?: { line: number } }).loc ?? {};
    const isAwait = line !== undefined && /\bawait\b/.test(text.split('\n')[line - 1]);
    const problem = `${messageOf(error)
      .replace(/ \(\d+:\d+\)$/, '')
      .replace(/\.$/, '')}.`;
    throw mistakeIn(source, isAwait ? 'A strategy cannot use await at the top level.' : problem, line);
  }
  simple(tree, {
    CallExpression({ callee, arguments: [first], loc }) {
      if (callee.type !== 'Identifier' || callee.name !== 'require' || first?.type !== 'Literal') return;
      const specifier = String(first.value);
      if (specifier !== PACKAGE_NAME && !required.has(specifier)) required.set(specifier, loc!.start.line);
    },
  });
  return { code: markExits(code, tree, (_, line) => JSON.stringify(`${name}:${line}`)), required };
}

/** Code for the value of a file that is not a script. */
function dataIn(source: SourceFile): string {
  if (/\.txt$/i.test(source.name)) return JSON.stringify(source.text);
  if (!/\.json$/i.test(source.name))
    throw mistakeIn(source, 'A sandboxed bot can import only scripts, .json and .txt files.');
  try {
    JSON.parse(source.text);
  } catch {
    throw mistakeIn(source, 'It is not valid JSON.');
  }
  return `JSON.parse(${JSON.stringify(source.text)})`;
}

function mistakeIn({ name, file = name, text }: SourceFile, problem: string, line?: number): ArenaError {
  const excerpt = line === undefined ? '' : `\n  ${printable(text.split('\n')[line - 1].trim().slice(0, 120))}`;
  return ArenaError.at('strategy', printable(problem) + excerpt, { file, line });
}
