import * as fs from 'node:fs';
import { ArenaError } from '../core/errors.ts';
import { fileError } from '../host/file-error.ts';

const PIECE_BYTES = 1 << 20;
const NEWLINE = 0x0a;

export interface Line {
  readonly text: string;
  readonly offsetBytes: number;
  readonly lengthBytes: number;
}

/** A file of lines that only grows. Several processes may append to it at once. */
export class JournalFile {
  readonly #descriptor: number;

  /** `mode` is the permissions of a new file. */
  constructor(
    readonly name: string,
    mode?: number,
  ) {
    this.#descriptor = this.#attempt(() => fs.openSync(name, 'a+', mode));
    if (!fs.fstatSync(this.#descriptor).isFile())
      throw new ArenaError('file', `A journal is a file, and ${name} is not.`);
  }

  append(text: string): void {
    this.#attempt(() => fs.writeFileSync(this.#descriptor, text));
  }

  read(offsetBytes: number, lengthBytes: number): Buffer {
    const bytes = Buffer.allocUnsafe(lengthBytes);
    return bytes.subarray(0, fs.readSync(this.#descriptor, bytes, 0, lengthBytes, offsetBytes));
  }

  /** Those that have their line ending. */
  *linesFrom(offsetBytes: number): Generator<Line> {
    for (let pieceBytes = PIECE_BYTES; ;) {
      const piece = this.read(offsetBytes, pieceBytes);
      let start = 0;
      for (let end; (end = piece.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
        yield { text: piece.toString('utf8', start, end), offsetBytes: offsetBytes + start, lengthBytes: end - start };
      }
      if (piece.length < pieceBytes) return;
      if (start === 0) pieceBytes *= 2;
      offsetBytes += start;
    }
  }

  close({ remove }: { remove: boolean }): void {
    fs.closeSync(this.#descriptor);
    if (remove) fs.rmSync(this.name, { force: true });
  }

  #attempt<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw fileError(error, 'write', this.name);
    }
  }
}

/** Nothing for a line that a kill or a full disk has torn. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
