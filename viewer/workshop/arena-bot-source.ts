import { redo, undo } from '@codemirror/commands';
import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { SessionElement } from '../app/session-element.ts';
import '../editor/arena-code-editor.ts';
import type { ArenaCodeEditor, CodeProblem } from '../editor/arena-code-editor.ts';
import { link } from '../panels/parts.ts';
import { memoizeLast } from '../panels/throttle.ts';
import { sharedStyles } from '../ui/styles.ts';
import { READ_ONLY, TYPESCRIPT } from './language.ts';
import type { BotProblem } from './problems.ts';
import { findSource, type FileId } from './project.ts';
import { strip } from './results.ts';
import { text } from './strings.ts';
import { stripStyles } from './styles.ts';
import type { Workshop } from './workshop.ts';

/** A half-typed line is nearly always wrong, so a new problem is shown only after a pause. */
const TYPING_PAUSE_MS = 500;

/** The bot's files in the editor, with their problems marked and listed. */
@customElement('arena-bot-source')
export class ArenaBotSource extends SessionElement {
  static override styles = [
    sharedStyles,
    stripStyles,
    css`
      :host {
        display: flex;
        flex-direction: column;
        min-height: 0;
      }
      arena-code-editor {
        flex: 1;
      }
      .files {
        display: flex;
        flex: none;
        gap: 2px;
        padding: 4px 8px;
        overflow-x: auto;
        border-bottom: 1px solid var(--border);
      }
      .problems {
        flex: none;
        max-height: 40%;
        overflow-y: auto;
      }
    `,
  ];

  @property({ attribute: false }) workshop!: Workshop;
  @state() private open: FileId = { bot: 0, file: 0 };
  @state() private isTyping = false;
  @query('arena-code-editor') private code!: ArenaCodeEditor;
  #generation = -1;
  #typingTimer?: ReturnType<typeof setTimeout>;

  readonly #problemsOf = memoizeLast((own: BotProblem | undefined, live: readonly BotProblem[], isTyping: boolean) => {
    const others = live.filter(({ source, message }) => source !== own?.source || message() !== own?.message());
    return isTyping ? [] : [...(own ? [own] : []), ...others];
  });

  readonly #marksOf = memoizeLast((problems: readonly BotProblem[], open: FileId, _language: unknown) =>
    problems.flatMap(({ source, strategy, message }): CodeProblem[] => {
      const place = findSource(this.workshop.draft.now.bots, source, strategy);
      if (place?.bot !== open.bot || place.file !== open.file) return [];
      return [{ line: place.line, severity: 'error', message: message() }];
    }),
  );

  /** Opens the file, and puts the caret at the start of the line's code. */
  async goTo({ line, ...file }: FileId & { readonly line: number }): Promise<void> {
    if (file.bot !== this.open.bot || file.file !== this.open.file) this.open = file;
    await this.updateComplete;
    await this.code.updateComplete;
    this.scrollIntoView({ block: 'nearest' });
    this.code.goTo({ line, column: 1 + (this.code.text.split('\n')[line - 1] ?? '').search(/\S|$/) });
  }

  protected override signals() {
    return [this.workshop];
  }

  protected override willUpdate(): void {
    const { generation } = this.workshop.draft;
    if (generation !== this.#generation) this.open = { bot: 0, file: 0 };
    this.#generation = generation;
  }

  protected override render() {
    const { workshop, open } = this;
    const { bots } = workshop.draft.now;
    const problems = this.#problemsOf(workshop.problem, workshop.live.problems, this.isTyping);
    const editor = html`<arena-code-editor
      .text=${bots[open.bot].files[open.file].text}
      .language=${bots[open.bot].kind === 'script' ? TYPESCRIPT : READ_ONLY}
      .label=${text().source}
      .problems=${this.#marksOf(problems, open, text())}
      @text-input=${({ detail }: CustomEvent<string>) => this.#type(detail)}
      @history-step=${({ detail }: CustomEvent<number>) => (detail < 0 ? undo : redo)(this.code.view)}
      @keydown=${keepEscape}
    ></arena-code-editor>`;
    return html`${this.#tabs()} ${keyed(`${this.#generation} ${open.bot} ${open.file}`, editor)}
      <div class="problems" role="status">${problems.map((problem) => this.#problem(problem))}</div>`;
  }

  #tabs() {
    const { bots } = this.workshop.draft.now;
    const tabs = bots.flatMap(({ name, files }, bot) =>
      files.map((each, file) => {
        const isOpen = bot === this.open.bot && file === this.open.file;
        return html`<button class="quiet mono" aria-pressed=${isOpen} @click=${() => (this.open = { bot, file })}>
          ${bots.length > 1 ? `${name}/` : ''}${each.name}
        </button>`;
      }),
    );
    return tabs.length > 1 ? html`<div class="files" role="group" aria-label=${text().files}>${tabs}</div>` : nothing;
  }

  #problem(problem: BotProblem) {
    const { source, strategy, message, round, unit, count = 1, seed } = problem;
    const { bots } = this.workshop.draft.now;
    const { playback } = this.session;
    const place = findSource(bots, source, strategy);
    const isOpen = place?.bot === this.open.bot && place.file === this.open.file;
    const line = place && link(isOpen ? text().line(place.line) : source!, () => this.goTo(place));
    const visit = () =>
      playback?.show({
        ...playback.moment,
        round,
        turn: undefined,
        selection: unit === undefined ? undefined : { kind: 'unit', id: unit },
      });
    // A job that a button began has no match on show to go to.
    const when =
      round &&
      (problem === this.workshop.problem
        ? `${seed ? `${text().seed} ${seed} · ` : ''}${text().round(round)}`
        : link(text().round(round), visit));
    const notes = html`<span class="muted when"
      >${when || nothing}${count > 1 ? ` · ${text().turns(count)}` : ''}</span
    >`;
    return strip('error', 'warning', html`<strong>${line}</strong> ${message()} ${notes}`);
  }

  #type(source: string): void {
    this.isTyping = true;
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => (this.isTyping = false), TYPING_PAUSE_MS);
    this.workshop.draft.type(this.open, source);
  }
}

/** An Escape that has closed the list of completions should not leave the editor as well. */
function keepEscape(event: KeyboardEvent): void {
  if (event.key === 'Escape' && event.defaultPrevented) event.stopPropagation();
}
