import { messageOf } from '../../../packages/core/errors.ts';
import type { MatchEvent } from '../../../packages/core/events.ts';
import { unitState, type UnitState } from '../../../packages/core/figures.ts';
import { createFrame } from '../../../packages/core/frame.ts';
import type { Transition } from '../../../packages/core/round.ts';
import { NO_UNIT, slotOf } from '../../../packages/core/units.ts';
import type { ReplayReader, RoundRange } from '../../../packages/replay/replay.ts';
import { clamp } from '../../ui/clamp.ts';
import { Signal } from '../../ui/signal.ts';
import { unitsIn } from './event-facts.ts';
import { isOnBoard, lifeFinder, rewindReach } from './life.ts';
import { contains, viewFrom } from './scale.ts';
import { scan } from './scan.ts';
import { unitRound } from './unit-round.ts';

/** The most rounds of one life that are held at a time. */
export const STORY_ROUNDS = 2000;
const REPORT_EVERY_MS = 200;

/** A round that the unit spent on the board, or a part of one. */
export interface Chapter {
  readonly round: number;
  readonly state: UnitState;
  /** Whether it was off the board at the round's end. */
  readonly left: boolean;
}

/** One unit's life, read in the background. Of a long life it holds the stretch around the round last asked for. */
export class Story extends Signal {
  /** `reading`, or why there is nothing more to wait for. */
  status: 'reading' | 'read' | 'unknown-unit' | 'failed' = 'reading';
  problem = '';
  born: number | undefined;
  /** The round in which it left the board for good. */
  ended: number | undefined;
  chapters: Chapter[] = [];
  events: MatchEvent[] = [];
  /** The units that its events name, as last seen. */
  readonly cast = new Map<number, UnitState>();
  /** The rounds that are held, or being read. */
  held: RoundRange | undefined;
  private reading = new AbortController();

  constructor(
    readonly replay: ReplayReader,
    readonly unit: number,
    near: number,
    /** Awaited between rounds, to let more pressing work go first. */
    private readonly giveWay = () => Promise.resolve(),
  ) {
    super();
    void this.read(near);
  }

  /** The whole life, as far as it is known. */
  get life(): RoundRange | undefined {
    return this.born === undefined ? undefined : { from: this.born, to: this.ended ?? this.replay.lastRound };
  }

  /** Moves the held stretch when `round` has left it. */
  attend(round: number): void {
    const { life, held } = this;
    if (life && held && !contains(held, clamp(round, life.from, life.to))) void this.read(round);
  }

  /** The last chapter up to `round`; before its birth, the first. */
  chapterAt(round: number): Chapter | undefined {
    return this.chapters.findLast((chapter) => chapter.round <= round) ?? this.chapters[0];
  }

  /** How the unit stood when it was last on the board. Nothing until the reading has come that far. */
  lastSeen(round: number): UnitState | undefined {
    const isAhead = this.status === 'reading' && (this.chapters.at(-1)?.round ?? -1) < round;
    return isAhead ? undefined : this.chapterAt(round)?.state;
  }

  cancel(): void {
    this.reading.abort();
  }

  private async read(near: number): Promise<void> {
    this.cancel();
    const { signal } = (this.reading = new AbortController());
    this.status = 'reading';
    try {
      if (this.born === undefined) await this.findLife(near, signal);
      if (this.life) await this.readChapters(viewFrom(near - STORY_ROUNDS / 2, STORY_ROUNDS, this.life), signal);
      this.status = this.chapters.length > 0 ? 'read' : 'unknown-unit';
    } catch (error) {
      if (signal.aborted) return;
      this.status = 'failed';
      this.problem = messageOf(error);
    }
    this.notify();
  }

  /** A life that fits in one stretch shows its end as it is read, which spares the seeks. */
  private async findLife(near: number, signal: AbortSignal): Promise<void> {
    const { lastRound } = this.replay;
    const finder = lifeFinder(this.replay, this.unit, signal);
    const born = await finder.birth(near);
    if (born > lastRound) return;
    const end = lastRound - born > STORY_ROUNDS ? await finder.end(born) : Infinity;
    this.born = born;
    if (end <= lastRound) this.ended = end;
  }

  private async readChapters(rounds: RoundRange, signal: AbortSignal): Promise<void> {
    const { stage } = this.replay;
    const scratch = createFrame(stage);
    [this.held, this.chapters, this.events] = [rounds, [], []];
    this.cast.clear();
    let reportedAt = performance.now();
    for await (const transition of scan(this.replay, rounds, signal)) {
      await this.giveWay();
      signal.throwIfAborted();
      const round = transition.round.number;
      const { events, state } = unitRound(stage, transition, this.unit, scratch);
      if (state) this.chapters.push({ round, state, left: !isOnBoard(transition.after, this.unit) });
      this.events.push(...events);
      for (const id of events.flatMap(unitsIn)) this.meet(transition, id);

      const last = this.chapters.at(-1);
      const isAway = last !== undefined && (last.left || last.round < round);
      if (isAway && (round >= last.round + rewindReach(stage) || round === (this.ended ?? this.replay.lastRound))) {
        this.ended = last.round;
        return;
      }
      if (performance.now() - reportedAt < REPORT_EVERY_MS) continue;
      this.notify();
      reportedAt = performance.now();
    }
  }

  private meet({ before, after }: Transition, id: number): void {
    for (const frame of [before, after]) {
      const slot = slotOf(frame.units, id);
      if (slot !== NO_UNIT) this.cast.set(id, unitState(this.replay.stage, frame, slot));
    }
  }
}
