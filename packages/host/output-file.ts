import * as fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { ArenaError } from '../core/errors.ts';
import { fileError } from './file-error.ts';
import { isReplaceable, requireReplaceable, type GuardedKind } from './replaceable.ts';

export interface OutputOptions {
  /** The files that the command reads. Naming one of them as the output is refused. */
  readonly inputs?: readonly string[];
  /** A replay only replaces a replay, and a scenario only one that arena wrote and nobody has edited. */
  readonly kind?: GuardedKind;
  /** Replaces a file whatever it holds, unless it is an input. */
  readonly force?: boolean;
}

/** Writes to `FILE.part` and renames at the end, so that a failed run never destroys an older FILE. */
export class OutputFile {
  sizeBytes = 0;
  readonly #file: string;
  /** FILE with links followed. */
  readonly #target: string;
  /** Absent for a device or a pipe, which is written directly. */
  readonly #part: string | undefined;
  readonly #guardedKind: GuardedKind | undefined;
  #descriptor: number | undefined;

  constructor(file: string, { inputs = [], kind, force }: OutputOptions = {}) {
    this.#file = file;
    this.#guardedKind = force ? undefined : kind;
    if (file === '' || file === '-') throw new ArenaError('usage', 'The output needs the name of a file.');
    const existing = this.#attempt(() => fs.statSync(file, { throwIfNoEntry: false }));
    if (existing && !existing.isFile()) {
      this.#target = file;
      this.#descriptor = this.#attempt(() => fs.openSync(file, 'w'));
      return;
    }
    if (isAmong(file, inputs)) {
      throw new ArenaError('usage', `${file} is also an input, and would be lost. Give the output another name.`);
    }
    this.#requireReplaceable();
    this.#target = existing && fs.lstatSync(file).isSymbolicLink() ? fs.realpathSync(file) : file;
    const part = (this.#part = this.#attempt(() => partNameFor(this.#target, inputs, kind)));
    this.#descriptor = this.#attempt(() => {
      if (existing) fs.accessSync(file, fs.constants.W_OK);
      fs.rmSync(part, { force: true });
      return fs.openSync(part, 'wx', existing?.mode);
    });
  }

  /** Also serves as a `ByteSink`. */
  readonly write = (piece: Uint8Array | string): void => {
    this.#attempt(() => fs.writeFileSync(this.#descriptor!, piece));
    this.sizeBytes += Buffer.byteLength(piece);
  };

  /** Puts the output in FILE's place, and returns that name. */
  finish(): string {
    if (this.#wasTakenOver())
      throw new ArenaError('file', `Cannot write ${this.#file}: another command is writing it.`);
    // The user may have edited FILE during a long run.
    this.#requireReplaceable();
    this.#close();
    const part = this.#part;
    if (part !== undefined) this.#attempt(() => fs.renameSync(part, this.#target));
    return this.#file;
  }

  /** For output that was cut short but is worth keeping: it stays `FILE.part` if FILE exists. Returns its name. */
  finishBesideOlder(): string {
    if (this.#part === undefined || !fs.existsSync(this.#target)) return this.finish();
    this.#close();
    return this.#part;
  }

  discard(): void {
    if (this.#part !== undefined && !this.#wasTakenOver()) fs.rmSync(this.#part, { force: true });
    this.#close();
  }

  #requireReplaceable(): void {
    const kind = this.#guardedKind;
    if (kind) this.#attempt(() => requireReplaceable(this.#file, kind));
  }

  /** If two commands write one output, the later wins. The earlier must leave its half-written file alone. */
  #wasTakenOver(): boolean {
    return this.#part !== undefined && this.#descriptor !== undefined && fs.fstatSync(this.#descriptor).nlink === 0;
  }

  #close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) this.#attempt(() => fs.closeSync(descriptor));
  }

  #attempt<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw fileError(error, 'write', this.#file);
    }
  }
}

/** Writes a whole file safely, from its contents or from a function that writes them. Returns the size in bytes. */
export async function writeOutput(
  file: string,
  contents: Uint8Array | string | ((write: OutputFile['write']) => unknown),
  options?: OutputOptions,
): Promise<number> {
  const output = new OutputFile(file, options);
  try {
    if (typeof contents === 'function') await contents(output.write);
    else output.write(contents);
    output.finish();
    return output.sizeBytes;
  } catch (error) {
    output.discard();
    throw error;
  }
}

/** Streams pieces into a file as `writeOutput` does, or to a function that takes text. Returns the size in bytes. */
export async function writePieces(
  output: string | ((piece: string) => unknown),
  pieces: AsyncIterable<string | Uint8Array>,
  options: OutputOptions & { readonly signal?: AbortSignal },
): Promise<number> {
  let sizeBytes = 0;
  const writeAll = async (write: (piece: string | Uint8Array) => unknown) => {
    for await (const piece of pieces) {
      await write(piece);
      sizeBytes += Buffer.byteLength(piece);
      // An abort, such as Ctrl-C, arrives through the event loop.
      await setImmediate();
      options.signal?.throwIfAborted();
    }
  };
  if (typeof output === 'function') await writeAll((piece) => output(piece as string));
  else await writeOutput(output, writeAll, options);
  return sizeBytes;
}

/** `repair fight.rpl.part -o fight.rpl` must not write over what it reads, nor any command over a user's file. */
function partNameFor(file: string, inputs: readonly string[], kind: GuardedKind | undefined): string {
  const isTaken = (part: string) => isAmong(part, inputs) || (kind !== undefined && !isReplaceable(part, kind));
  let part = `${file}.part`;
  for (let number = 2; isTaken(part); number++) part = `${file}.${number}.part`;
  return part;
}

function isAmong(file: string, others: readonly string[]): boolean {
  const identityOf = (path: string) => {
    const { dev, ino } = fs.statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  };
  return fs.existsSync(file) && others.some((other) => fs.existsSync(other) && identityOf(other) === identityOf(file));
}
