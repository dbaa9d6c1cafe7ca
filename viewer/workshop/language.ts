// What CodeMirror needs for a bot beyond the viewer's own set-up: TypeScript, undo, completion and help.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  snippet,
} from '@codemirror/autocomplete';
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript, typescriptLanguage } from '@codemirror/lang-javascript';
import { HighlightStyle, syntaxHighlighting, syntaxTree } from '@codemirror/language';
import { EditorState, Prec, type Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { preferences } from '../ui/preferences.ts';
import { ACTIONS, membersAfter, type Member } from './help.ts';

const MEMBER = /([\w$]+)[?!]?\.(\w*)$/;

function signatureOf({ args }: Member): string {
  return args ? `(${args.join(', ')})` : '';
}

function completionOf(member: Member, rank: number): Completion {
  const { name, args } = member;
  return {
    label: name,
    detail: signatureOf(member),
    info: member[preferences.language],
    boost: -rank / 100,
    // The caret lands between the brackets if the call needs an argument.
    apply: args && snippet(args.some((arg) => !arg.endsWith('?')) ? `${name}(\${})` : `${name}()`),
  };
}

function complete(context: CompletionContext): CompletionResult | null {
  if (syntaxTree(context.state).resolveInner(context.pos, -1).name.includes('Comment')) return null;
  const before = context.matchBefore(/.*/)?.text ?? '';
  const [, action] = /\btype:\s*['"](\w*)$/.exec(before) ?? [];
  const [, owner = '', typed = action] = MEMBER.exec(before) ?? [];
  const members = action === undefined ? membersAfter(owner) : ACTIONS;
  if (members.length === 0) return null;
  return { from: context.pos - typed.length, options: members.map(completionOf), validFor: /^\w*$/ };
}

const HELP_ON_HOVER = hoverTooltip(({ state }, offset) => {
  const word = state.wordAt(offset);
  const [, owner = '', name] = MEMBER.exec(word ? state.sliceDoc(state.doc.lineAt(offset).from, word.to) : '') ?? [];
  const member = membersAfter(owner).find((each) => each.name === name);
  if (!word || !member) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'help' });
  const heading = Object.assign(document.createElement('code'), {
    textContent: `${owner}.${name}${signatureOf(member)}`,
  });
  dom.append(heading, member[preferences.language]);
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
});

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, class: 'field' },
  { tag: [tags.function(tags.propertyName), tags.function(tags.variableName)], class: 'call' },
]);

const THEME = EditorView.theme({
  '.cm-line .field': { color: 'inherit' },
  '.cm-line .call': { color: 'light-dark(#0b639c, #74c3f5)' },
  '.cm-tooltip': { borderRadius: 'var(--radius)', boxShadow: 'var(--shadow)', color: 'var(--text)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { maxHeight: '13.5em', padding: '3px', fontFamily: 'var(--font-mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 7px', borderRadius: '4px' },
  '.cm-tooltip.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-soft)', color: 'inherit' },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '700', textDecoration: 'none' },
  '.cm-completionDetail': { marginLeft: '0', color: 'var(--text-muted)', fontStyle: 'normal' },
  '.cm-tooltip.cm-completionInfo, .help': { maxWidth: '260px', padding: '6px 10px', font: '12px / 1.4 var(--font)' },
  '.help code': { display: 'block', marginBottom: '2px', fontFamily: 'var(--font-mono)', fontWeight: '700' },
});

export const TYPESCRIPT: Extension = [
  javascript({ typescript: true }),
  typescriptLanguage.data.of({ autocomplete: complete }),
  autocompletion({ icons: false }),
  closeBrackets(),
  history(),
  HELP_ON_HOVER,
  // Escape leaves the editor, so Tab is free to indent.
  Prec.high(
    keymap.of([...closeBracketsKeymap, ...historyKeymap, { key: 'Tab', run: acceptCompletion }, indentWithTab]),
  ),
  syntaxHighlighting(COLORS),
  Prec.high(THEME),
];

/** For a source that the browser cannot run. */
export const READ_ONLY: Extension = EditorState.readOnly.of(true);
