import { expect, test } from 'vitest';
import { LINE_MARK } from '../compiled.ts';
import { LineFinder } from '../line-finder.ts';

/** Runs the marked code in this engine, for at most so many marks. */
function runMarked(lines, mostMarks = Infinity) {
  const finder = new LineFinder({ modules: [{ name: 'bot.ts', code: lines.join('\n'), imports: {} }], runtime: '' });
  let marks = 0;
  const onMark = (mark) => {
    finder.reach(mark);
    if (++marks > mostMarks) throw new RangeError('Stopped.');
  };
  try {
    // oxlint-disable-next-line no-new-func, typescript/no-implied-eval
    return { finder, result: new Function(LINE_MARK, finder.code.modules[0].code)(onMark) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { finder };
  }
}

test('marks change nothing of what the code does', () => {
  const { result } = runMarked([
    "'use strict'",
    'const seen = []',
    'outer: for (const a of [1, 2, 3]) inner: for (let b = 0; b < 3; b++) { if (b === a) continue outer; else if (a === 3) break inner; else seen.push(a * 10 + b) }',
    'let n = 0; do n++; while (n < 3)',
    "switch (n) { case 3: seen.push('three'); default: seen.push(function () { return this }()) }",
    'if (n) if (!n) seen.push(1); else seen.push(2);seen.push(3)',
    'class A { constructor() { this.a = 4 } } class B extends A { constructor() { super() } }',
    'for (;n < 5; n++);return [...seen, new B().a, n]',
  ]);
  expect(result).toEqual([10, 20, 21, 'three', undefined, 2, 3, 4, 5]);
});

test('an endless loop is told from the loops before it and inside it', () => {
  const lines = ['for (let i = 0; i < 50; i++) {}', 'while (true) {', '  for (let i = 0; i < 20; i++)', '    i;', '}'];
  expect(runMarked(lines, 10_000).finder.longestLoop).toBe('bot.ts:2');
});

test('the latest line is that of the innermost statement', () => {
  const lines = ['function deep() {', '  if (deep)', '    throw new RangeError();', '}', 'deep();'];
  expect(runMarked(lines).finder.latestLine).toBe('bot.ts:3');
});
