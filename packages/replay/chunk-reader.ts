import { applyRound } from '../core/apply-round.ts';
import { TEAM_COLUMNS, type Frame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import { createTurns, type Round, type Turns } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { checkTeams } from './codec/check-frame.ts';
import type { Coder } from './codec/coder.ts';
import { startStreams } from './codec/extras.ts';
import { codeFrame } from './codec/frame.ts';
import { RoundCodec, workOf } from './codec/rounds.ts';
import { unpackPlans, unpackTraces } from './codec/traces.ts';
import type { Chunk } from './container/chunk.ts';
import { fromBlock } from './container/plain.ts';
import { damaged } from './damage.ts';
import { FORMAT_LIMITS, MIB } from './limits.ts';
import { anything, binary, list, pair, roundNumber } from './validators.ts';

const roundIndex = list(pair(roundNumber, binary), FORMAT_LIMITS.chunkRounds);
/** Each rewind holds a frame, whose teams and spawners `workOf` does not count. */
const MAX_KEPT_REWIND_BYTES = 32 * MIB;

function byRound(stored: NonNullable<Chunk['traces']>, name: string): Map<number, Uint8Array> {
  return new Map(roundIndex(fromBlock(stored), name));
}

const BYTES_OF_A_TURN = 15;
const BYTES_OF_A_UNIT = 68;

/** The arrays that a reader fills. They pass from one chunk's reader to a later one's. */
export interface ChunkBuffers {
  readonly keyframe: Frame;
  readonly turns: Turns[];
}

function fixedBytesOf({ teams, spawners }: Frame): number {
  return TEAM_COLUMNS.length * teams.alive.byteLength + spawners.active.byteLength + spawners.made.byteLength;
}

/** Decodes a chunk's rounds as they are needed, and keeps them, so that going back needs no decoding. */
export class ChunkReader {
  /** Undefined once the decoder has gone on to another chunk. */
  private codec: RoundCodec | undefined;
  private readonly rounds: Round[] = [];
  private traces: Map<number, Uint8Array> | undefined;
  private plans: Map<number, Uint8Array> | undefined;
  private rewindBytes = 0;

  /** Fills the keyframe. */
  constructor(
    private readonly stage: Stage,
    decoder: Coder,
    readonly chunk: Chunk,
    readonly buffers: ChunkBuffers,
  ) {
    const { keyframe, turns: spareTurns } = buffers;
    const extras = chunk.extras ? list(anything)(fromBlock(chunk.extras), 'extras') : [];
    const streams = startStreams(stage, decoder, chunk, extras);
    codeFrame(streams, keyframe);
    this.codec = new RoundCodec(streams);
    spareTurns.length = Math.min(spareTurns.length, chunk.to - chunk.from + 1);
    // A spare buffer is as large as the largest round that it ever held, so together they can outgrow any one chunk.
    if (spareTurns.reduce((rows, { action }) => rows + action.length, 0) > 2 * FORMAT_LIMITS.chunkWork)
      spareTurns.length = 0;
  }

  /** Once this is false, only a new reader can give an earlier round. */
  get keepsRounds(): boolean {
    return this.rewindBytes <= MAX_KEPT_REWIND_BYTES;
  }

  /** Roughly the memory that it holds. */
  get sizeBytes(): number {
    const { keyframe, turns } = this.buffers;
    const spareRows = turns.reduce((rows, { action, count }) => rows + action.length - count, 0);
    const work = this.rounds.reduce((sum, round) => sum + workOf(round), spareRows);
    return (
      BYTES_OF_A_TURN * work + BYTES_OF_A_UNIT * keyframe.units.id.length + fixedBytesOf(keyframe) + this.rewindBytes
    );
  }

  /** Whether `play` can give every round up to this one. */
  reaches(round: number): boolean {
    return this.codec !== undefined || round < this.chunk.from + this.rounds.length;
  }

  /** Frees the decoder for another chunk. The rounds that were decoded so far can still be played. */
  releaseDecoder(): void {
    this.codec = this.traces = undefined;
  }

  /** Takes `frame` from before round `number` to after it. The round comes without what `whole` adds. */
  play(frame: Frame, number: number): Round {
    const index = number - this.chunk.from;
    if (index < this.rounds.length) {
      applyRound(this.stage, frame, this.rounds[index]);
      return this.rounds[index];
    }
    const codec = this.codec!;
    if (codec.work >= FORMAT_LIMITS.chunkWork) throw damaged('a chunk has too many turns');
    if (codec.timers >= FORMAT_LIMITS.chunkTimers) throw damaged('a chunk has too many buffs and cooldowns');
    const round = codec.read(frame, number, (this.buffers.turns[index] ??= createTurns(0)));
    if (number === this.chunk.to) this.checkEnd(codec, frame);
    if (round.rewind) this.rewindBytes += fixedBytesOf(round.rewind.frame);
    if (this.keepsRounds) this.rounds.push(round);
    return round;
  }

  /** The round with what the chunk stores apart from it: its traces, plans and forfeits. */
  whole(round: Round): Round {
    const { chunk } = this;
    const traces = chunk.traces && (this.traces ??= byRound(chunk.traces, 'traces')).get(round.number);
    const plans = chunk.plans && (this.plans ??= byRound(chunk.plans, 'plans')).get(round.number);
    const forfeits = chunk.forfeits?.filter((forfeit) => forfeit.round === round.number) ?? [];
    if (!traces && !plans && forfeits.length === 0) return round;
    return {
      ...round,
      ...(traces && { traces: unpackTraces(traces, round) }),
      ...(plans && { plans: unpackPlans(this.stage, plans) }),
      ...(forfeits.length > 0 && { forfeits }),
    };
  }

  private checkEnd(codec: RoundCodec, frame: Frame): void {
    checkTeams(frame);
    const agrees = codec.turnsTaken === this.chunk.turns && hashFrame(this.stage, frame) === this.chunk.hash;
    if (!agrees) throw damaged('a chunk does not lead to the state that it should');
  }
}
