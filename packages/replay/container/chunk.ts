import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import { binary, fields, natural, optional, roundNumber, stateHash } from '../validators.ts';
import { block } from './plain.ts';
import { packRecord, type RecordFields } from './records.ts';

const validChunk = fields({
  from: roundNumber,
  to: roundNumber,
  /** Turns taken. */
  turns: natural,
  /** The hash of the frame after round `to`. */
  hash: stateHash,
  /** The keyframe and the rounds, range-coded. */
  coded: binary,
  /** The bulk of the turns, and the odds that they are coded with. */
  odds: binary,
  symbols: binary,
  /** The values that `coded` refers to but does not hold, in the order of their use. */
  extras: optional(block),
  traces: optional(block),
});

export type Chunk = ReturnType<typeof validChunk>;

export function packChunk(chunk: Chunk): Uint8Array {
  return packRecord('chunk', validChunk(chunk, 'chunk'));
}

export function unpackChunk(record: RecordFields): Chunk {
  const chunk = validChunk(record, 'chunk');
  if (chunk.to < chunk.from || chunk.to - chunk.from >= FORMAT_LIMITS.chunkRounds)
    throw damaged('a chunk has too many rounds');
  return chunk;
}
