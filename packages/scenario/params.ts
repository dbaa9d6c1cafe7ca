import { Mistake, quote, suggest, type KeyPath } from './mistake.ts';
import { describeValue, refuseAmbiguous } from './read-value.ts';
import type { ParamRange, Params, ParamValue, StrategySignature } from './scenario.ts';
import { booleanOf, findName, numberOf, numericValueOf, sortedRecord } from './spelling.ts';

/** Gives each parameter its strategy's spelling and its default's type, within its range. */
export function checkParams(written: Params, strategy: StrategySignature, path: KeyPath): Params {
  const { params: defaults, ranges } = strategy;
  if (!defaults) return sortedRecord(Object.entries(written).map(([name, value]) => [name, guessType(value)]));
  const known = Object.keys(defaults);
  const checked = new Map<string, ParamValue>();
  for (const [typed, value] of Object.entries(written)) {
    const at = [...path, typed];
    const name = findName(typed, known);
    if (name === undefined) {
      const lack = known.length > 0 ? `has no parameter ${quote(typed)}` : 'takes no parameters';
      throw new Mistake(at, `The strategy ${quote(strategy.name)} ${lack}.${suggest(typed, known)}`, { inKey: true });
    }
    if (checked.has(name)) throw new Mistake(at, `${quote(name)} is given twice.`, { inKey: true });
    checked.set(name, checkParam(value, defaults[name], ranges?.[name] ?? {}, at));
  }
  return sortedRecord(checked);
}

function guessType(value: ParamValue): ParamValue {
  if (value === 'true' || value === 'false') return value === 'true';
  const number = numberOf(value);
  return Number.isFinite(number) ? number! : value;
}

function checkParam(value: ParamValue, usual: ParamValue, range: ParamRange, path: KeyPath): ParamValue {
  if (typeof usual === 'string') return String(value);
  const isSwitch = typeof usual === 'boolean';
  if (range.integer) refuseAmbiguous(value, path);
  const typed = isSwitch ? booleanOf(value) : numberIn(range, numericValueOf(value));
  if (typed !== undefined) return typed;
  throw new Mistake(
    path,
    `Expected ${isSwitch ? 'true or false' : describeRange(range)}, found ${describeValue(value)}.`,
  );
}

function numberIn({ min = -Infinity, max = Infinity, integer }: ParamRange, value = Number.NaN): number | undefined {
  const isNumber = integer ? Number.isInteger(value) : Number.isFinite(value);
  return isNumber && value >= min && value <= max ? value : undefined;
}

function describeRange({ min, max, integer }: ParamRange): string {
  const kind = integer ? 'a whole number' : 'a number';
  if (min === undefined) return max === undefined ? kind : `${kind} up to ${max}`;
  return max === undefined ? `${kind} of at least ${min}` : `${kind} from ${min} to ${max}`;
}
