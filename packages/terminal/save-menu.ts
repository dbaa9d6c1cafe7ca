import { drawHints } from './panes/bars.ts';
import { centred, drawBox, inset, wrapped } from './panes/box.ts';
import type { Canvas, Line } from './screen/canvas.ts';
import { padEnd } from './screen/glyphs.ts';
import { Screen, type Page, type ScreenOptions } from './screen/screen.ts';
import { FAINT, KEY } from './theme.ts';

export interface SaveEntry {
  readonly number: number;
  readonly name: string;
  readonly description?: string;
}

const MENU_COLUMNS = 64;
const DESCRIPTION_ROWS = 3;

/** Offers the saves, and gives the number of the one chosen, if any was. */
export async function chooseSave(saves: readonly SaveEntry[], options: ScreenOptions): Promise<number | undefined> {
  const screen = new Screen(options);
  const menu = new SaveMenu(saves, screen.close);
  await screen.show(menu);
  return menu.chosen;
}

class SaveMenu implements Page {
  chosen: number | undefined;
  #index = 0;
  #digits = '';

  constructor(
    private readonly saves: readonly SaveEntry[],
    private readonly close: () => void,
  ) {}

  draw(canvas: Canvas): void {
    const body = { x: 0, y: 0, width: canvas.width, height: canvas.height - 1 };
    const box = centred(body, { width: MENU_COLUMNS, height: this.saves.length + DESCRIPTION_ROWS + 2 });
    const inside = inset(drawBox(canvas, box, 'Choose a save'), 1, 0);
    const rows = this.saves.map(({ number, name }, index): Line => {
      const [label, isCurrent] = [String(number).padStart(3), index === this.#index];
      return isCurrent
        ? [[padEnd(`${label}  ${name}`, inside.width), { ...KEY, inverse: true }]]
        : [[label, KEY], [`  ${name}`]];
    });
    const description = wrapped(this.saves[this.#index].description ?? '', inside.width, FAINT);
    canvas.writeLines(inside, [...rows, [], ...description].slice(Math.max(0, this.#index - inside.height + 1)));
    drawHints(
      canvas,
      [['↑ ↓', 'or a number to choose']],
      [
        ['Enter', 'play'],
        ['q', 'quit'],
      ],
    );
  }

  press(key: string): void {
    const { saves } = this;
    if (/^\d$/.test(key)) return this.#type(key);
    this.#digits = '';
    if (key === 'up' || key === 'k') this.#index = (this.#index + saves.length - 1) % saves.length;
    if (key === 'down' || key === 'j') this.#index = (this.#index + 1) % saves.length;
    if (key === 'enter' || key === ' ') this.chosen = saves[this.#index].number;
    if (this.chosen !== undefined || ['q', 'Q', 'escape', 'ctrl-d'].includes(key)) this.close();
  }

  /** `1` then `0` is save 10, and `1` then `2` save 2. */
  #type(digit: string): void {
    const indexOf = (digits: string) => this.saves.findIndex(({ number }) => String(number) === digits);
    this.#digits = indexOf(this.#digits + digit) >= 0 ? this.#digits + digit : digit;
    if (indexOf(this.#digits) >= 0) this.#index = indexOf(this.#digits);
  }
}
