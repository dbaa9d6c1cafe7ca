import { writeSync } from 'node:fs';
import { printable } from '../core/text.ts';

const STANDARD_ERROR = 2;
const TAIL_LENGTH = 2000;
const TAIL_LINES = 12;
const LONGEST_LINE = 8192;
const RETRY_MS = 5;

/** Passes a program's standard error on to the user, a line at a time and as plain text, and keeps its tail. */
export class ErrorStream {
  readonly #label: string | undefined;
  #room: number;
  #unfinishedLine = '';
  #tail = '';

  /** Without a `label` nothing is shown. After `mostCharacters`, only the tail is. */
  constructor(label: string | undefined, mostCharacters = Infinity) {
    this.#label = label;
    this.#room = mostCharacters;
  }

  get tail(): string {
    return this.#tail.trimEnd().split(/\r?\n/).slice(-TAIL_LINES).map(printable).join('\n');
  }

  add(text: string): void {
    this.#tail = (this.#tail + text).slice(-TAIL_LENGTH);
    if (this.#room <= 0) return;
    const lines = (this.#unfinishedLine + text).split(/\r?\n/);
    this.#unfinishedLine = lines.at(-1)!.length < LONGEST_LINE ? lines.pop()! : '';
    this.#room -= this.#show(lines);
    if (this.#room <= 0) this.#show(['(It prints too much here, so the rest is left out, all but its end.)']);
  }

  finish(): void {
    if (this.#room <= 0) this.#show(this.tail.split('\n'));
    else if (this.#unfinishedLine) this.#show([this.#unfinishedLine]);
  }

  #show(lines: readonly string[]): number {
    return this.#label === undefined ? 0 : showLines(this.#label, lines);
  }
}

/** Writes to standard error without the help of the main thread, which may be waiting. Returns the bytes written. */
export function showLines(label: string, lines: readonly string[]): number {
  const bytes = Buffer.from(lines.map((line) => `[${label}] ${printable(line.replaceAll('\t', '  '))}\n`).join(''));
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(STANDARD_ERROR, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
  return bytes.length;
}
