import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { ArenaError } from '../core/errors.ts';
import type { Moment } from '../core/moment.ts';
import { arenaCommand } from '../core/shell.ts';
import { formatBytes } from '../core/text.ts';
import { writeOutput } from '../host/output-file.ts';
import { isReplaceable } from '../host/replaceable.ts';
import { findUnits } from '../reading/find-unit.ts';
import { confirmation, helpSheet, notice, prompt, type Dialog } from './dialogs.ts';
import { MatchView } from './match-view.ts';
import { endingLines } from './messages.ts';
import { drawHints, drawStatus } from './panes/bars.ts';
import { wrapped, type Hint } from './panes/box.ts';
import { drawCard } from './panes/card.ts';
import { Playback } from './playback.ts';
import type { MatchSource } from './match-source.ts';
import type { Area, Canvas } from './screen/canvas.ts';
import { Screen, type Page, type ScreenOptions } from './screen/screen.ts';
import { colorOfTeam, COLORS } from './theme.ts';

export interface WatchOptions {
  /** In rounds a second. */
  readonly speed: number;
  readonly paused?: boolean;
  /** Where to open, paused. */
  readonly moment?: Moment;
  /** The files that the match came from, which no saved replay may replace. */
  readonly inputs: readonly string[];
  /** Starts the same scenario with a new seed. */
  readonly retry: () => Promise<MatchSource>;
}

const LEAST_SIZE = { width: 20, height: 7 };
const MOST_STEM_LETTERS = 40;
const SCROLL_LINES = 5;
const RETRY_OR_SAVE: readonly Hint[] = [
  ['r', 'retry with a new seed'],
  ['s', 'save the replay'],
];
const ALWAYS: readonly Hint[] = [
  ['?', 'keys'],
  ['q', 'quit'],
];

/** The player: a match's panes, and what each key does. */
export class MatchPage implements Page {
  /** The replays written, in order. */
  readonly saved: string[] = [];
  #playback!: Playback;
  #view!: MatchView;
  #dialog: Dialog | undefined;
  #hidesEnding = false;
  #warningsShown = 0;
  #isClosed = false;

  constructor(
    private readonly screen: Pick<Screen, 'refresh' | 'close' | 'fail'>,
    private readonly options: WatchOptions,
  ) {}

  get playback(): Playback {
    return this.#playback;
  }

