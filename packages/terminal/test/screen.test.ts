import { describe, expect, test } from 'vitest';
import { Canvas } from '../screen/canvas.ts';
import { shorten, widthOf, wrap } from '../screen/glyphs.ts';
import { redraw } from '../screen/redraw.ts';
import { styleCode } from '../screen/style.ts';

function canvasOf(...rows) {
  const canvas = new Canvas(10, rows.length);
  rows.forEach((row, y) => canvas.write(0, y, typeof row === 'string' ? [[row]] : row));
  return canvas;
}

describe('text', () => {
  test.each([
    ['a', 1],
    ['兵', 2],
    ['🐉', 2],
    ['❤️', 2],
    ['👨‍👩‍👧', 2],
    ['e\u0301', 1],
    ['\u200b', 0],
  ])('%s is %i wide', (text, width) => {
    expect(widthOf(text)).toBe(width);
  });

  test('is shortened and wrapped by columns', () => {
    expect(shorten('两方会战', 6)).toBe('两方…');
    expect(wrap('  兵 attacked 卒 twice', 13)).toEqual(['  兵 attacked', '  卒 twice']);
  });

  test('cannot steer the terminal', () => {
    expect(canvasOf('\x1b[2J').toText()).toBe('\\u001b[2J');
    expect(wrap('\x1b[31mred and more', 14)).toEqual(['\\u001b[31mred', 'and more']);
  });
});

describe('a canvas', () => {
  test('drops a wide glyph that would cross its edge', () => {
    expect(canvasOf('123456789兵', 'x').toText()).toBe('123456789\nx');
  });

  test('keeps no half of a wide glyph', () => {
    const canvas = canvasOf('兵马卒');
    canvas.write(1, 0, [['将']]);
    expect(canvas.toText()).toBe(' 将 卒');
  });
});

describe('a redraw', () => {
  test('of the same screen is empty', () => {
    const row = () => [['兵 ab', { color: '#ff0000' }]];
    expect(redraw(canvasOf(row()), canvasOf(row()), 'full')).toBe('');
  });

  test('touches only the cells that changed', () => {
    expect(redraw(canvasOf('same', '兵马 ab'), canvasOf('same', '兵卒 ac'), 'full')).toBe(
      '\x1b[2;3H\x1b[0m卒\x1b[2;7Hc',
    );
  });

  test('sees a change of colour, unless there is none to show', () => {
    const [red, blue] = ['#ff0000', '#0000ff'].map((color) => canvasOf([['a', { color }]]));
    expect(redraw(red, blue, 'full')).toBe('\x1b[1;1H\x1b[0;38;2;0;0;255ma');
    expect(redraw(red, blue, 'none')).toBe('');
  });

  test('clears a screen of another size', () => {
    expect(redraw(canvasOf('a', 'b'), canvasOf('a'), 'full')).toBe('\x1b[0m\x1b[2J\x1b[1;1H\x1b[0ma');
  });

  test('places the cursor anew after an emoji', () => {
    expect(redraw(canvasOf(''), canvasOf('🐉x'), 'none')).toBe('\x1b[1;1H\x1b[0m  \x1b[1;1H🐉\x1b[1;3Hx');
  });
});

test('256 colours are the nearest to those asked for', () => {
  expect(styleCode({ color: '#d55e00', background: '#1c1f26', bold: true }, '256')).toBe('\x1b[0;1;38;5;166;48;5;234m');
});
