import { css, html, nothing } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { parseText } from '../../packages/scenario/parse-text.ts';
import { icon } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { Problem } from './model/reading.ts';
import { text } from './strings.ts';
import { WorkbenchElement } from './workbench-element.ts';
import { endOfChange, lineView, offsetOf } from './yaml-lines.ts';

/** The scenario's text: a plain text area, laid exactly over a coloured copy that carries the marks. */
@customElement('arena-yaml')
export class ArenaYaml extends WorkbenchElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
        --gutter: 42px;
      }
      .scroll {
        position: relative;
        overflow: hidden auto;
      }
      .scroll:focus-within {
        box-shadow: inset 2px 0 var(--accent);
      }
      .sheet {
        position: relative;
        min-height: 100%;
        padding: 10px 0 30px;
        counter-reset: line;
      }
      .line,
      textarea {
        font: 12px / 19px var(--font-mono);
        white-space: pre-wrap;
        overflow-wrap: break-word;
        tab-size: 2;
      }
      .line {
        position: relative;
        min-height: 19px;
        padding: 0 10px 0 var(--gutter);
      }
      .line::before {
        position: absolute;
        left: 0;
        width: calc(var(--gutter) - 10px);
        color: var(--text-muted);
        font-size: 11px;
        text-align: right;
        white-space: nowrap;
        content: counter(line);
        counter-increment: line;
      }
      textarea {
        position: absolute;
        inset: 0;
        width: 100%;
        height: 100%;
        padding: 10px 10px 0 var(--gutter);
        overflow: hidden;
        border: 0;
        border-radius: 0;
        background: none;
        color: transparent;
        caret-color: var(--text);
        resize: none;
      }
      textarea:focus-visible {
        outline: 0;
      }
      textarea::selection {
        background: color-mix(in srgb, var(--accent) 28%, transparent);
      }
      .key {
        color: var(--accent);
      }
      .number {
        color: var(--warning);
      }
      .quoted,
      .valid svg {
        color: var(--good);
      }
      .comment,
      .mark {
        color: var(--text-muted);
      }
      .selected {
        background: var(--accent-soft);
      }
      .error {
        background: var(--danger-soft);
        --tone: var(--danger);
      }
      .warning {
        background: var(--warning-soft);
        --tone: var(--warning);
      }
      mark {
        background: none;
        color: var(--tone);
        text-decoration: underline wavy;
        text-decoration-skip-ink: none;
      }
      .problems {
        max-height: 130px;
        overflow: auto;
        border-top: 1px solid var(--border);
      }
      .problems p {
        display: flex;
        gap: 8px;
        margin: 0;
        padding: 10px 12px;
        overflow-wrap: anywhere;
      }
      .problems svg {
        margin-top: 2px;
      }
      .problems :is(.error, .warning) :is(svg, button.link) {
        color: var(--tone);
        font-weight: 600;
      }
      @media (forced-colors: active) {
        .line {
          visibility: hidden;
        }
      }
    `,
  ];

  @query('textarea') private area!: HTMLTextAreaElement;
  @query('.scroll') private scroller!: HTMLElement;
  #located?: { key: readonly unknown[]; line?: number };
  #revealedLine?: number;

  showProblem(problem: Problem): void {
    const offset = offsetOf(this.area.value, problem);
    this.area.setSelectionRange(offset, offset);
    this.area.focus({ preventScroll: true });
    this.scrollIntoView({ block: 'nearest' });
    this.#reveal(problem.line ?? 1);
  }

  protected override render() {
    const { draft } = this.bench;
    const selected = this.#selectedLine();
    const lines = draft.now.text.split('\n').map((line, index) => {
      const problem = draft.problems.find((found) => found.line === index + 1);
      const tone = problem?.severity ?? (selected === index + 1 ? 'selected' : '');
      return html`<div class="line ${tone}">${guard([line, problem], () => lineView(line, problem))}</div>`;
    });
    return html`<div class="scroll">
        <div class="sheet">
          <div class="lines" aria-hidden="true">${lines}</div>
          <textarea
            aria-label=${text().yaml}
            aria-invalid=${draft.hasError}
            aria-describedby="problems"
            spellcheck="false"
            autocapitalize="off"
            autocomplete="off"
            @input=${() => draft.type(this.area.value)}
            @blur=${() => draft.settle()}
            @scroll=${() => this.#passOnScroll()}
          ></textarea>
        </div>
      </div>
      <div id="problems" class="problems" role="status">
        ${draft.problems.map((problem) => this.#problem(problem))}
        ${draft.problems.length === 0 ? html`<p class="valid muted">${icon('check')}${text().valid}</p>` : nothing}
      </div>`;
  }

  protected override updated(): void {
    const [shown, wanted] = [this.area.value, this.bench.draft.now.text];
    if (shown !== wanted) {
      const caret = endOfChange(shown, wanted);
      this.area.value = wanted;
      this.area.setSelectionRange(caret, caret);
      if (shown) this.#reveal(wanted.slice(0, Math.max(0, caret - 1)).split('\n').length);
    }
    const line = this.#selectedLine();
    if (line && line !== this.#revealedLine && !this.matches(':focus-within')) this.#reveal(line);
    this.#revealedLine = line;
  }

  #problem(problem: Problem) {
    const { severity, line, message } = problem;
    const place =
      line && html`<button class="link" @click=${() => this.showProblem(problem)}>${text().line(line)}</button>`;
    return html`<p class=${severity}>${icon('warning')}<span>${place} ${message}</span></p>`;
  }

  /** Finding it takes a parse, so it is kept until the text or the selection changes. */
  #selectedLine(): number | undefined {
    const { selection, draft } = this.bench;
    if (!selection || draft.hasError) return undefined;
    const { list, index } = selection.id;
    const key = [draft.preview, list, index];
    if (key.some((part, place) => part !== this.#located?.key[place])) {
      this.#located = { key, line: parseText(draft.checkedText).locate([list, index], false).line };
    }
    return this.#located!.line;
  }

  /** Scrolls this pane alone: on a phone the page must stay with the board. */
  #reveal(line: number): void {
    const { scroller } = this;
    const top = scroller.querySelector<HTMLElement>(`.line:nth-child(${line})`)?.offsetTop ?? 0;
    const isShown = top >= scroller.scrollTop && top + 40 <= scroller.scrollTop + scroller.clientHeight;
    if (!isShown) scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  /** Text that has just grown scrolls the area for a moment, which would part it from its copy. */
  #passOnScroll(): void {
    this.scroller.scrollTop += this.area.scrollTop;
    this.area.scrollTop = 0;
  }
}
