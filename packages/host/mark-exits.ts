import { parse, type AnyNode } from 'acorn';
import { ancestor } from 'acorn-walk';
import { MARKS } from './strategy-module.ts';

/**
 * Makes each `throw`, and each `return` of a `decide` function, note its own offset in the code. An illegal action and
 * a thrown string have no stack, so this is the only way to learn their line. Lines keep their numbers.
 */
export function markExits(code: string): string {
  const insertions: [offset: number, text: (markedOffset: number) => string][] = [];
  ancestor(parse(code, { ecmaVersion: 'latest' }), {
    ReturnStatement({ start, argument }, _, ancestors) {
      if (!isInDecide(ancestors)) return;
      insertions.push([start + 'return'.length, (at) => ` ${MARKS}.returnedAt = ${at},${argument ? '' : ' void 0'}`]);
    },
    ThrowStatement({ start, end }) {
      insertions.push([start + 'throw'.length, (at) => ` ${MARKS}.threw(${at}, (`]);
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
