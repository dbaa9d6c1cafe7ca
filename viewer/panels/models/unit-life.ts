import type { MatchEvent } from '../../../packages/core/events.ts';
import type { UnitState } from '../../../packages/core/figures.ts';
import { createFrame } from '../../../packages/core/frame.ts';
import type { Transition } from '../../../packages/core/round.ts';
import { hasSplit, unitsIn } from '../../../packages/reading/event-facts.ts';
import { isOnBoard, LifeFinder, rewindReach, type Exit } from '../../../packages/reading/life.ts';
import { stateIn, unitRound } from '../../../packages/reading/unit-round.ts';
import type { ReplayReader, RoundRange } from '../../../packages/replay/replay.ts';
import type { Playback } from '../../playback/playback.ts';
import { clamp } from '../../ui/clamp.ts';
import { Signal } from '../../ui/signal.ts';
import { contains, viewFrom } from './scale.ts';
import { pacer, scan } from './background.ts';

/** The most rounds of one life that are held at a time. */
export const HELD_ROUNDS = 2000;
const REPORT_EVERY_MS = 200;

/** The unit's state in one round, all or part of which it spent on the board. */
export interface UnitSnapshot {
  readonly round: number;
  readonly state: UnitState;
  /** Whether it was off the board at the round's end. */
  readonly left: boolean;
}

/** One unit's life, read in the background. Of a long life it holds the stretch around the round last asked for. */
export class UnitLife extends Signal {
  /** `reading`, or why there is nothing more to wait for. */
  status: 'reading' | 'read' | 'unknown-unit' | 'failed' = 'reading';
  error: unknown;
  born: number | undefined;
  /** How it left the board for good. */
  exit: Exit | undefined;
  snapshots: UnitSnapshot[] = [];
  events: MatchEvent[] = [];
  /** The units that its events name, as last seen. */
  readonly named = new Map<number, UnitState>();
  /** Its actions that failed because their target had split. */
  readonly failedBySplit = new WeakSet<MatchEvent>();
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
  get span(): RoundRange | undefined {
    return this.born === undefined ? undefined : { from: this.born, to: this.exit?.round ?? this.replay.lastRound };
  }

  /** Moves the held stretch when `round` has left it. */
  holdRound(round: number): void {
    const { span, held } = this;
    if (span && held && !contains(held, clamp(round, span.from, span.to))) void this.read(round);
  }

  /** The last snapshot up to `round`; before its birth, the first. */
  snapshotAt(round: number): UnitSnapshot | undefined {
    return this.snapshots.findLast((snapshot) => snapshot.round <= round) ?? this.snapshots[0];
  }

  /** How the unit stood when it was last on the board. Nothing until the reading has come that far. */
  lastSeen(round: number): UnitState | undefined {
    const isAhead = this.status === 'reading' && (this.snapshots.at(-1)?.round ?? -1) < round;
    return isAhead ? undefined : this.snapshotAt(round)?.state;
  }

  cancel(): void {
    this.reading.abort();
  }

  private async read(near: number): Promise<void> {
    this.cancel();
    const { signal } = (this.reading = new AbortController());
    this.status = 'reading';
    try {
      const finder = new LifeFinder(this.replay, this.unit, pacer(signal));
      if (this.born === undefined) await this.findLife(finder, near);
      const rounds = this.span && viewFrom(near - HELD_ROUNDS / 2, HELD_ROUNDS, this.span);
      const leftIn = rounds && (await this.readSnapshots(rounds, signal));
      if (leftIn !== undefined) this.exit ??= await finder.exit(leftIn);
      this.status = this.snapshots.length > 0 ? 'read' : 'unknown-unit';
    } catch (error) {
      if (signal.aborted) return;
      this.status = 'failed';
      this.error = error;
    }
    this.notify();
  }

  /** The end of a long life is searched for at once. A short one is read through, which costs fewer seeks. */
  private async findLife(finder: LifeFinder, near: number): Promise<void> {
    const born = await finder.birth(near);
    if (born !== undefined && this.replay.lastRound - born > HELD_ROUNDS) this.exit = await finder.exit(born);
    this.born = born;
  }

  /** Returns the unit's last round, if it leaves the board for good in these rounds. */
  private async readSnapshots(rounds: RoundRange, signal: AbortSignal): Promise<number | undefined> {
    const { stage } = this.replay;
    const scratch = createFrame(stage);
    [this.held, this.snapshots, this.events] = [rounds, [], []];
    this.named.clear();
    let reportedAt = performance.now();
    for await (const transition of scan(this.replay, rounds, signal)) {
      await this.giveWay();
      signal.throwIfAborted();
      const round = transition.round.number;
      const { events, state } = unitRound(stage, transition, this.unit, scratch);
      if (state) this.snapshots.push({ round, state, left: !isOnBoard(transition.after, this.unit) });
      this.events.push(...events);
      for (const id of events.flatMap(unitsIn)) this.remember(transition, id);
      for (const event of events) {
        if (event.type === 'fail' && hasSplit(transition.round, event.target ?? -1)) this.failedBySplit.add(event);
      }

      const last = this.snapshots.at(-1);
      const isAway = last !== undefined && (last.left || last.round < round);
      if (isAway && (round >= last.round + rewindReach(stage) || round === this.span?.to)) return last.round;
      if (performance.now() - reportedAt < REPORT_EVERY_MS) continue;
      this.notify();
      reportedAt = performance.now();
    }
    return undefined;
  }

  private remember({ before, after }: Transition, id: number): void {
    const state = stateIn(this.replay.stage, after, id) ?? stateIn(this.replay.stage, before, id);
    if (state) this.named.set(id, state);
  }
}

const lives = new WeakMap<Playback, UnitLife | undefined>();

const RETRY_MS = 10;

async function seeksDone(playback: Playback): Promise<void> {
  while (playback.seeking) await new Promise((resume) => setTimeout(resume, RETRY_MS));
}

/** The selected unit's life, which all panels share. Asking for it starts the reading. */
export function selectedLife(playback: Playback): UnitLife | undefined {
  const { replay, selectedUnit, round } = playback;
  let life = lives.get(playback);
  if (life?.replay !== replay || life.unit !== selectedUnit) {
    life?.cancel();
    life =
      selectedUnit === undefined ? undefined : new UnitLife(replay, selectedUnit, round, () => seeksDone(playback));
    lives.set(playback, life);
  }
  life?.holdRound(round);
  return life;
}
