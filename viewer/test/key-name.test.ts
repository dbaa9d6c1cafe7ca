import { expect, test } from 'vitest';
import { latinKey } from '../ui/key-name.ts';

test.each([
  ['Russian', 'м', 'KeyV', false, 'v'],
  ['Russian', 'Я', 'KeyZ', true, 'Z'],
  ['Russian', 'х', 'BracketLeft', false, '['],
  ['Russian', 'б', 'Comma', false, ','],
  ['Russian', 'ю', 'Period', false, '.'],
  ['Russian', '.', 'Slash', false, '/'],
  ['Russian', ',', 'Slash', true, '?'],
  ['Russian', '?', 'Digit7', true, '?'],
  ['Greek', 'λ', 'KeyL', false, 'l'],
  ['French', 'a', 'KeyQ', false, 'a'],
  ['German', 'ü', 'BracketLeft', false, 'ü'],
  ['any', 'Enter', 'Enter', false, 'Enter'],
])('on a %s layout, %s on %s counts as the right key', (_layout, key, code, shiftKey, expected) => {
  expect(latinKey({ key, code, shiftKey })).toBe(expected);
});
