import { once } from 'node:events';
import picocolors from 'picocolors';
import { printable, toJson } from '../core/text.ts';
import { withoutPasswords } from './passwords.ts';
import { clearProgress } from './progress.ts';

function colorsFor(stream: NodeJS.WriteStream) {
  const { NO_COLOR, FORCE_COLOR = '0', TERM } = process.env;
  return picocolors.createColors(!NO_COLOR && (FORCE_COLOR !== '0' || (stream.isTTY === true && TERM !== 'dumb')));
}

/** For standard output. They do nothing in a pipe, or under NO_COLOR. */
export const colors = colorsFor(process.stdout);
const errorColors = colorsFor(process.stderr);

let isOutputOpen = true;

/**
 * When a reader such as `head` closes the pipe, the command goes on without printing, so that its files and its exit
 * status are what they would have been. Any other failure to write goes to `onError` as well.
 */
export function outliveClosedPipes(onError: (error: Error) => void): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (isOutputOpen && error.code !== 'EPIPE') onError(error);
    isOutputOpen = false;
  });
}

/** True once the reader of standard output has gone. */
export function isOutputClosed(): boolean {
  return !isOutputOpen;
}

/** A line of results. Text from a file must have been through `printable`. */
export function print(line = ''): void {
  clearProgress();
  if (isOutputOpen) process.stdout.write(`${line}\n`);
}

/** For long output: waits for a slow reader. */
export async function printPiece(piece: string | Uint8Array): Promise<void> {
  clearProgress();
  // The wait also ends with an error, which `outliveClosedPipes` handles.
  if (isOutputOpen && !process.stdout.write(piece)) await once(process.stdout, 'drain').catch(() => {});
}

export function printJson(value: unknown): void {
  // JSON leaves some terminal controls bare; spelled as \u escapes they parse to the same text.
  print(printableLines(toJson(value, 2)));
}

/** A remark that is no part of the results, on standard error. */
export function note(text: string): void {
  printAside('', text);
}

export function warn(text: string): void {
  printAside(errorColors.yellow('warning: '), text);
}

export function printError(text: string): void {
  printAside(errorColors.red('error: '), text);
}

function printAside(label: string, text: string): void {
  clearProgress();
  process.stderr.write(`${label}${printableLines(withoutPasswords(text))}\n`);
}

function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}
