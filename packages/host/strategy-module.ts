import { SourceMap, type SourceMapPayload } from 'node:module';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { MARKS } from '../sandbox/compiled.ts';
import type { NodeBundle } from './bot-source.ts';
import { moduleScope } from './module-scope.ts';

const MAP_DIRECTIVE = 'sourceMappingURL';

/** Folders above the entry's could name the user, so a file up there keeps only its own name. */
export function sourceName(relativePath: string): string {
  return /^(\.\.|\w:)?\//.test(relativePath) ? `../${relativePath.split('/').at(-1)}` : relativePath;
}

/** Runs a bundle's code, and maps its lines back to the user's files. */
export class StrategyModule {
  readonly bundle: NodeBundle;
  readonly #scriptName: string;
  /** What the code that `markExits` inserted has noted. */
  readonly #marks = {
    returnedAt: -1,
    thrownAt: -1,
    thrown: undefined as unknown,
    threw(offset: number, thrown: unknown): unknown {
      this.thrownAt = offset;
      return (this.thrown = thrown);
    },
  };
  readonly #linesByOffset = new Map<number, string | undefined>();
  #compiled: ReturnType<typeof compileFunction> | undefined;
  #sourceMap: SourceMap | undefined;

  constructor(bundle: NodeBundle) {
    this.bundle = bundle;
    this.#scriptName = `${pathToFileURL(bundle.path).href}.compiled.js`;
  }

  /** Runs the module afresh and gives its exports. `log` gets what it prints to the console. */
  evaluate(log: (line: string) => void): unknown {
    const scope = moduleScope(this.bundle.path, log);
    this.#compiled ??= this.#compile([...Object.keys(scope), MARKS]);
    this.#compiled.call(undefined, ...Object.values(scope), this.#marks);
    return scope.module.exports;
  }

  forgetExits(): void {
    this.#marks.returnedAt = this.#marks.thrownAt = -1;
  }

  /** The line, as `my-bot.ts:12`, from which this was thrown. For an `Error` it is the innermost of the user's own. */
  lineOfThrow(thrown: unknown): string | undefined {
    const frames = thrown instanceof Error ? String(thrown.stack).split(`${this.#scriptName}:`).slice(1) : [];
    const lines = frames.map((frame) => {
      const [line, column] = frame.split(':').map((digits) => Number.parseInt(digits));
      return this.#lineAt(line - 1, column - 1);
    });
    const marked = Object.is(thrown, this.#marks.thrown) ? this.#lineOfOffset(this.#marks.thrownAt) : undefined;
    return lines.find((line) => line !== undefined && !line.includes('node_modules/')) ?? lines[0] ?? marked;
  }

  /** The line from which `decide` last returned, or else the line where it begins. */
  lineOfReturn(decide: unknown): string | undefined {
    const { returnedAt } = this.#marks;
    return this.#lineOfOffset(returnedAt >= 0 ? returnedAt : this.bundle.code.indexOf(String(decide)));
  }

  #compile(names: string[]): ReturnType<typeof compileFunction> {
    // The inline map is what lets a debugger stop at breakpoints in the user's own files.
    const mapUrl = `data:application/json;base64,${Buffer.from(this.bundle.sourceMap).toString('base64')}`;
    return compileFunction(`${this.bundle.code}\n//# ${MAP_DIRECTIVE}=${mapUrl}`, names, {
      filename: this.#scriptName,
    });
  }

  #lineOfOffset(offset: number): string | undefined {
    if (offset >= 0 && !this.#linesByOffset.has(offset)) {
      const lines = this.bundle.code.slice(0, offset).split('\n');
      this.#linesByOffset.set(offset, this.#lineAt(lines.length - 1, lines.at(-1)!.length));
    }
    return this.#linesByOffset.get(offset);
  }

  #lineAt(line: number, column: number): string | undefined {
    this.#sourceMap ??= new SourceMap(JSON.parse(this.bundle.sourceMap) as SourceMapPayload);
    const found = this.#sourceMap.findEntry(line, column);
    if (!('originalSource' in found) || found.generatedLine !== line) return undefined;
    return `${sourceName(decodeURIComponent(found.originalSource))}:${found.originalLine + 1}`;
  }
}
