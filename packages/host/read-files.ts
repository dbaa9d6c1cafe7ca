// Which files a piece of work reads. The readers of scenarios and bots say so here before they open one, so that
// `watch` also knows the files of a run that failed, and misses no save that comes just after the reading.
import { AsyncLocalStorage } from 'node:async_hooks';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';

/** What the compiler tries after an import's path. */
const IMPORT_ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.json'].flatMap((ending) => [ending, `/index${ending}`]);
const ABSENT = '';

const collecting = new AsyncLocalStorage<ReadFiles>();

/** Files by their paths, each as it was when it was first read. Comparing by path also sees a save by renaming. */
export class ReadFiles {
  readonly #versions = new Map<string, string>();

  /** Those that the work in hand is adding to. Undefined unless it is being watched. */
  static get current(): ReadFiles | undefined {
    return collecting.getStore();
  }

  collect<Result>(work: () => Result): Result {
    return collecting.run(this, work);
  }

  /** The file need not exist: its creation is then the change. */
  readonly add = (file: string): void => {
    const path = resolve(file);
    if (!this.#versions.has(path)) this.#versions.set(path, versionOf(path));
  };

  /** Adds every file that a script's relative import could mean. */
  addImport(folder: string, specifier: string): void {
    if (!specifier.startsWith('.')) return;
    const path = resolve(folder, specifier);
    for (const ending of ['', ...IMPORT_ENDINGS]) this.add(path + ending);
    this.add(path.replace(/js(?=x?$)/, 'ts'));
  }

  get paths(): string[] {
    return [...this.#versions.keys()];
  }

  get existing(): string[] {
    return this.paths.filter((path) => this.#versions.get(path) !== ABSENT);
  }

  /** The present version of each file that is no longer as it was read. */
  changes(): Map<string, string> {
    const present = this.paths.map((path) => [path, versionOf(path)] as const);
    return new Map(present.filter(([path, version]) => version !== this.#versions.get(path)));
  }
}

function versionOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats?.isFile() ? [stats.ino, stats.size, stats.mtimeNs, stats.mode].join() : ABSENT;
  } catch {
    // The file's reader says what is wrong with its path.
    return ABSENT;
  }
}
