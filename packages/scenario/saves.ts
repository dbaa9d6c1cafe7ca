import { ArenaError } from '../core/errors.ts';
import { quote } from './mistake.ts';
import { numberOf } from './spelling.ts';

export interface Save {
  readonly number: number;
  readonly name: string;
  /** The scenario file, comments included. */
  readonly text: string;
}

const FILES = import.meta.glob<string>('./saves/*.yaml', { query: '?raw', import: 'default', eager: true });

/** The built-in scenarios, by ascending number. Listing them parses no YAML. */
export const SAVES: readonly Save[] = Object.entries(FILES)
  .map(([file, text]) => ({ number: Number(/\d+/.exec(file)![0]), name: /^name: "?(.*?)"?$/m.exec(text)![1], text }))
  .toSorted((a, b) => a.number - b.number);

export function findSave(number: number | string): Save {
  const save = SAVES.find((known) => known.number === numberOf(number));
  if (save) return save;
  const known = `The saves are 1 to ${SAVES.at(-1)!.number}.`;
  throw new ArenaError('usage', `There is no save ${numberOf(number) ?? quote(String(number))}. ${known}`, undefined, {
    kind: 'unknown-save',
  });
}
