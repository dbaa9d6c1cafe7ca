import { createHash } from 'node:crypto';

const HASH_DIGITS = 16;

/** Hashes only the texts, so that moving or renaming a strategy's files changes nothing. */
export function hashOfSources(texts: readonly string[]): string {
  return createHash('sha256').update(JSON.stringify(texts)).digest('hex').slice(0, HASH_DIGITS);
}

/** Without a byte order mark or carriage returns, so that a checkout on another system has the same hash. */
export function sourceText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}
