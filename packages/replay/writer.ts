import { teamFigures } from '../core/figures.ts';
import type { Forfeit } from '../core/forfeit.ts';
import { cloneFrame, copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import type { Ending, Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { ChunkWriter, createEncoder } from './chunk-writer.ts';
import type { Coder } from './codec/coder.ts';
import { packChunk } from './container/chunk.ts';
import { packFooter, type ChunkEntry } from './container/footer.ts';
import { packHeader } from './container/header.ts';
import { packStage } from './container/stage.ts';
import type { ByteSink, Header, MatchResult, RoundRange, Stop } from './replay.ts';
import { SummaryBuilder } from './summary.ts';

/** Writes a replay as its rounds come. Each chunk goes to the sink as it closes, so memory stays level. */
export class ReplayWriter {
  /** The world after the last round added. */
  readonly frame: Frame;
  private readonly chunks: ChunkEntry[] = [];
  private readonly forfeits: Forfeit[] = [];
  private readonly summary: SummaryBuilder;
  private readonly encoder: Coder;
  private chunk: ChunkWriter | undefined;
  private nextRound: number | undefined;
  private lastHash: string | undefined;
  private unitRounds = 0;
  private writtenBytes = 0;

  /** `startFrame` is the world before the first round, when that is not round 0. */
  constructor(
    private readonly sink: ByteSink,
    header: Header,
    private readonly stage: Stage,
    startFrame?: Frame,
  ) {
    this.frame = startFrame ? cloneFrame(stage, startFrame) : createFrame(stage);
    this.encoder = createEncoder(stage);
    this.summary = new SummaryBuilder(stage);
    for (const record of [packHeader(header), packStage(stage)]) this.write(record);
  }

  /** Keeps nothing of `round`, so the caller may use it again. */
  add(round: Round): void {
    if (round.number !== (this.nextRound ?? round.number)) throw new Error(`Round ${round.number} is out of turn.`);
    this.nextRound = round.number + 1;
    this.chunk ??= new ChunkWriter(this.stage, this.encoder, this.frame, round.number);
    this.summary.startRound(round, this.frame);
    this.chunk.add(round);
    this.summary.endRound(round, this.frame);
    if (round.forfeits) this.forfeits.push(...round.forfeits);
    if (this.chunk.isFull) this.closeChunk();
  }

  /** Leaves a gap: the next round added is a later one, which starts from `before`. */
  skipTo(before: Frame): void {
    this.closeChunk();
    copyFrame(before, this.frame);
    this.nextRound = undefined;
  }

  /**
   * `lost` names the rounds of the match that a repair could not save. A copy gives its source's `forfeits`, since it
   * may lack the rounds in which they happened.
   */
  close(
    { outcome, winner, fuel }: Ending,
    stop?: Stop,
    lost: readonly RoundRange[] = [],
    forfeits: readonly Forfeit[] = this.forfeits,
  ): MatchResult {
    this.closeChunk();
    const { stage, frame, chunks } = this;
    const result: MatchResult = {
      outcome,
      winner,
      rounds: chunks.at(-1)?.to ?? 0,
      unitRounds: this.unitRounds,
      hash: this.lastHash ?? hashFrame(stage, frame),
      teams: teamFigures(stage, frame),
      ...(stop && { stop }),
      ...(forfeits.length > 0 && { forfeits }),
      ...(fuel && { fuel }),
    };
    const footer = { offsetBytes: this.writtenBytes, chunks, lost, result, summary: this.summary.finish(frame) };
    for (const record of packFooter(footer)) this.write(record);
    return result;
  }

  private closeChunk(): void {
    if (!this.chunk) return;
    const chunk = this.chunk.finish();
    const record = packChunk(chunk);
    this.chunk = undefined;
    this.chunks.push({ from: chunk.from, to: chunk.to, offsetBytes: this.writtenBytes, sizeBytes: record.length });
    this.unitRounds += chunk.turns;
    this.lastHash = chunk.hash;
    this.write(record);
  }

  private write(record: Uint8Array): void {
    this.writtenBytes += record.length;
    this.sink(record);
  }
}
