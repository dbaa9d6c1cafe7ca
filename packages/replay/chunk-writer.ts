import encoderBinary from '#coder-binary/encoder';
import type { Forfeit } from '../core/forfeit.ts';
import type { Frame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import type { Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { Coder } from './codec/coder.ts';
import { startStreams, type Streams } from './codec/extras.ts';
import { codeFrame } from './codec/frame.ts';
import { RoundCodec } from './codec/rounds.ts';
import { packPlans, packTraces } from './codec/traces.ts';
import type { Chunk } from './container/chunk.ts';
import { pack, toBlock } from './container/plain.ts';
import { FORMAT_LIMITS, MIB } from './limits.ts';

/**
 * A chunk is full once it meets any row of this table: it has the row's rounds, and also its work or its bytes. Short
 * chunks seek fast and lose little to damage, but each one costs a keyframe.
 */
const FULL = [
  { rounds: 128, work: 0, bytes: 0 },
  { rounds: 32, work: 6000, bytes: 8192 },
  { rounds: 16, work: 100_000, bytes: MIB },
  { rounds: 1, work: FORMAT_LIMITS.chunkWork, bytes: MIB },
];

export function createEncoder(stage: Stage): Coder {
  return new Coder(encoderBinary, stage);
}

/** Builds one chunk: a keyframe, then rounds until a seek to the last of them would be slow. */
export class ChunkWriter {
  private readonly streams: Streams;
  private readonly codec: RoundCodec;
  private readonly traces: [round: number, packed: Uint8Array][] = [];
  private readonly plans: [round: number, packed: Uint8Array][] = [];
  private readonly forfeits: Forfeit[] = [];
  private readonly keyframeBytes: number;
  private rounds = 0;
  private plainBytes = 0;

  /** `frame` stands before round `from`, and is taken through each round that is added. */
  constructor(
    private readonly stage: Stage,
    encoder: Coder,
    private readonly frame: Frame,
    private readonly from: number,
  ) {
    this.streams = startStreams(stage, encoder);
    codeFrame(this.streams, frame);
    this.keyframeBytes = this.streams.coder.wasm.rangeBytes();
    this.codec = new RoundCodec(this.streams);
  }

  get isFull(): boolean {
    const { work, timers } = this.codec;
    if (timers >= FORMAT_LIMITS.chunkTimers) return true;
    const bytes = this.streams.coder.wasm.rangeBytes() - this.keyframeBytes + this.plainBytes;
    return FULL.some((full) => this.rounds >= full.rounds && (work >= full.work || bytes >= full.bytes));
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
    if (round.plans) {
      const packed = packPlans(this.stage, round.plans);
      this.plans.push([round.number, packed]);
      this.plainBytes += packed.length;
    }
    if (round.forfeits) this.forfeits.push(...round.forfeits);
    this.rounds++;
  }

  finish(): Chunk {
    const { coder, extras } = this.streams;
    return {
      from: this.from,
      to: this.from + this.rounds - 1,
      turns: this.codec.turnsTaken,
      hash: hashFrame(this.stage, this.frame),
      ...coder.finishChunk(),
      extras: extras.values.length > 0 ? toBlock(extras.values, 'round') : undefined,
      traces: this.traces.length > 0 ? toBlock(this.traces, 'round') : undefined,
      plans: this.plans.length > 0 ? toBlock(this.plans, 'round') : undefined,
      forfeits: this.forfeits.length > 0 ? (this.forfeits as Chunk['forfeits']) : undefined,
    };
  }
}
