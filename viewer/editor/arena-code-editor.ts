import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation, Compartment, StateEffect, StateField, type ChangeSpec, type Extension } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type DecorationSet,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { css, LitElement, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';

/** Both count from 1. */
export interface TextPlace {
  readonly line?: number;
  readonly column?: number;
}

export interface CodeProblem extends TextPlace {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

/** Marks a change that came in through `text`, and so is no news to the owner. */
const FROM_OWNER = Annotation.define<boolean>();

const SET_TINTS = StateEffect.define<DecorationSet>();
/** The backgrounds of single lines. They move with their lines while the user types. */
const TINTS = StateField.define({
  create: () => Decoration.none,
  update: (tints, { effects, changes }) => effects.find((effect) => effect.is(SET_TINTS))?.value ?? tints.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const COLORS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.keyword], color: 'var(--accent)' },
  { tag: [tags.number, tags.bool, tags.null, tags.labelName], color: 'var(--warning)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--text-muted)', fontStyle: 'italic' },
  { tag: [tags.punctuation, tags.meta], color: 'var(--text-muted)' },
]);

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '&.cm-focused': { outline: 'none' },
  '&.cm-focused .cm-gutters': { boxShadow: 'inset 2px 0 var(--accent)' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '19px' },
  '.cm-content': { padding: '10px 0 30px', caretColor: 'var(--text)' },
  // The rest of a wrapped line hangs under its start.
  '.cm-line': { padding: '0 10px 0 calc(4px + 6ch)', textIndent: '-6ch' },
  '.cm-gutters': { border: 'none', background: 'none', color: 'var(--text-muted)', fontSize: '11px' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '36px', padding: '0 6px' },
  '.cm-line.marked': { background: 'var(--accent-soft)' },
  '.cm-line.warning': { background: 'var(--warning-soft)' },
  '.cm-line.error': { background: 'var(--danger-soft)' },
  '.cm-lintRange': { background: 'none', textDecorationSkipInk: 'none' },
  '.cm-lintRange-warning': { textDecoration: 'underline wavy var(--warning)' },
  '.cm-lintRange-error': { textDecoration: 'underline wavy var(--danger)' },
  '.cm-tooltip': { maxWidth: '320px', border: '1px solid var(--border-strong)', background: 'var(--surface-raised)' },
  '&.cm-focused .cm-matchingBracket': { background: 'var(--hover)', outline: '1px solid var(--border-strong)' },
});

const BASICS = [
  lineNumbers(),
  highlightSpecialChars(),
  bracketMatching(),
  indentOnInput(),
  syntaxHighlighting(COLORS),
  EditorView.lineWrapping,
  // Ctrl+Enter is left to the page, to run the code.
  keymap.of(defaultKeymap.filter(({ key }) => key !== 'Mod-Enter')),
  THEME,
  TINTS,
];

/**
 * CodeMirror in the viewer's colours, for any language. It sends `text-input` when the user changes the text. Its owner
 * keeps the text and its history, and gets `history-step` (-1 or 1) for the Undo and Redo of the browser's menu.
 *
 * In a shadow root CodeMirror adopts its styles and writes no `<style>`, so the content policy can stay strict.
 */
@customElement('arena-code-editor')
export class ArenaCodeEditor extends LitElement {
  static override styles = css`
    :host {
      display: block;
      min-height: 0;
    }
    ::selection {
      background: color-mix(in srgb, var(--accent) 28%, transparent);
    }
  `;

  @property({ attribute: false }) text = '';
  @property({ attribute: false }) language: Extension = [];
  @property() label = '';
  @property({ attribute: false }) problems: readonly CodeProblem[] = [];
  /** A line to tint and scroll to, from 1. */
  @property({ attribute: false }) markedLine?: number;

  view!: EditorView;
  readonly #settings = new Compartment();

