import * as fs from 'node:fs';
import { ArenaError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { checkSignature, SIGNATURE_BYTES } from '../replay/container/header.ts';
import { SAVES } from '../scenario/saves.ts';

/** The outputs that only replace a file of their own kind. */
export type GuardedKind = 'replay' | 'scenario';

/** Puts a checksum above a scenario that arena is about to write, so that a later run can tell if it was edited. */
export function withChecksum(scenarioText: string): string {
  // Loaded only here, as every recording loads this file and few need a checksum.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const checksum = createHash('sha256').update(scenarioText).digest('hex').slice(0, 8);
  return `# Written by arena, which may replace this file until you edit it (${checksum}).\n${scenarioText}`;
}

/** True if writing this kind of output to `file` would destroy none of the user's own work. */
export function isReplaceable(file: string, kind: GuardedKind): boolean {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return true;
  if (kind === 'replay') return startsAsReplay(file);
  return stats.size <= LIMITS.jsonBytes && isUnedited(fs.readFileSync(file, 'utf8'));
}

export function requireReplaceable(file: string, kind: GuardedKind): void {
  if (isReplaceable(file, kind)) return;
  const reason = kind === 'replay' ? 'it is not a replay' : 'it was edited, or arena did not write it';
  throw new ArenaError('exists', `${file} is left as it is: ${reason}.`, { file });
}

function isUnedited(text: string): boolean {
  return text === withChecksum(text.slice(text.indexOf('\n') + 1)) || SAVES.some((save) => save.text === text);
}

/** A damaged replay counts, and so does one of a newer format. */
function startsAsReplay(file: string): boolean {
  const start = new Uint8Array(SIGNATURE_BYTES);
  const descriptor = fs.openSync(file, 'r');
  try {
    checkSignature(start.subarray(0, fs.readSync(descriptor, start)));
    return true;
  } catch (error) {
    if (error instanceof ArenaError) return error.code !== 'not-a-replay';
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}
