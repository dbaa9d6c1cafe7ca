import { drawCard, type Card } from './panes/card.ts';
import { drawHelp } from './panes/help.ts';
import type { Area, Canvas, Line } from './screen/canvas.ts';
import { glyphsOf, shorten, widthOf } from './screen/glyphs.ts';
import { COLORS, FAINT, KEY } from './theme.ts';

/** It is drawn over the panes, and gets each key before they do. */
export interface Dialog {
  draw(canvas: Canvas, within: Area): void;
  /** `pass` closes it and leaves the key to do what it usually does. */
  press(key: string): 'stay' | 'close' | 'pass';
}

/** Goes away at the next key. */
export function notice(card: Card): Dialog {
  return {
    draw: (canvas, within) => drawCard(canvas, within, card),
    press: (key) => (key === 'escape' ? 'close' : 'pass'),
  };
}

export function helpSheet(): Dialog {
  const scrolls: Record<string, number> = { up: -1, down: 1, pageup: -5, pagedown: 5 };
  let scroll = 0;
  return {
    draw: (canvas) => void (scroll = drawHelp(canvas, canvas, scroll)),
    press(key) {
      if (!(key in scrolls)) return key === '?' || key === 'escape' ? 'close' : 'pass';
      scroll += scrolls[key];
      return 'stay';
    },
  };
}

/** Asks a question. Any key but `y` means no. */
export function confirmation(title: string, question: string, answer: (isAgreed: boolean) => void): Dialog {
  const hints = [
    ['y', 'yes'],
    ['n', 'no'],
  ] as const;
  return {
    draw: (canvas, within) => drawCard(canvas, within, { title, paragraphs: [question], hints, color: COLORS.caution }),
    press(key) {
      answer(key.toLowerCase() === 'y');
      return 'close';
    },
  };
}

/** Asks for a line of text. Enter alone takes the suggestion, or cancels if there is none. */
export function prompt(title: string, question: string, answer: (text: string) => void, suggestion = ''): Dialog {
  let typed = '';
  const field = (columns: number): Line => {
    const glyphs = glyphsOf(typed).map(({ text }) => text);
    while (glyphs.length > 0 && widthOf(glyphs.join('')) > columns - 3) glyphs.shift();
    return [
      ['> ', KEY],
      [glyphs.join('')],
      [' ', { inverse: true }],
      [typed ? '' : shorten(suggestion, columns - 3), FAINT],
    ];
  };
  const hints = [
    ['Enter', 'accept'],
    ['Esc', 'cancel'],
  ] as const;
  return {
    draw: (canvas, within) => drawCard(canvas, within, { title, paragraphs: [question], field, hints }),
    press(key) {
      const text = typed.trim() || suggestion;
      if (key === 'enter' && text) answer(text);
      if (key === 'enter' || key === 'escape') return 'close';
      if (key === 'backspace') typed = typed.replace(/.$/u, '');
      else if (key === 'ctrl-u') typed = '';
      else if (/^.$/u.test(key)) typed += key;
      return 'stay';
    },
  };
}
