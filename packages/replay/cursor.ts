import decoderBinary from '#coder-binary/decoder';
import { ArenaError } from '../core/errors.ts';
import { copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { ChunkReader, type ChunkBuffers } from './chunk-reader.ts';
import { lostRounds, type ChunkStore } from './chunk-store.ts';
import { Coder } from './codec/coder.ts';
import { workOf } from './codec/rounds.ts';
import type { ChunkEntry } from './container/footer.ts';
import { damaged, describeRounds, isDamage } from './damage.ts';
import { MIB } from './limits.ts';
import type { Cursor, RoundRange } from './replay.ts';

/** About as many turns as can be applied during one screen refresh. */
const WORK_BETWEEN_YIELDS = 200_000;
const WORK_OF_ANY_ROUND = 50;
/** Bounds on the decoded chunks that are kept for seeks that come back to them. */
const MAX_KEPT_CHUNKS = 16;
const MAX_KEPT_BYTES = 40 * MIB;

/** Lets the event loop handle input. A timer would do, but browsers slow those down to milliseconds or seconds. */
function yieldToEventLoop(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });
}

export function checkRound({ from, to }: RoundRange, round: number): void {
  if (Number.isInteger(round) && round >= from && round <= to) return;
  throw new ArenaError('usage', `There is no round ${round}: the replay holds ${describeRounds({ from, to })}.`);
}

export class ReplayCursor implements Cursor {
  private readonly before: Frame;
  private readonly after: Frame;
  /** The chunks that a seek has jumped out of, by first round. The one that was left longest ago comes first. */
  private readonly kept = new Map<number, { readonly reader: ChunkReader; readonly sizeBytes: number }>();
  private spareBuffers: ChunkBuffers | undefined;
  private decoder: Coder | undefined;
  private reader: ChunkReader | undefined;
  private transition: Transition | undefined;
  private workSinceYield = 0;
  private lastSeek: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly stage: Stage,
    private readonly store: ChunkStore,
    private readonly range: RoundRange,
  ) {
    [this.before, this.after] = [createFrame(stage), createFrame(stage)];
  }

  /** Seeks that overlap run one after another, since they share the frames. */
  seek(round: number): Promise<Transition> {
    const move = () => this.moveTo(round);
    return (this.lastSeek = this.lastSeek.then(move, move));
  }

  private async moveTo(round: number): Promise<Transition> {
    checkRound(this.range, round);
    if (this.transition?.round.number === round) return this.transition;
    const place = this.store.locate(round);
    if (!('offsetBytes' in place)) throw lostRounds(place);
    try {
      const goesBack = round < (this.transition?.round.number ?? 0);
      if (
        this.reader?.chunk.from !== place.from ||
        !this.reader.reaches(round) ||
        (goesBack && !this.reader.keepsRounds)
      ) {
        this.reader = await this.enter(place, round);
      }
      return (this.transition = await this.playTo(this.reader, round));
    } catch (error) {
      this.reader = this.transition = undefined;
      throw isDamage(error) ? lostRounds(place, error) : error;
    }
  }

  private async enter(place: ChunkEntry, round: number): Promise<ChunkReader> {
    const { stage, after } = this;
    const chunk = await this.store.load(place);
    const hashBefore = this.transition?.round.number === chunk.from - 1 ? this.reader?.chunk.hash : undefined;
    // Reading straight through never comes back, so it keeps nothing.
    if (this.reader) this.leave(this.reader, hashBefore === undefined);
    this.reader = this.transition = undefined;
    let reader = this.kept.get(chunk.from)?.reader;
    this.kept.delete(chunk.from);
    if (!reader?.reaches(round)) {
      const buffers = reader?.buffers ?? this.takeBuffers();
      reader = new ChunkReader(stage, (this.decoder ??= new Coder(decoderBinary, stage)), chunk, buffers);
    }
    const { keyframe } = reader.buffers;
    // A chunk of another match has a valid checksum too, so its keyframe must match the frame before it.
    if (hashBefore && (keyframe.nextId !== after.nextId || hashFrame(stage, keyframe) !== hashBefore)) {
      throw damaged('a chunk does not start where the one before it ends');
    }
    return reader;
  }

  private leave(reader: ChunkReader, mayReturn: boolean): void {
    const { kept } = this;
    const place = this.store.locate(reader.chunk.from) as ChunkEntry;
    const sizeBytes = reader.sizeBytes + place.sizeBytes;
    reader.releaseDecoder();
    if (!mayReturn || !reader.keepsRounds || sizeBytes > MAX_KEPT_BYTES) {
      this.spareBuffers = reader.buffers;
      return;
    }
    kept.set(reader.chunk.from, { reader, sizeBytes });
    let keptBytes = Array.from(kept.values()).reduce((sum, entry) => sum + entry.sizeBytes, 0);
    for (const [from, oldest] of kept) {
      if (keptBytes <= MAX_KEPT_BYTES && kept.size <= MAX_KEPT_CHUNKS) break;
      kept.delete(from);
      keptBytes -= oldest.sizeBytes;
      this.spareBuffers = oldest.reader.buffers;
    }
  }

  private takeBuffers(): ChunkBuffers {
    const buffers = this.spareBuffers ?? { keyframe: createFrame(this.stage), turns: [] };
    this.spareBuffers = undefined;
    return buffers;
  }

  private async playTo(reader: ChunkReader, wanted: number): Promise<Transition> {
    const { before, after } = this;
    let next = (this.transition?.round.number ?? Infinity) + 1;
    if (next > wanted) {
      copyFrame(reader.buffers.keyframe, after);
      next = reader.chunk.from;
    }
    for (; ; next++) {
      if (this.workSinceYield >= WORK_BETWEEN_YIELDS) {
        this.workSinceYield = 0;
        await yieldToEventLoop();
      }
      if (next === wanted) copyFrame(after, before);
      const round = reader.play(after, next);
      this.workSinceYield += WORK_OF_ANY_ROUND + workOf(round);
      if (next === wanted) return { before, round: reader.whole(round), after };
    }
  }
}
