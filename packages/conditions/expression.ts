export type Value = number | string | boolean;
export type Comparator = '==' | '!=' | '<' | '<=' | '>' | '>=';

export interface Name {
  readonly kind: 'name';
  /** A built-in name in its own spelling, or a trace value's as typed. */
  readonly name: string;
  /** `unknown` is a bare name that is not built in: a trace's value, or a typo. */
  readonly scope: 'built-in' | 'trace' | 'unknown';
  readonly column: number;
}

export interface Literal {
  readonly kind: 'literal';
  readonly value: Value;
  readonly column: number;
}

export type Operand = Name | Literal;

export interface Comparison {
  readonly kind: 'compare';
  readonly comparator: Comparator;
  readonly left: Operand;
  readonly right: Operand;
}

export type Leaf = Operand | Comparison;

export type Expression =
  | Leaf
  | { readonly kind: 'not'; readonly operand: Expression }
  | { readonly kind: 'and' | 'or'; readonly operands: readonly Expression[] };

/** Names match in any letter case, and `cacheHits` matches a trace's `cache hits`. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

export function isBuiltIn(operand: Operand, name: string): boolean {
  return operand.kind === 'name' && operand.scope === 'built-in' && operand.name === name;
}

/** These two can be compared with a team's name as well as its number. */
export function isTeam(operand: Operand): boolean {
  return isBuiltIn(operand, 'team') || isBuiltIn(operand, 'targetTeam');
}

/** The comparisons and lone operands of an expression, from left to right. */
export function leavesOf(expression: Expression): Leaf[] {
  if ('operands' in expression) return expression.operands.flatMap(leavesOf);
  return expression.kind === 'not' ? leavesOf(expression.operand) : [expression];
}

export function namesOf(expression: Expression): Name[] {
  return leavesOf(expression)
    .flatMap((leaf) => (leaf.kind === 'compare' ? [leaf.left, leaf.right] : [leaf]))
    .filter((operand) => operand.kind === 'name');
}
