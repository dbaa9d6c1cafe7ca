import { createRequire, SourceMap, type SourceMapPayload } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import * as strategyApi from '../engine/strategy.ts';
import type { StrategyStamp } from '../replay/replay.ts';

export const PACKAGE_NAME = 'arena-replay';
export const RETURN_MARK = '$arena.returnedAt';
const MAP_DIRECTIVE = 'sourceMappingURL';

/** A user's strategy with its imports, compiled. Plain data, so it can go to another thread. */
export interface StrategyBundle extends StrategyStamp {
  /** As the user gave it, and in full. */
  readonly file: string;
  readonly path: string;
  /** The `name` of the first source. */
  readonly entry: string;
  /** A `name` is relative to the entry and says nothing of this machine. */
  readonly sources: readonly { readonly name: string; readonly path: string; readonly text: string }[];
  readonly code: string;
  readonly sourceMap: string;
}

/** Folders above the entry's could name the user, so a file up there keeps only its own name. */
export function sourceName(relativePath: string): string {
  return /^(\.\.|\w:)?\//.test(relativePath) ? `../${relativePath.split('/').at(-1)}` : relativePath;
}

/** Runs a bundle's code, and leads from places in it back to the user's files. */
export class StrategyModule {
  readonly #bundle: StrategyBundle;
  readonly #scriptName: string;
  readonly #marks = { returnedAt: -1 };
  readonly #run: () => unknown;
  readonly #linesByOffset = new Map<number, string | undefined>();
  #sourceMap: SourceMap | undefined;

  /** The code sees what `globalsFor` gives in place of the real globals of those names. */
  constructor(bundle: StrategyBundle, globalsFor: () => Record<string, unknown>) {
    this.#bundle = bundle;
    this.#scriptName = `${pathToFileURL(bundle.path).href}.compiled.js`;
    const nodeRequire = createRequire(bundle.path);
    const scopeFor = () => {
      const globals = globalsFor();
      const standIns = new Map<string, unknown>([
        [PACKAGE_NAME, strategyApi],
        ['perf_hooks', { performance: globals.performance }],
      ]);
      const require = (id: string): unknown => standIns.get(id.replace(/^node:/, '')) ?? nodeRequire(id);
      const module = { exports: {} };
      const commonJs = { module, exports: module.exports, require, __dirname: dirname(bundle.path) };
      return { ...globals, ...commonJs, $arena: this.#marks };
    };
    // The inline map is what lets a debugger stop at breakpoints in the user's own files.
    const mapUrl = `data:application/json;base64,${Buffer.from(bundle.sourceMap).toString('base64')}`;
    const code = `${bundle.code}\n//# ${MAP_DIRECTIVE}=${mapUrl}`;
    const compiled = compileFunction(code, Object.keys(scopeFor()), { filename: this.#scriptName });
    this.#run = () => {
      const scope = scopeFor();
      compiled(...Object.values(scope));
      return scope.module.exports;
    };
  }

  /** Runs the module afresh and gives its exports. */
  evaluate(): unknown {
    return this.#run();
  }

  /** The innermost line of the user's code in an error's stack, as `my-bot.ts:12`. */
  lineOfError(error: unknown): string | undefined {
    const frames = error instanceof Error ? String(error.stack).split(`${this.#scriptName}:`).slice(1) : [];
    const lines = frames.map((frame) => {
      const [line, column] = frame.split(':').map((digits) => Number.parseInt(digits));
      return this.#lineAt(line - 1, column - 1);
    });
    return lines.find((line) => line !== undefined && !line.includes('node_modules/')) ?? lines[0];
  }

  forgetReturn(): void {
    this.#marks.returnedAt = -1;
  }

  /** The line from which `decide` last returned, or else the line where it begins. */
  lineOfReturn(decide: unknown): string | undefined {
    const { code } = this.#bundle;
    const offset = this.#marks.returnedAt >= 0 ? this.#marks.returnedAt : code.indexOf(String(decide));
    if (offset >= 0 && !this.#linesByOffset.has(offset)) {
      const lines = code.slice(0, offset).split('\n');
      this.#linesByOffset.set(offset, this.#lineAt(lines.length - 1, lines.at(-1)!.length));
    }
    return this.#linesByOffset.get(offset);
  }

  #lineAt(line: number, column: number): string | undefined {
    this.#sourceMap ??= new SourceMap(JSON.parse(this.#bundle.sourceMap) as SourceMapPayload);
    const found = this.#sourceMap.findEntry(line, column);
    if (!('originalSource' in found) || found.generatedLine !== line) return undefined;
    return `${sourceName(decodeURIComponent(found.originalSource))}:${found.originalLine + 1}`;
  }
}
