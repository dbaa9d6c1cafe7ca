import { damaged } from '../damage.ts';
import { binary, fields, natural, optional, roundNumber, stateHash } from '../validators.ts';
import { block, MIB } from './plain.ts';
import { packRecord, type RecordFields } from './records.ts';

/** What readers accept. The writer closes a chunk sooner. */
export const MAX_CHUNK_ROUNDS = 1024;
/** Of all rounds but a chunk's last. See `workOf`. */
export const MAX_CHUNK_WORK = 2 * MIB;
/** Likewise. Each round ticks every buff and cooldown that it leaves. */
export const MAX_CHUNK_TICKS = 2 * MIB;

const chunkShape = fields({
  from: roundNumber,
  to: roundNumber,
  /** Turns taken. */
  turns: natural,
  /** Of the frame after round `to`. */
  hash: stateHash,
  /** The keyframe and the rounds, range-coded. */
  coded: binary,
  /** The bulk of the turns, and the odds that they are coded with. */
  odds: binary,
  symbols: binary,
  /** The values that `coded` calls for, in order. */
  extras: optional(block),
  traces: optional(block),
});

export type Chunk = ReturnType<typeof chunkShape>;

export function packChunk(chunk: Chunk): Uint8Array {
  return packRecord('chunk', chunkShape(chunk, 'chunk'));
}

export function unpackChunk(record: RecordFields): Chunk {
  const chunk = chunkShape(record, 'chunk');
  if (chunk.to < chunk.from || chunk.to - chunk.from >= MAX_CHUNK_ROUNDS) throw damaged('a chunk has too many rounds');
  return chunk;
}
