import { createReadStream } from 'node:fs';
import { LIMITS } from '../core/limits.ts';
import { decodeScenario } from '../scenario/parse-text.ts';
import { fileError } from './file-error.ts';
import { ReadFiles } from './read-files.ts';

/** Reads no more than the largest scenario allowed, so the file may also be a pipe. */
export async function readScenarioText(file: string): Promise<string> {
  ReadFiles.current?.add(file);
  const pieces: Buffer[] = [];
  try {
    for await (const piece of createReadStream(file, { end: LIMITS.jsonBytes })) pieces.push(piece as Buffer);
  } catch (error) {
    throw fileError(error, 'read', file);
  }
  return decodeScenario(Buffer.concat(pieces), file);
}
