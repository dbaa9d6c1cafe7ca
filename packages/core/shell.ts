import { printable } from './text.ts';

const PLAIN_WORD = /^[\p{L}\p{N}_@%+:,./-][\p{L}\p{N}_@%+=:,./-]*$/u;

const FLAG = /^(-[jo]|--[a-z-]+)$/;

export function shellWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return `$'${printable(word.replace(/[\\']/g, String.raw`\$&`))}'`;
}

/**
 * An `arena` command for a user to paste into a POSIX shell. It is one printable line, whatever its words hold.
 * Give the files before the first flag: one whose name starts with a dash gets `./`, or it would be read as a flag.
 */
export function arenaCommand(...words: readonly (string | number)[]): string {
  const texts = words.map(String);
  const firstFlag = texts.findIndex((text) => FLAG.test(text));
  const isDashedFile = (text: string, index: number) => /^-./s.test(text) && (firstFlag < 0 || index < firstFlag);
  return ['arena', ...texts.map((text, index) => shellWord(isDashedFile(text, index) ? `./${text}` : text))].join(' ');
}
