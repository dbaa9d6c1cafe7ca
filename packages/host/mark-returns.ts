import { parse, type AnyNode } from 'acorn';
import { ancestor } from 'acorn-walk';
import { RETURN_MARK } from './strategy-module.ts';

/**
 * Makes each `return` of a `decide` function store its own offset in the code first. An illegal action throws
 * nothing, so this is the only way to learn which line chose it. Lines keep their numbers.
 */
export function markReturns(code: string): string {
  const returns: { start: number; hasValue: boolean }[] = [];
  ancestor(parse(code, { ecmaVersion: 'latest' }), {
    ReturnStatement({ start, argument }, _, ancestors) {
      if (isInDecide(ancestors)) returns.push({ start, hasValue: Boolean(argument) });
    },
  });
  let marked = '';
  let copied = 0;
  for (const { start, hasValue } of returns.sort((a, b) => a.start - b.start)) {
    marked += code.slice(copied, start);
    marked += `return ${RETURN_MARK} = ${marked.length},${hasValue ? '' : ' void 0'}`;
    copied = start + 'return'.length;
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
