import { Composer, Lexer, Parser, type CST, type ErrorCode, type ParsedNode } from 'yaml';
import { TextMistake } from './mistake.ts';
import { MAX_DEPTH, positionAt } from './parsed-text.ts';

type ErrorSource = number | readonly number[] | { readonly offset: number };

/**
 * The nodes of one YAML document, with every scalar as text. It drives the library's stages itself in order to stop
 * at the first error: `parseDocument` keeps them all, and a megabyte of them fills the memory.
 */
export function yamlTree(text: string): ParsedNode | null {
  let first: TextMistake | undefined;
  const onError = (source: ErrorSource, code: ErrorCode, message: string, isWarning?: boolean) => {
    if (isWarning) return;
    const offset = typeof source === 'number' ? source : 'offset' in source ? source.offset : source[0];
    // The library catches this in each enclosing collection and reports it again.
    first ??= new TextMistake(explain(code, message), positionAt(text, offset));
    throw first;
  };
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  Object.assign(composer, { onError });
  const [{ contents, errors }, second] = composer.compose(tokensOf(text), true, text.length);
  for (const { pos, code, message } of errors) onError(pos, code, message);
  if (!second?.contents || second.contents.range[0] === second.contents.range[1]) return contents;
  const problem = 'A file holds one scenario, but a second YAML document starts here.';
  throw new TextMistake(problem, positionAt(text, second.range[0]));
}

function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    if (parser.stack.length > MAX_DEPTH)
      throw new TextMistake('This is nested too deeply.', positionAt(text, parser.offset));
  }
  yield* parser.end();
}

function explain(code: ErrorCode, message: string): string {
  if (code === 'TAB_AS_INDENT') return 'YAML is indented with spaces, not tabs.';
  const problem = `Not valid YAML: ${message.slice(0, 200).replace(/\.$/, '')}.`;
  if (code === 'MULTILINE_IMPLICIT_KEY') return `${problem} Each key needs a colon and a space after it.`;
  return code === 'BLOCK_AS_IMPLICIT_KEY'
    ? `${problem} Check the indentation, and quote text that holds ": ".`
    : problem;
}
