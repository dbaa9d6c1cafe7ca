import { printable } from './text.ts';

const PLAIN_WORD = /^[\p{L}\p{N}_@%+:,./-][\p{L}\p{N}_@%+=:,./-]*$/u;

function shellWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return `$'${printable(word.replace(/[\\']/g, String.raw`\$&`))}'`;
}

/** An `arena` command for a user to paste into a POSIX shell. It is one printable line, whatever its words hold. */
export function arenaCommand(...words: readonly (string | number)[]): string {
  return ['arena', ...words.map((word) => shellWord(String(word)))].join(' ');
}
