import { yaml } from '@codemirror/lang-yaml';
import { StreamLanguage } from '@codemirror/language';
import { css, html, nothing } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { parseText } from '../../packages/scenario/parse-text.ts';
import { icon } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import './arena-code-editor.ts';
import type { ArenaCodeEditor } from './arena-code-editor.ts';
import type { Problem } from './model/snapshot.ts';
import { text } from './strings.ts';
import { WorkbenchElement } from './workbench-element.ts';

const YAML = yaml();

/** CodeMirror's own grammar for JSON knows no comments. */
const JSON_WITH_COMMENTS = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match('/*')) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return 'comment';
    }
    if (stream.match(/^(\/\/|#).*/)) return 'comment';
    if (stream.match(/^"(?:[^"\\]|\\.)*"/)) return stream.match(/^\s*:/, false) ? 'propertyName' : 'string';
    if (stream.match(/^[\w.+-]+/)) return 'number';
    stream.next();
    return 'punctuation';
  },
  languageData: { commentTokens: { line: '//' } },
});

/** The scenario's text, with its problems listed under it. */
@customElement('arena-scenario-text')
export class ArenaScenarioText extends WorkbenchElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
      }
      .problems {
        max-height: 130px;
        overflow: auto;
        border-top: 1px solid var(--border);
      }
      p {
        display: flex;
        gap: 8px;
        margin: 0;
        padding: 10px 12px;
        overflow-wrap: anywhere;
      }
      svg {
        margin-top: 2px;
      }
      .valid svg {
        color: var(--good);
      }
      .error {
        background: var(--danger-soft);
        --tone: var(--danger);
      }
      .warning {
        background: var(--warning-soft);
        --tone: var(--warning);
      }
      :is(.error, .warning) :is(svg, button.link) {
        color: var(--tone);
        font-weight: 600;
      }
    `,
  ];

  @query('arena-code-editor') private code!: ArenaCodeEditor;

  showProblem(problem: Problem): void {
    this.scrollIntoView({ block: 'nearest' });
    this.code.goTo(problem);
  }

  protected override render() {
    const { draft, selection } = this.bench;
    const { list, index } = selection?.id ?? {};
    return html`<arena-code-editor
        .text=${draft.now.text}
        .language=${draft.format === 'json' ? JSON_WITH_COMMENTS : YAML}
        .label=${text().source}
        .problems=${draft.problems}
        .markedLine=${guard([draft.checkedText, list, index], () => this.#selectedLine())}
        @text-input=${({ detail }: CustomEvent<string>) => draft.type(detail)}
        @history-step=${({ detail }: CustomEvent<number>) => (detail < 0 ? draft.undo() : draft.redo())}
        @focusout=${() => draft.settle()}
      ></arena-code-editor>
      <div id="problems" class="problems" role="status">
        ${draft.problems.map((problem) => this.#problem(problem))}
        ${draft.problems.length === 0 ? html`<p class="valid muted">${icon('check')}${text().valid}</p>` : nothing}
      </div>`;
  }

  #problem(problem: Problem) {
    const { severity, line, message } = problem;
    const place =
      line && html`<button class="link" @click=${() => this.showProblem(problem)}>${text().line(line)}</button>`;
    return html`<p class=${severity}>${icon('warning')}<span>${place} ${message}</span></p>`;
  }

  #selectedLine(): number | undefined {
    const { selection, draft } = this.bench;
    if (!selection || draft.hasError) return undefined;
    return parseText(draft.checkedText).locate([selection.id.list, selection.id.index], false).line;
  }
}