  async open(
    source: MatchSource,
    { speed, paused, moment = {} }: Pick<WatchOptions, 'speed' | 'paused' | 'moment'> = this.options,
  ): Promise<void> {
    const playback = await Playback.open(
      source,
      speed,
      { onChange: this.screen.refresh, onError: this.screen.fail },
      moment.round,
    );
    if (this.#isClosed) return playback.close();
    this.#playback?.close();
    [this.#playback, this.#view] = [playback, new MatchView(playback)];
    // The result's card would cover a moment in the last round.
    this.#hidesEnding = moment.round !== undefined;
    this.#warningsShown = 0;
    this.#view.openAt(moment);
    if (!paused && moment.round === undefined) playback.play();
  }

  close(): void {
    this.#isClosed = true;
    this.#playback.close();
  }

  draw(canvas: Canvas): void {
    if (canvas.width < LEAST_SIZE.width || canvas.height < LEAST_SIZE.height) {
      return canvas.writeLines(canvas, wrapped('The window is too small. Enlarge it, or press q.', canvas.width));
    }
    const body = { x: 0, y: 1, width: canvas.width, height: canvas.height - 2 };
    drawStatus(canvas, this.#playback);
    this.#view.draw(canvas, body);
    drawHints(canvas, this.#hints(), ALWAYS);
    this.#noticeDamage();
    this.#hidesEnding &&= this.#playback.isAtEnd;
    if (this.#dialog) this.#dialog.draw(canvas, body);
    else if (this.#showsEnding()) this.#drawEnding(canvas, body);
  }

  press(key: string): void {
    const dialog = this.#dialog;
    const outcome = dialog?.press(key) ?? 'pass';
    if (outcome !== 'stay' && this.#dialog === dialog) this.#dialog = undefined;
    if (outcome === 'pass') this.#bindings().find(([keys]) => keys.includes(key))?.[1]();
  }

  #bindings(): [keys: string[], action: () => void][] {
    const [playback, view] = [this.#playback, this.#view];
    return [
      [[' '], () => playback.toggle()],
      [['right', '.', 'enter'], () => playback.step(1)],
      [['left', ','], () => playback.step(-1)],
      [['>'], () => playback.step(10)],
      [['<'], () => playback.step(-10)],
      [['home'], () => playback.goTo(0)],
      [['end'], () => playback.goTo(Infinity)],
      [['g'], () => this.#askRound()],
      [['+', '=', 'up'], () => playback.changeSpeed(1)],
      [['-', 'down'], () => playback.changeSpeed(-1)],
      [['h', 'shift-left'], () => view.move(-1, 0)],
      [['j', 'shift-down'], () => view.move(0, 1)],
      [['k', 'shift-up'], () => view.move(0, -1)],
      [['l', 'shift-right'], () => view.move(1, 0)],
      [['tab'], () => view.pickNext(1)],
      [['shift-tab'], () => view.pickNext(-1)],
      [['u'], () => this.#askUnit()],
      [['pageup'], () => (view.decisionScroll -= SCROLL_LINES)],
      [['pagedown'], () => (view.decisionScroll += SCROLL_LINES)],
      [['escape'], () => (this.#showsEnding() ? (this.#hidesEnding = true) : view.pick(undefined))],
      [['z'], () => (view.isZoomedOut = !view.isZoomedOut)],
      [['t'], () => (view.showsTeams = !view.showsTeams)],
      [['v'], () => view.nextPane()],
      [['['], () => view.teamPage--],
      [[']'], () => view.teamPage++],
      [
        ['r'],
        () =>
          this.#attempt('Cannot retry', async () => this.open(await this.options.retry(), { speed: playback.speed })),
      ],
      [['s'], () => this.#askFile()],
      [['?'], () => (this.#dialog = helpSheet())],
      [['q', 'Q', 'ctrl-d'], this.screen.close],
    ];
  }

  #hints(): Hint[] {
    const { isAtEnd, isPlaying, isRushing } = this.#playback;
    const panes: Hint = ['v', 'panes'];
    const first: Hint[] = isAtEnd
      ? [
          ['r', 'retry'],
          ['s', 'save'],
        ]
      : [['Space', isPlaying || isRushing ? 'pause' : 'play']];
    const rest: Hint[] = [
      ['← →', 'step'],
      ['+ -', 'speed'],
      ['Tab', 'pick a unit'],
      ['g', 'go to'],
    ];
    return this.#view.fitsFourPanes ? [...first, ...rest, panes] : [panes, ...first, ...rest];
  }

  #showsEnding(): boolean {
    return this.#playback.isAtEnd && !this.#hidesEnding;
  }

  #drawEnding(canvas: Canvas, body: Area): void {
    const { stage, result } = this.#playback.source;
    const color = result!.winner === null ? undefined : colorOfTeam(stage, result!.winner);
    const hints: Hint[] = [...RETRY_OR_SAVE, ['Esc', 'hide']];
    drawCard(canvas, body, { title: 'Result', paragraphs: endingLines(stage, result!), color, hints });
  }

  #noticeDamage(): void {
    const warnings = [...this.#playback.source.warnings];
    if (this.#dialog || warnings.length === this.#warningsShown) return;
    const paragraphs = [
      'This replay is damaged. Its intact rounds still play.',
      ...warnings.slice(this.#warningsShown),
    ];
    this.#dialog = notice({ title: 'Warning', paragraphs, color: COLORS.caution, hints: [['Esc', 'close']] });
    this.#warningsShown = warnings.length;
  }

  #complain(title: string, text: string): void {
    this.#dialog = notice({ title, paragraphs: [text], color: COLORS.harm });
  }

  /** An error that the user can fix is shown on screen, as exiting would lose the match. */
  #attempt(failureTitle: string, task: () => Promise<void>): void {
    task()
      .catch((error: unknown) =>
        error instanceof ArenaError ? this.#complain(failureTitle, error.message) : this.screen.fail(error),
      )
      .finally(this.screen.refresh);
  }

  #askRound(): void {
    this.#dialog = prompt('Go to', 'Which round?', (text) => {
      if (/^\d[\d,]*$/.test(text)) this.#playback.goTo(Number(text.replaceAll(',', '')));
      else this.#complain('Go to', `"${text}" is not the number of a round.`);
    });
  }

  #askUnit(): void {
    this.#dialog = prompt('Pick a unit', 'Its id or name?', (text) => {
      const [unit] = findUnits(this.#playback.source.stage, this.#playback.transition.after, text);
      if (unit === undefined) this.#complain('Pick a unit', `No unit on the board is called "${text}".`);
      else this.#view.pick(unit);
    });
  }

  #askFile(): void {
    const { source } = this.#playback;
    this.#playback.pause();
    const answer = (typed: string) => {
      const file = fileNamed(typed);
      const save = () => this.#attempt('Not saved', () => this.#save(file));
      if (!existsSync(file)) return save();
      const problem = isReplaceable(file, 'replay') ? 'exists' : 'exists, and is not a replay';
      this.#dialog = confirmation('Save', `${file} ${problem}. Replace it?`, (isAgreed) =>
        isAgreed ? save() : this.#askFile(),
      );
    };
    const question = source.result
      ? 'Save the replay as'
      : `Save the match so far, up to round ${source.lastRound}, as`;
    this.#dialog = prompt('Save', question, answer, suggestedName(source));
  }

  async #save(file: string): Promise<void> {
    const sizeBytes = await writeOutput(file, await this.#playback.bytes(), { inputs: this.options.inputs });
    this.saved.push(file);
    const paragraphs = [
      `Saved ${file} (${formatBytes(sizeBytes)}).`,
      `To watch it in a browser: ${arenaCommand('view', file)}`,
    ];
    this.#dialog = notice({ title: 'Save', paragraphs, color: COLORS.good });
  }
}

/** The match that was on screen last, as it stood when the user left. */
export interface WatchResult extends Pick<MatchSource, 'stage' | 'header' | 'result'> {
  /** The replays written. */
  readonly saved: readonly string[];
}

/** Shows a match until the user leaves. */
export async function watch(source: MatchSource, options: WatchOptions & ScreenOptions): Promise<WatchResult> {
  const screen = new Screen(options);
  const page = new MatchPage(screen, options);
  await page.open(source);
  try {
    await screen.show(page);
    const { stage, header, result } = page.playback.source;
    return { stage, header, result, saved: page.saved };
  } finally {
    page.close();
  }
}

/** A name that no file has. The scenario's name and the seed may be a stranger's, so only letters and digits stay. */
export function suggestedName({ stage, header }: Pick<MatchSource, 'stage' | 'header'>): string {
  const wordsOf = (text: string) =>
    text
      .slice(0, MOST_STEM_LETTERS)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const name = wordsOf(stage.name);
  const stem = [...(name.length > 0 ? name : ['match']), ...wordsOf(header.seed)].join('-');
  let file = `${stem}.rpl`;
  for (let copy = 2; existsSync(file); copy++) file = `${stem}-${copy}.rpl`;
  return file;
}

/** No shell expands this name, so `~` is expanded here. Commands know a replay by its ending. */
export function fileNamed(typed: string): string {
  const path = typed.replace(/^~(?=[\\/])/, homedir);
  return /\.rpl$/i.test(path) ? path : `${path}.rpl`;
}
