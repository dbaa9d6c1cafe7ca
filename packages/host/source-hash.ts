import { createHash } from 'node:crypto';

const HASH_DIGITS = 16;

/** Of the texts alone, so that moving or renaming a strategy's files changes nothing. */
export function hashOfSources(texts: readonly string[]): string {
  return createHash('sha256').update(JSON.stringify(texts)).digest('hex').slice(0, HASH_DIGITS);
}
