// A sandboxed bot's code as plain data. Running it needs this file only, and not the compiler.

/** The name by which compiled code notes its `return`s and `throw`s. */
export const MARKS = '$arena';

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
