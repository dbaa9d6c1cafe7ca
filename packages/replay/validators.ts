import { damaged } from './damage.ts';
import { FORMAT_LIMITS } from './limits.ts';

/**
 * Checks a decoded value and returns a copy with only its known fields, in a fixed order. The writer passes its
 * values through the same validators, so it cannot write what a reader refuses. `name` is for the message.
 * These stand in for zod, which would take a third of the viewer's first load.
 */
export type Validator<T> = (value: unknown, name: string) => T;

type Fields = Record<string, Validator<unknown>>;
type ValuesOf<F extends Fields> = { [Key in keyof F]: ReturnType<F[Key]> };

export const MAX_INT32 = 2 ** 31 - 1;
const LONE_SURROGATE = /\p{Cs}/gu;

function satisfying<T>(expected: string, holds: (value: unknown) => boolean): Validator<T> {
  return (value, name) => {
    if (!holds(value)) throw damaged(`its "${name}" is not ${expected}`);
    return value as T;
  };
}

export function real(min: number, max: number): Validator<number> {
  return satisfying(`a number from ${min} to ${max}`, (n) => typeof n === 'number' && n >= min && n <= max);
}

export function whole(min: number, max: number): Validator<number> {
  const holds = (n: unknown) => typeof n === 'number' && Number.isInteger(n) && n >= min && n <= max;
  return satisfying(`a whole number from ${min} to ${max}`, holds);
}

export function oneOf<const T>(...options: readonly T[]): Validator<T> {
  return satisfying(`one of ${options.join(', ')}`, (value) => options.includes(value as T));
}

export function matching(pattern: RegExp, expected: string): Validator<string> {
  return satisfying(expected, (value) => typeof value === 'string' && pattern.test(value));
}

/** Half a surrogate pair, as cutting a text can leave, has no UTF-8 and becomes U+FFFD. */
export function text(maxLength: number): Validator<string> {
  const holds = (value: unknown) => typeof value === 'string' && value.length <= maxLength;
  const check = satisfying<string>(`a text of at most ${maxLength} characters`, holds);
  return (value, name) => check(value, name).replace(LONE_SURROGATE, '\ufffd');
}

export function optional<T>(validate: Validator<T>): Validator<T | undefined> {
  return (value, name) => (value === undefined ? undefined : validate(value, name));
}

export function nullable<T>(validate: Validator<T>): Validator<T | null> {
  return (value, name) => (value === null ? null : validate(value, name));
}

export function list<T>(item: Validator<T>, maxLength = Infinity, minLength = 0): Validator<T[]> {
  const holds = (value: unknown) => Array.isArray(value) && value.length >= minLength && value.length <= maxLength;
  const check = satisfying<unknown[]>('a list of a fitting length', holds);
  return (value, name) => check(value, name).map((each) => item(each, name));
}

export function pair<A, B>(first: Validator<A>, second: Validator<B>): Validator<[A, B]> {
  const check = satisfying<unknown[]>('a pair', (value) => Array.isArray(value) && value.length === 2);
  return (value, name) => {
    const [a, b] = check(value, name);
    return [first(a, name), second(b, name)];
  };
}

export const anything: Validator<unknown> = (value) => value;
export const binary = satisfying<Uint8Array>('binary', (value) => value instanceof Uint8Array);
export const anyMap = satisfying<Record<string, unknown>>(
  'a map',
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value),
);

export function fields<F extends Fields>(validators: F): Validator<ValuesOf<F>> {
  const entries = Object.entries(validators);
  return (value, name) => {
    const map = anyMap(value, name);
    const known: Record<string, unknown> = {};
    for (const [key, validate] of entries) {
      const field = validate(map[key], key);
      if (field !== undefined) known[key] = field;
    }
    return known as ValuesOf<F>;
  };
}

/** A map whose field `tag` says which other fields it has. */
export function variants<Tag extends string, V extends Record<string, Fields>>(tag: Tag, byTag: V) {
  const validTag = oneOf(...Object.keys(byTag));
  const validators = new Map(Object.entries(byTag).map(([key, rest]) => [key, fields({ [tag]: validTag, ...rest })]));
  const validate: Validator<unknown> = (value, name) =>
    validators.get(validTag(anyMap(value, name)[tag], tag))!(value, name);
  return validate as Validator<{ [Key in keyof V]: Record<Tag, Key> & ValuesOf<V[Key]> }[keyof V]>;
}

export const natural = whole(0, MAX_INT32);
export const distance = real(0, Infinity);
export const roundNumber = whole(0, FORMAT_LIMITS.rounds);
export const roundRange = fields({ from: roundNumber, to: roundNumber });
export const stateHash = matching(/^[0-9a-f]{16}$/, 'a hash');
/** A name, an icon, a seed or a message. The texts that arena writes are far shorter than this limit. */
export const MAX_TEXT_LENGTH = 4096;
export const label = text(MAX_TEXT_LENGTH);

export function indexInto(items: { readonly length: number }): Validator<number> {
  return whole(0, items.length - 1);
}

export function cellOn({ width, height }: { width: number; height: number }): Validator<[number, number]> {
  return pair(whole(0, width - 1), whole(0, height - 1));
}
