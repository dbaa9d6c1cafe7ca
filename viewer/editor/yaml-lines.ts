import { html } from 'lit';
import type { Problem } from './model/reading.ts';

/** Enough to colour a line by itself: quoted text, a comment, a key, a number, a bracket. */
const TOKEN =
  /(?<quoted>"(?:[^"\\]|\\.)*"|(?<=[\s[{,])'[^']*')|(?<comment>(?<!\S)#.*)|(?<key>(?<![\w$<])[\w$<]+(?=:(?:\s|$)))|(?<number>(?<![^\s[,])-?[\d.]+(?![^\s\]},]))|(?<mark>[[\]{},]|^\s*-(?=\s))/g;
const LONGEST_COLORED_LINE = 2000;

function colored(line: string): unknown[] {
  if (line.length > LONGEST_COLORED_LINE) return [line];
  const parts: unknown[] = [];
  let end = 0;
  for (const { 0: token, index, groups } of line.matchAll(TOKEN)) {
    const [kind] = Object.entries(groups!).find(([, found]) => found !== undefined)!;
    parts.push(line.slice(end, index), html`<span class=${kind}>${token}</span>`);
    end = index + token.length;
  }
  return [...parts, line.slice(end)];
}

/** One line in colour, with the word where a problem begins underlined. */
export function lineView(line: string, problem: Problem | undefined): unknown[] {
  if (!problem) return colored(line);
  const start = Math.max(0, Math.min((problem.column ?? 1) - 1, line.trimEnd().length - 1));
  const [word] = /^(?:[[{].*|.?[^\s,:\]}]*)/.exec(line.slice(start))!;
  return [colored(line.slice(0, start)), html`<mark>${word}</mark>`, colored(line.slice(start + word.length))];
}

/** The place in `text` of a line and a column that count from 1. */
export function offsetOf(text: string, { line = 1, column = 1 }: Problem): number {
  return text.split('\n', line - 1).reduce((offset, passed) => offset + passed.length + 1, column - 1);
}

/** Where in `after` its difference from `before` ends. */
export function endOfChange(before: string, after: string): number {
  let [start, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return after.length - tail;
}
