import { formatCount } from '../core/text.ts';
import { checkAlone, checkComparison, refuseTypo, resolveName } from './check.ts';
import { Condition } from './condition.ts';
import { namesOf, type Comparator, type Expression, type Name, type Operand } from './expression.ts';
import { conditionError, type Mistake } from './mistakes.ts';
import { tokenize, type Token } from './tokens.ts';

export type { Condition };

const MAX_LENGTH = 4096;
const MAX_DEPTH = 64;
const COMPARATORS: readonly Comparator[] = ['==', '!=', '<', '<=', '>', '>='];

/** Throws an `ArenaError` whose `place.column` points at the mistake. */
export function parseCondition(text: string, groupedBy?: Name): Condition {
  if (text.length > MAX_LENGTH) {
    throw conditionError(MAX_LENGTH + 1, ['too-long', { limit: formatCount(MAX_LENGTH) }]);
  }
  const expression = new Parser(tokenize(text)).parse();
  for (const name of namesOf(expression)) refuseTypo(name);
  return new Condition(text, expression, groupedBy);
}

/** From loosest to tightest: `or`, `and`, `not`, then a comparison or a bracket. */
class Parser {
  private readonly tokens: readonly Token[];
  private index = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  parse(): Expression {
    const expression = this.disjunction(0);
    if (this.next.kind !== 'end') throw this.expected('expected-end');
    return expression;
  }

  private get next(): Token {
    return this.tokens[this.index];
  }

  private take(symbol: string): boolean {
    const isNext = this.next.kind === 'symbol' && this.next.text === symbol;
    if (isNext) this.index++;
    return isNext;
  }

  private expected(mistake: Mistake, mistakeAtEnd = mistake): Error {
    const { kind, text, column } = this.next;
    return conditionError(column, kind === 'end' ? [mistakeAtEnd] : [mistake, { found: text }]);
  }

  private disjunction(depth: number): Expression {
    return this.series('or', () => this.series('and', () => this.negation(depth)));
  }

  private series(kind: 'and' | 'or', operand: () => Expression): Expression {
    const operands = [operand()];
    while (this.take(kind)) operands.push(operand());
    return operands.length === 1 ? operands[0] : { kind, operands };
  }

  private negation(depth: number): Expression {
    if (depth > MAX_DEPTH) throw conditionError(this.next.column, ['too-deep', { limit: MAX_DEPTH }]);
    if (this.take('not')) return { kind: 'not', operand: this.negation(depth + 1) };
    if (!this.take('(')) return this.comparison();
    const inner = this.disjunction(depth + 1);
    if (!this.take(')')) throw this.expected('expected-bracket', 'ends-before-bracket');
    return inner;
  }

  private comparison(): Expression {
    const left = this.operand();
    const comparator = this.comparator();
    if (comparator === undefined) return checkAlone(left);
    const comparison = checkComparison({ kind: 'compare', comparator, left, right: this.operand() });
    const { column } = this.next;
    if (this.comparator()) throw conditionError(column, ['chained']);
    return comparison;
  }

  private comparator(): Comparator | undefined {
    return COMPARATORS.find((comparator) => this.take(comparator));
  }

  private operand(): Operand {
    const { kind, text, column } = this.next;
    if (kind === 'symbol' || kind === 'end') throw this.expected('expected-value', 'ends-before-value');
    this.index++;
    if (kind !== 'word') return { kind: 'literal', value: kind === 'number' ? Number(text) : text, column };
    if (/^(true|false)$/i.test(text)) return { kind: 'literal', value: text.toLowerCase() === 'true', column };
    return resolveName(text, column);
  }
}
