import { createReadStream } from 'node:fs';
import { ArenaError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { fileError } from './file-error.ts';

const MIB = 1024 * 1024;

/** Reads no more than the largest scenario allowed, so the file may also be a pipe. */
export async function readScenarioText(file: string): Promise<string> {
  const pieces: Buffer[] = [];
  try {
    for await (const piece of createReadStream(file, { end: LIMITS.jsonBytes })) pieces.push(piece as Buffer);
  } catch (error) {
    throw fileError(error, 'read', file);
  }
  const bytes = Buffer.concat(pieces);
  if (bytes.length > LIMITS.jsonBytes) {
    const limits = `${LIMITS.yamlBytes / MIB} MiB of YAML or ${LIMITS.jsonBytes / MIB} MiB of JSON`;
    throw new ArenaError('limit', `${file} is too large: the limit for a scenario is ${limits}.`, { file });
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const fix = /\.(ya?ml|json)$/i.test(file) ? '' : ' If it is a replay, its name must end in .rpl.';
    throw new ArenaError('scenario', `${file} is not UTF-8 text. Save a scenario with that encoding.${fix}`, { file });
  }
}
