import type { MatchEvent } from '../core/events.ts';
import type { Stage } from '../core/stage.ts';
import { foldName, isTeam, leavesOf, namesOf } from './expression.ts';
import type { Comparator, Expression, Leaf, Name, Operand, Value } from './expression.ts';
import { FIELDS, type Reader, type Scene } from './fields.ts';

export type Test = (scene: Scene) => boolean;

const ORDERS: Record<Comparator, (a: Value, b: Value) => boolean> = {
  // NaN equals itself here, so that `ratio == NaN` finds it.
  '==': (a, b) => a === b || Object.is(a, b),
  '!=': (a, b) => a !== b && !Object.is(a, b),
  '<': (a, b) => typeof a === typeof b && a < b,
  '<=': (a, b) => typeof a === typeof b && a <= b,
  '>': (a, b) => typeof a === typeof b && a > b,
  '>=': (a, b) => typeof a === typeof b && a >= b,
};

/** A comparison with something that the event lacks is false, `!=` too. Text matches in any letter case. */
function compare(comparator: Comparator): (a?: Value, b?: Value) => boolean {
  const order = ORDERS[comparator];
  return (a, b) => {
    if (a === undefined || b === undefined) return false;
    if (typeof a === 'string' && typeof b === 'string') return order(a.toLowerCase(), b.toLowerCase());
    return order(unspelled(a), unspelled(b));
  };
}

/** JSON, and a replay without `trueValues`, have the non-finite numbers as text. */
function unspelled(value: Value): Value {
  return value === 'Infinity' || value === '-Infinity' || value === 'NaN' ? Number(value) : value;
}

/** Builds the test out of closures. No text is ever run as code. */
export function compile(expression: Expression, stage: Stage): Test {
  switch (expression.kind) {
    case 'and':
    case 'or': {
      const tests = expression.operands.map((operand) => compile(operand, stage));
      return expression.kind === 'and'
        ? (scene) => tests.every((test) => test(scene))
        : (scene) => tests.some((test) => test(scene));
    }
    case 'not': {
      const test = compile(expression.operand, stage);
      return (scene) => !test(scene);
    }
    case 'compare': {
      const { comparator, left, right } = expression;
      const [holds, readLeft, readRight] = [
        compare(comparator),
        sideOf(left, right, stage),
        sideOf(right, left, stage),
      ];
      return (scene) => holds(readLeft(scene), readRight(scene));
    }
    default: {
      const read = readerOf(expression);
      return (scene) => (read(scene) ?? false) !== false;
    }
  }
}

/** A team that is compared with text reads as its name. */
function sideOf(operand: Operand, other: Operand, stage: Stage): Reader {
  const read = readerOf(operand);
  if (!isTeam(operand) || other.kind !== 'literal' || typeof other.value !== 'string') return read;
  const names = new Map<Value | undefined, string>(stage.teams.map(({ team, name = '' }) => [team, name]));
  return (scene) => names.get(read(scene));
}

export function readerOf(operand: Operand): Reader {
  if (operand.kind === 'literal') return () => operand.value;
  const readTrace = traceReader(operand.name);
  if (operand.scope !== 'built-in') return readTrace;
  const { read } = FIELDS[operand.name];
  return (scene) => read(scene) ?? readTrace(scene);
}

function traceReader(name: string): Reader {
  const folded = foldName(name);
  return ({ event }) => {
    const values = 'trace' in event ? event.trace?.values : undefined;
    if (!values) return undefined;
    const key = Object.hasOwn(values, name) ? name : Object.keys(values).find((known) => foldName(known) === folded);
    return key === undefined ? undefined : values[key];
  };
}

/** Three-valued logic: undefined where the answer depends on a comparison or name that `judgeLeaf` cannot settle. */
function judge(expression: Expression, judgeLeaf: (leaf: Leaf) => boolean | undefined): boolean | undefined {
  switch (expression.kind) {
    case 'and':
    case 'or': {
      const decisive = expression.kind === 'or';
      const answers = expression.operands.map((operand) => judge(operand, judgeLeaf));
      if (answers.includes(decisive)) return decisive;
      return answers.includes(undefined) ? undefined : !decisive;
    }
    case 'not': {
      const answer = judge(expression.operand, judgeLeaf);
      return answer === undefined ? undefined : !answer;
    }
    default:
      return judgeLeaf(expression);
  }
}

/**
 * The test for a turn whose traced values may have been dropped. It gives undefined if the answer depends on one of
 * them. `mayBeTraced` says which names could be such values.
 */
export function compileForPartialTrace(expression: Expression, stage: Stage, mayBeTraced: (name: Name) => boolean) {
  const compiled = (leaf: Leaf) => {
    const names = namesOf(leaf).map((name) => ({ name, read: readerOf(name) }));
    const test = compile(leaf, stage);
    return (scene: Scene) =>
      names.some(({ name, read }) => mayBeTraced(name) && read(scene) === undefined) ? undefined : test(scene);
  };
  const tests = new Map(leavesOf(expression).map((leaf) => [leaf, compiled(leaf)]));
  return (scene: Scene) => judge(expression, (leaf) => tests.get(leaf)!(scene));
}

type Outline = Pick<MatchEvent, 'type'> & Partial<Pick<MatchEvent, 'round'>>;

/** The answer if an event's type and round alone settle it, and otherwise undefined. */
export function prejudge(expression: Expression, outline: Outline): boolean | undefined {
  return judge(expression, (leaf) => {
    if (leaf.kind !== 'compare') return undefined;
    const [left, right] = [knownValue(leaf.left, outline), knownValue(leaf.right, outline)];
    return left === undefined || right === undefined ? undefined : compare(leaf.comparator)(left, right);
  });
}

function knownValue(operand: Operand, outline: Outline): Value | undefined {
  if (operand.kind === 'literal') return operand.value;
  const { scope, name } = operand;
  return scope === 'built-in' && (name === 'type' || name === 'round') ? outline[name] : undefined;
}
