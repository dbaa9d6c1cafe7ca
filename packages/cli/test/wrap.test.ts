import { expect, test } from 'vitest';
import { wrapped } from '../wrap.ts';

test('a long line breaks at spaces, under a hanging indent, and counts wide characters twice', () => {
  expect(wrapped('  兵 #7 stepped to the left', 16)).toEqual(['  兵 #7', '    stepped to', '    the left']);
});

test.each(['', '  >  10.3  attack  (now 3.8)', '     0.35  step'])('"%s" fits, and keeps its columns', (line) => {
  expect(wrapped(line, 40)).toEqual([line]);
});
