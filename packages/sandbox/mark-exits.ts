import type { AnyNode, Program } from 'acorn';
import { ancestor } from 'acorn-walk';
import { MARKS } from './compiled.ts';

/**
 * Makes each `throw`, and each `return` of a `decide` function, note its own place. An illegal action and a thrown string
 * have no stack, so this is the only way to learn their line. Lines keep their numbers. `markOf` gives the code for a
 * place, from its offset in the marked code and, if the tree has locations, its line.
 */
export function markExits(
  code: string,
  tree: Program,
  markOf: (offset: number, line?: number) => string = String,
): string {
  const insertions: [offset: number, text: (markedOffset: number) => string][] = [];
  ancestor(tree, {
    ReturnStatement({ start, end, argument, loc }, _, ancestors) {
      if (!isInDecide(ancestors)) return;
      // Without a semicolon, the next line could be taken for the rest of the statement.
      const rest = argument ? '' : ` void 0${code[end - 1] === ';' ? '' : ';'}`;
      insertions.push([
        start + 'return'.length,
        (at) => ` ${MARKS}.returnedAt = ${markOf(at, loc?.start.line)},${rest}`,
      ]);
    },
    ThrowStatement({ start, end, loc }) {
      insertions.push([start + 'throw'.length, (at) => ` ${MARKS}.threw(${markOf(at, loc?.start.line)}, (`]);
      insertions.push([code[end - 1] === ';' ? end - 1 : end, () => '))']);
    },
  });
  let marked = '';
  let copied = 0;
  for (const [offset, text] of insertions.sort(([a], [b]) => a - b)) {
    marked += code.slice(copied, offset);
    marked += text(marked.length - 1);
    copied = offset;
  }
  return marked + code.slice(copied);
}

function isInDecide(ancestors: readonly AnyNode[]): boolean {
  const depth = ancestors.findLastIndex(({ type }) => type.includes('Function'));
  return [ancestors[depth], ancestors[depth - 1]].some((node) => {
    const name = 'key' in node ? node.key : 'id' in node ? node.id : undefined;
    // The bundler numbers names that several files declare.
    return name?.type === 'Identifier' && /^decide\d*$/.test(name.name);
  });
}
