import { Composer, Lexer, Parser, type CST, type ErrorCode, type ParsedNode } from 'yaml';
import { MAX_DEPTH, positionAt, TextMistake } from './parsed-text.ts';
import { explainYamlError } from './yaml-errors.ts';
import { restoreRows } from './yaml-rows.ts';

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
    // The library catches what is thrown here in each enclosing collection, and reports it again.
    if (!first) {
      const slip = explainYamlError(text, { code, message, offset });
      first = new TextMistake(slip.problem, positionAt(text, slip.offset));
    }
    throw first;
  };
  const composer = new Composer({ schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false });
  Object.assign(composer, { onError });
  const [{ contents, errors }, second] = composer.compose(tokensOf(text), true, text.length);
  for (const { pos, code, message } of errors) onError(pos, code, message);
  if (contents) restoreRows(contents, text);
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
