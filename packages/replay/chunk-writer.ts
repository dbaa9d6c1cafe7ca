import type { Frame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import type { Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { codeFrame } from './codec/frame.ts';
import { RoundCodec, workOf } from './codec/rounds.ts';
import { createStreams, type Streams } from './codec/streams.ts';
import { SymbolWriter } from './codec/symbols.ts';
import { packTraces } from './codec/traces.ts';
import { SYMBOL_CONTEXTS } from './codec/turn-symbols.ts';
import { TurnWriter } from './codec/turn-writer.ts';
import { MAX_CHUNK_WORK, type Chunk } from './container/chunk.ts';
import { MIB, pack, toBlock } from './container/plain.ts';

const FULL_ROUNDS = 128;
const FULL_BYTES = MIB;
const FULL_WORK = 250_000;
/** A large army's keyframe is dear, so its chunks run this long while the format's bound on work allows. */
const WORTHWHILE_ROUNDS = 24;

/** Builds one chunk: a keyframe, then rounds until a seek to the last of them would be slow. */
export class ChunkWriter {
  private readonly streams: Streams;
  private readonly symbols = new SymbolWriter(SYMBOL_CONTEXTS);
  private readonly codec: RoundCodec;
  private readonly traces: [round: number, packed: Uint8Array][] = [];
  private readonly keyframeBytes: number;
  private rounds = 0;
  private work = 0;
  private plainBytes = 0;

  /** `frame` stands before round `from`, and is taken through each round that is added. */
  constructor(
    private readonly stage: Stage,
    private readonly frame: Frame,
    private readonly from: number,
  ) {
    this.streams = createStreams(stage);
    codeFrame(this.streams, frame);
    this.keyframeBytes = this.streams.coder.sizeBytes;
    this.codec = new RoundCodec(this.streams, new TurnWriter(this.streams, this.symbols));
  }

  get isFull(): boolean {
    const bytes = this.streams.coder.sizeBytes - this.keyframeBytes + this.plainBytes;
    if (this.rounds >= FULL_ROUNDS || bytes >= FULL_BYTES || this.work >= MAX_CHUNK_WORK) return true;
    return this.work >= FULL_WORK && this.rounds >= WORTHWHILE_ROUNDS;
  }

  add(round: Round): void {
    const { values } = this.streams.extras;
    const extrasBefore = values.length;
    this.codec.write(this.frame, round);
    if (values.length > extrasBefore) this.plainBytes += pack(values.slice(extrasBefore)).length;
    if (round.traces.size > 0) {
      const packed = packTraces(round);
      this.traces.push([round.number, packed]);
      this.plainBytes += packed.length;
    }
    this.rounds++;
    this.work += workOf(round);
  }

  finish(): Chunk {
    const { coder, extras } = this.streams;
    return {
      from: this.from,
      to: this.from + this.rounds - 1,
      turns: this.codec.turnsTaken,
      hash: hashFrame(this.stage, this.frame),
      coded: coder.finish(),
      ...this.symbols.finish(),
      extras: extras.values.length > 0 ? toBlock(extras.values, 'round') : undefined,
      traces: this.traces.length > 0 ? toBlock(this.traces, 'round') : undefined,
    };
  }
}
