// A sandboxed bot's code as plain data. Running it needs this file only, and not the compiler.

/** The name by which compiled code notes its `return`s and `throw`s. */
export const MARKS = '$arena';

/** The global function that code from `LineFinder` calls. */
export const LINE_MARK = '$arenaLine';
export const SOURCE_LIMITS = { files: 1000, megabytes: 8 } as const;

/** The name of the module at `path`, where both are paths from one folder. */
export function moduleName(entry: string, path: string): string {
  const [from, to] = [entry.split('/').slice(0, -1), path.split('/')];
  while (from.length > 0 && to.length > 1 && from[0] === to[0]) for (const parts of [from, to]) parts.shift();
  return '../'.repeat(from.length) + to.join('/');
}

export interface CompiledModule {
  /** Relative to the entry, as messages name the file. */
  readonly name: string;
  /** CommonJS, with each line where it is in the source. */
  readonly code: string;
  /** For each specifier, the index of its module. */
  readonly imports: Readonly<Record<string, number>>;
}

export interface SandboxCode {
  /** The entry is first. */
  readonly modules: readonly CompiledModule[];
  /** An expression for `start` of `guest/main.ts`. */
  readonly runtime: string;
}
