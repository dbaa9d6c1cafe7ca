import { emitKeypressEvents, type Interface, type Key as Keypress } from 'node:readline';
import { Canvas } from './canvas.ts';
import { redraw } from './redraw.ts';
import type { ColorDepth } from './style.ts';

/** The codes that enter and leave the alternate screen, with no cursor and no wrapping. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';
/** How long Esc waits for the rest of an arrow key's code. */
const ESCAPE_WAIT_MS = 50;
const OWN_PROCESS_GROUP = 0;

/** Something that fills the screen and takes the keys, such as the player or the menu. */
export interface Page {
  draw(canvas: Canvas): void;
  /** A key is the character typed, or a name such as `left`, `shift-tab` or `ctrl-u`. */
  press(key: string): void;
}

export interface ScreenOptions {
  readonly depth: ColorDepth;
  /** Closes the screen. Ctrl-C is passed on to the process's SIGINT listeners, which should abort this. */
  readonly signal: AbortSignal;
}

/** Takes over the terminal while a page is shown, and gives it back however that ends. */
export class Screen {
  readonly #options: ScreenOptions;
  #page: Page | undefined;
  #shown: Canvas | undefined;
  #isStale = false;
  #settle: { resolve(): void; reject(error: unknown): void } | undefined;

  constructor(options: ScreenOptions) {
    this.#options = options;
  }

  /** Settles after `close` or `fail`, with the terminal restored. */
  async show(page: Page): Promise<void> {
    const { signal } = this.#options;
    if (signal.aborted) return;
    const closed = new Promise<void>((resolve, reject) => (this.#settle = { resolve, reject }));
    const listeners = this.#listeners();
    emitKeypressEvents(process.stdin, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
    signal.addEventListener('abort', this.close);
    // A terminal that has hung up refuses even to be restored, so this listener stays.
    process.stdin.off('error', ignore).on('error', ignore);
    for (const [emitter, event, listener] of listeners) emitter.on(event, listener);
    this.#page = page;
    try {
      this.#enter();
      await closed;
    } finally {
      this.#page = undefined;
      signal.removeEventListener('abort', this.close);
      for (const [emitter, event, listener] of listeners) emitter.off(event, listener);
      this.#leave();
    }
  }

  readonly close = (): void => this.#settle?.resolve();
  readonly fail = (error: unknown): void => this.#settle?.reject(error);

  /** Draws the page again soon. Many calls make one drawing. */
  readonly refresh = (): void => {
    if (!this.#isStale) setImmediate(() => this.#guard(() => this.#draw()));
    this.#isStale = true;
  };

  #listeners(): [NodeJS.EventEmitter, string, Parameters<NodeJS.EventEmitter['on']>[1]][] {
    return [
      [process.stdin, 'keypress', (text: string | undefined, key: Keypress) => this.#press(nameOf(text, key))],
      [process.stdin, 'end', this.close],
      [process.stdout, 'resize', this.#repaint],
      [process, 'SIGQUIT', interrupt],
      [process, 'SIGTSTP', this.#suspendSelf],
      [process, 'exit', this.#leave],
    ];
  }

  #press(key: string): void {
    if (key === 'ctrl-c') interrupt();
    else if (key === 'ctrl-z') this.#suspend(OWN_PROCESS_GROUP);
    else if (key === 'ctrl-l') this.#repaint();
    else this.#guard(() => this.#page?.press(key));
    this.refresh();
  }

  #draw(): void {
    this.#isStale = false;
    if (!this.#page) return;
    const { depth } = this.#options;
    const canvas = new Canvas(process.stdout.columns || 80, process.stdout.rows || 24, depth !== 'none');
    this.#page.draw(canvas);
    const codes = redraw(this.#shown, canvas, depth);
    this.#shown = canvas;
    if (codes) process.stdout.write(codes);
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  #enter(): void {
    process.stdin.setRawMode(true).resume();
    process.stdout.write(ENTER);
    this.#repaint();
  }

  readonly #leave = (): void => {
    process.stdout.write(LEAVE);
    process.stdin.setRawMode(false).pause();
  };

  readonly #repaint = (): void => {
    this.#shown = undefined;
    this.refresh();
  };

  readonly #suspendSelf = (): void => this.#suspend(process.pid);

  #suspend(pid: number): void {
    if (process.platform === 'win32') return;
    this.#leave();
    // With no listener the signal suspends the process, and `kill` returns once the shell resumes it.
    process.off('SIGTSTP', this.#suspendSelf).kill(pid, 'SIGTSTP');
    process.on('SIGTSTP', this.#suspendSelf);
    this.#enter();
    // A stopped process is not told of a resize.
    process.emit('SIGWINCH', 'SIGWINCH');
  }
}

function ignore(): void {}

function interrupt(): void {
  process.emit('SIGINT', 'SIGINT');
}

function nameOf(text: string | undefined, { name = 'unknown', ctrl, shift }: Keypress): string {
  if (text !== undefined && /^\P{Cc}$/u.test(text)) return text;
  return `${ctrl ? 'ctrl-' : ''}${shift ? 'shift-' : ''}${name === 'return' ? 'enter' : name}`;
}
