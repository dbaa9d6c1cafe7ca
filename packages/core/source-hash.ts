import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const HASH_DIGITS = 16;

/** Hashes only the texts, so that moving or renaming a strategy's files changes nothing. */
export function hashOfSources(texts: readonly string[]): string {
  return bytesToHex(sha256(new TextEncoder().encode(JSON.stringify(texts)))).slice(0, HASH_DIGITS);
}

/** Without a byte order mark or carriage returns, so that a checkout on another system has the same hash. */
export function sourceText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}
