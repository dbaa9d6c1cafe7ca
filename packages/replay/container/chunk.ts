import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import { binary, fields, label, list, natural, oneOf, optional, roundNumber, stateHash } from '../validators.ts';
import { block } from './plain.ts';
import { packRecord, type RecordFields } from './records.ts';

export const validForfeits = list(
  fields({
    team: natural,
    strategy: label,
    round: roundNumber,
    cause: oneOf('hang', 'crash', 'memory', 'fuel'),
    message: label,
    unit: optional(natural),
  }),
  FORMAT_LIMITS.forfeits,
);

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
  plans: optional(block),
  /** They stand outside the blocks, so that a scan finds them in a file that has lost its footer. */
  forfeits: optional(validForfeits),
});

export type Chunk = ReturnType<typeof validChunk>;

export function packChunk(chunk: Chunk): Uint8Array {
  return packRecord('chunk', validChunk(chunk, 'chunk'));
}

export function unpackChunk(record: RecordFields): Chunk {
  const chunk = validChunk(record, 'chunk');
  if (chunk.to < chunk.from || chunk.to - chunk.from >= FORMAT_LIMITS.chunkRounds)
    throw damaged('a chunk has too many rounds');
  if (chunk.forfeits?.some(({ round }) => round < chunk.from || round > chunk.to))
    throw damaged('a chunk has a forfeit of another round');
  return chunk;
}
