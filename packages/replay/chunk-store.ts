import { ArenaError } from '../core/errors.ts';
import { unpackChunk, type Chunk } from './container/chunk.ts';
import type { ChunkEntry } from './container/footer.ts';
import { unpackRecord } from './container/records.ts';
import { damaged, describeRounds } from './damage.ts';
import { MIB } from './limits.ts';
import type { ByteSource, RoundRange } from './replay.ts';

const CACHE_BYTES = 8 * MIB;
const CACHE_CHUNKS = 64;

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'lost-rounds': RoundRange;
  }
}

export function lostRounds({ from, to }: RoundRange, cause?: ArenaError): ArenaError {
  const message = `Cannot read ${describeRounds({ from, to })}. ${cause?.message ?? 'That part of the replay is lost.'}`;
  return new ArenaError('damaged', message, undefined, { kind: 'lost-rounds', from, to });
}

/** A replay's chunks, still coded, with a cache of the most recently used. */
export class ChunkStore {
  private readonly cache = new Map<ChunkEntry, Chunk>();
  private cachedBytes = 0;

  constructor(
    private readonly source: ByteSource,
    /** By ascending round. There is at least one. */
    readonly entries: readonly ChunkEntry[],
  ) {}

  /** The chunk that holds `round`, or else the gap that it falls in. */
  locate(round: number): ChunkEntry | RoundRange {
    const { entries } = this;
    let low = 0;
    for (let high = entries.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (entries[middle].to < round) low = middle + 1;
      else high = middle;
    }
    const entry = entries[low];
    return entry.from <= round ? entry : { from: low > 0 ? entries[low - 1].to + 1 : round, to: entry.from - 1 };
  }

  async load(entry: ChunkEntry): Promise<Chunk> {
    const chunk = this.cache.get(entry) ?? (await this.read(entry));
    if (!this.cache.delete(entry)) this.cachedBytes += entry.sizeBytes;
    this.cache.set(entry, chunk);
    for (const oldest of this.cache.keys()) {
      if (this.cachedBytes <= CACHE_BYTES && this.cache.size <= CACHE_CHUNKS) break;
      this.cache.delete(oldest);
      this.cachedBytes -= oldest.sizeBytes;
    }
    return chunk;
  }

  private async read({ from, to, offsetBytes, sizeBytes }: ChunkEntry): Promise<Chunk> {
    const chunk = unpackChunk(unpackRecord(await this.source.read(offsetBytes, sizeBytes)));
    if (chunk.from !== from || chunk.to !== to) throw damaged('a chunk is not the one that its index names');
    return chunk;
  }
}