  /** Puts the caret there. */
  goTo(place: TextPlace): void {
    this.view.dispatch({ selection: { anchor: this.#offsetOf(place) }, scrollIntoView: true });
    this.view.focus();
  }

  protected override firstUpdated(): void {
    const root = this.renderRoot as ShadowRoot;
    const listeners = [
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
      EditorView.domEventHandlers({ beforeinput: (event) => this.#onBeforeInput(event) }),
    ];
    const extensions = [BASICS, listeners, this.#settings.of([])];
    this.view = new EditorView({ doc: this.text, extensions, parent: root, root });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.view?.destroy();
  }

  protected override updated(changed: PropertyValues<this>): void {
    const { view } = this;
    if (changed.has('text')) this.#showText();
    if (changed.has('language') || changed.has('label') || changed.has('problems')) {
      const isInvalid = this.problems.some(({ severity }) => severity === 'error');
      const attributes = { 'aria-label': this.label, 'aria-invalid': `${isInvalid}`, tabindex: '0' };
      view.dispatch({
        effects: this.#settings.reconfigure([this.language, EditorView.contentAttributes.of(attributes)]),
      });
    }
    if (changed.has('problems')) view.dispatch(setDiagnostics(view.state, this.#diagnostics()));
    if (changed.has('problems') || changed.has('markedLine')) this.#tintLines();
    if (changed.has('markedLine') && this.markedLine && !view.hasFocus) {
      this.#reveal(this.#offsetOf({ line: this.markedLine }));
    }
  }

  #showText(): void {
    const shown = this.view.state.doc.toString();
    if (shown === this.text) return;
    const changes = differenceOf(shown, this.text);
    const anchor = changes.from + changes.insert.length;
    this.view.dispatch({ changes, selection: { anchor }, annotations: FROM_OWNER.of(true) });
    this.#reveal(changes.from + Number(changes.insert.startsWith('\n')));
  }

  #diagnostics(): Diagnostic[] {
    return this.problems.flatMap(({ severity, message, ...place }) => {
      if (place.line === undefined) return [];
      const offset = this.#offsetOf(place);
      const line = this.view.state.doc.lineAt(offset);
      const start = Math.max(0, Math.min(offset - line.from, line.text.trimEnd().length - 1));
      if (place.column === undefined)
        return { from: line.from + line.text.search(/\S|$/), to: line.to, severity, message };
      // A bracket is underlined to the end of its line, and anything else to the end of its word.
      const [word] = /^(?:[[{].*|.?[^\s,:;(\]}]*)/.exec(line.text.slice(start))!;
      return { from: line.from + start, to: line.from + start + word.length, severity, message };
    });
  }

  #tintLines(): void {
    const lines = [...this.problems, { line: this.markedLine, severity: 'marked' }];
    const tints = lines.flatMap(({ line, severity }) =>
      line ? Decoration.line({ class: severity }).range(this.#offsetOf({ line })) : [],
    );
    this.view.dispatch({ effects: SET_TINTS.of(Decoration.set(tints, true)) });
  }

  #offsetOf({ line = 1, column = 1 }: TextPlace): number {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return Math.min(from + column - 1, to);
  }

  /** Scrolls this pane alone. CodeMirror's own scrolling would move the page too, which on a phone hides the board. */
  #reveal(offset: number): void {
    const { scrollDOM } = this.view;
    const { top, bottom } = this.view.lineBlockAt(offset);
    const isShown = top >= scrollDOM.scrollTop && bottom + 20 <= scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!isShown) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  #onUpdate({ docChanged, transactions, state }: ViewUpdate): void {
    if (!docChanged) return;
    if (transactions.some((transaction) => transaction.annotation(FROM_OWNER))) return;
    this.dispatchEvent(new CustomEvent('text-input', { detail: state.doc.toString() }));
  }

  /** Returns true to take the input over from the browser. */
  #onBeforeInput({ inputType, data }: InputEvent): boolean {
    const { view } = this;
    if (inputType === 'insertText' && data && !view.state.selection.main.empty) {
      // Chrome would carry the selection's colour over in a style attribute, which the content policy refuses.
      view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
      return true;
    }
    const step = { historyUndo: -1, historyRedo: 1 }[inputType];
    if (step) this.dispatchEvent(new CustomEvent('history-step', { detail: step }));
    return step !== undefined;
  }
}

/** One change that covers all in which two texts differ. */
function differenceOf(before: string, after: string) {
  let [from, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (from < shorter && before[from] === after[from]) from++;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) } satisfies ChangeSpec;
}
