import { applyRound } from '../core/apply-round.ts';
import { copyRound } from '../core/copy-round.ts';
import { ArenaError } from '../core/errors.ts';
import { cloneFrame, copyFrame, createFrame, type Frame } from '../core/frame.ts';
import type { Ending, Transition, Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { HostRunner } from '../host/runner.ts';
import { openReplay } from '../replay/open.ts';
import type { Cursor, Header, MatchResult } from '../replay/replay.ts';
import { bytesSource } from '../replay/sources.ts';
import { ReplayWriter } from '../replay/writer.ts';
import type { RunningMatch, Step } from '../tools/match-runner.ts';
import { headerOf } from '../tools/record.ts';
import { describeStop } from '../words/endings.ts';
import { Voice } from '../words/voice.ts';
import type { MatchSource } from './match-source.ts';

const STOPPED: Ending = { outcome: 'stopped', winner: null };

/** Starts a match, and plays only its round 0. */
export async function startLiveMatch(
  runner: Pick<HostRunner, 'play' | 'stamps'>,
  input: MatchInput,
): Promise<MatchSource> {
  const leaving = new AbortController();
  const playing = await runner.play(input, { signal: leaving.signal });
  const source = new LiveMatch(headerOf(input, playing.stage, runner.stamps), playing, leaving);
  await source.playOn();
  const stop = source.result?.stop;
  if (stop)
    throw new ArenaError(stop.cause === 'hang' ? 'hang' : 'strategy', describeStop(new Voice(source.stage), stop));
  return source;
}

/**
 * Records a match in memory as it is watched. The rounds of the chunk that is still open are kept whole, and earlier
 * ones are read back from the recording, so memory grows only as the file would.
 */
class LiveMatch implements MatchSource {
  readonly stage: Stage;
  readonly firstRound = 0;
  readonly warnings = new Set<string>();
  lastRound = -1;
  result: MatchResult | undefined;

  readonly #steps: AsyncIterator<Step> | Iterator<Step>;
  readonly #leaving: AbortController;
  readonly #pieces: Uint8Array[] = [];
  readonly #writer: ReplayWriter;
  #recorded: { readonly cursor: Cursor; readonly lastRound: number } | undefined;
  #hasClosedChunk = false;

  /** The latest rounds, and the world before the first of them. */
  #recent: Round[] = [];
  readonly #keyframe: Frame;
  /** The world around `#recent[#place]`. */
  readonly #before: Frame;
  readonly #after: Frame;
  #place = Infinity;

  constructor(
    readonly header: Header,
    { stage, steps }: RunningMatch,
    leaving: AbortController,
  ) {
    this.stage = stage;
    this.#steps = Symbol.asyncIterator in steps ? steps[Symbol.asyncIterator]() : steps[Symbol.iterator]();
    this.#leaving = leaving;
    this.#writer = new ReplayWriter((piece) => this.#pieces.push(piece), header, stage);
    [this.#keyframe, this.#before, this.#after] = [createFrame(stage), createFrame(stage), createFrame(stage)];
  }

  async playOn(): Promise<void> {
    const { round, ending, stop } = (await this.#steps.next()).value as Step;
    if (round) this.#add(round);
    if (!ending && !stop) return;
    this.result = this.#writer.close(ending ?? STOPPED, stop);
    await this.#steps.return?.();
  }

  async seek(round: number): Promise<Transition> {
    const wanted = round - this.#recent[0].number;
    if (wanted < 0) return this.#seekRecorded(round);
    if (wanted < this.#place) {
      copyFrame(this.#keyframe, this.#after);
      this.#place = -1;
    }
    while (this.#place < wanted) {
      if (++this.#place === wanted) copyFrame(this.#after, this.#before);
      applyRound(this.stage, this.#after, this.#recent[this.#place]);
    }
    return { before: this.#before, round: this.#recent[wanted], after: this.#after };
  }

  async bytes(): Promise<Uint8Array> {
    if (this.result) return Buffer.concat(this.#pieces);
    // Closing the recording would end the match, so its rounds go into another.
    const pieces: Uint8Array[] = [];
    const copy = new ReplayWriter((piece) => pieces.push(piece), this.header, this.stage);
    for (let round = 0; round <= this.lastRound; round++) copy.add((await this.seek(round)).round);
    copy.close(STOPPED, { cause: 'interrupted', round: this.lastRound + 1 });
    return Buffer.concat(pieces);
  }

  close(): void {
    this.#leaving.abort();
    void this.#steps.return?.();
  }

  #add(round: Round): void {
    if (this.#hasClosedChunk) {
      copyFrame(this.#writer.frame, this.#keyframe);
      this.#recent = [];
      this.#place = Infinity;
    }
    const piecesBefore = this.#pieces.length;
    this.#writer.add(round);
    this.#hasClosedChunk = this.#pieces.length > piecesBefore;
    const { frame } = this.#writer;
    this.#recent.push(copyRound(round, round.rewind ? cloneFrame(this.stage, frame) : frame));
    this.lastRound = round.number;
  }

  async #seekRecorded(round: number): Promise<Transition> {
    if (!this.#recorded || round > this.#recorded.lastRound) {
      const replay = await openReplay(bytesSource(Buffer.concat(this.#pieces)));
      this.#recorded = { cursor: replay.cursor(), lastRound: replay.lastRound };
    }
    return this.#recorded.cursor.seek(round);
  }
}
