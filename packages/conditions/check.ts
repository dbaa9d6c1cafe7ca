import { nearestName } from '../core/suggest.ts';
import { foldName, isTeam, type Comparison, type Name, type Operand } from './expression.ts';
import { FIELDS } from './fields.ts';
import { conditionError, spellingHint } from './mistakes.ts';

export const FIELD_NAMES = Object.keys(FIELDS);
const SHORTEST_CHECKED_NAME = 4;

/**
 * Any unknown name may be a traced value, so it is accepted here. `refuseTypo` refuses those that are one letter from
 * a built-in name, and `Condition.checkNames` judges the rest after a search.
 */
export function resolveName(typed: string, column: number): Name {
  const traced = /^trace\.(.+)$/i.exec(typed)?.[1];
  if (traced !== undefined) return { kind: 'name', scope: 'trace', name: traced, column };
  const folded = foldName(typed);
  const name = FIELD_NAMES.find((known) => foldName(known) === folded);
  if (name !== undefined) return { kind: 'name', scope: 'built-in', name, column };
  if (typed.includes('.')) {
    const hint = spellingHint(typed.replace(/^unit\./i, ''), FIELD_NAMES);
    throw conditionError(column, ['unknown-name', { name: typed }], hint);
  }
  return { kind: 'name', scope: 'unknown', name: typed, column };
}

export function refuseTypo({ scope, name, column }: Name): void {
  if (scope !== 'unknown' || name.length < SHORTEST_CHECKED_NAME) return;
  const meant = FIELD_NAMES.find((known) => isTypoOf(foldName(name), foldName(known)));
  if (meant === undefined) return;
  throw conditionError(column, ['unknown-name', { name }], ['hint.meant', { name: meant }], ['hint.trace', { name }]);
}

/** Every turn has these. One alone is usually what a shell has left of `stuck > 3` without its quotes. */
const NEVER_ALONE = new Set(['type', 'round', 'stuck', 'selfHp', 'kills', 'crystals', 'lived', 'energy']);

export function checkAlone(operand: Operand): Operand {
  if (operand.kind === 'literal' && typeof operand.value !== 'boolean') {
    throw conditionError(operand.column, ['value-alone']);
  }
  if (operand.kind === 'name' && operand.scope === 'built-in' && NEVER_ALONE.has(operand.name)) {
    const example = operand.name === 'type' ? 'type == "death"' : `${operand.name} > 3`;
    throw conditionError(operand.column, ['name-alone', { name: operand.name, example }]);
  }
  return operand;
}

/** One letter added, dropped or changed, or two swapped. A plural is a name of its own. */
function isTypoOf(typed: string, known: string): boolean {
  if (typed === `${known}s`) return false;
  let same = 0;
  while (same < typed.length && typed[same] === known[same]) same++;
  const [a, b] = [typed.slice(same), known.slice(same)];
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || `${a[1]}${a[0]}${a.slice(2)}` === b;
}

/** Refuses a comparison that could never hold, and normalises the spelling of a value such as `"Out_Of_Range"`. */
export function checkComparison(comparison: Comparison): Comparison {
  const { left, right } = comparison;
  return { ...comparison, left: checkAgainst(right, left), right: checkAgainst(left, right) };
}

function checkAgainst(subject: Operand, operand: Operand): Operand {
  if (subject.kind !== 'name' || subject.scope !== 'built-in') return operand;
  const { holds, values } = FIELDS[subject.name];
  if (operand.kind === 'name') {
    const isMistyped = operand.scope === 'built-in' && holds === 'text' && FIELDS[operand.name].holds !== 'text';
    const isUnquoted = values ? operand.scope !== 'trace' : isMistyped && subject.name !== 'was';
    if (!isUnquoted || subject.column > operand.column) return operand;
    const meant = nearestName(operand.name, values ?? []) ?? operand.name;
    throw conditionError(operand.column, ['unquoted', { name: subject.name, value: meant }]);
  }
  const typed = String(operand.value);
  if (values) {
    const value = values.find((known) => foldName(known) === foldName(typed));
    if (value !== undefined) return { ...operand, value };
    const hint = spellingHint(typed, values) ?? ['hint.one-of', { values: values.join(', ') }];
    throw conditionError(operand.column, ['unknown-value', { name: subject.name, value: typed }], hint);
  }
  if (holds === 'text') return subject.name === 'was' ? operand : { ...operand, value: typed };
  if (typed.trim() !== '' && !Number.isNaN(Number(typed))) return { ...operand, value: Number(typed) };
  if (isTeam(subject) && typeof operand.value === 'string') return operand;
  const hint = subject.name === 'unit' ? (['hint.unit-name', { value: typed }] as const) : undefined;
  throw conditionError(operand.column, ['not-a-number', { name: subject.name, value: typed }], hint);
}
