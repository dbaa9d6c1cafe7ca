import type { MatchEvent } from '../../packages/core/events.ts';
import type { Frame } from '../../packages/core/frame.ts';
import type { Cell } from '../../packages/core/grid.ts';
import type { Moment, Selection } from '../../packages/core/moment.ts';
import type { Stage } from '../../packages/core/stage.ts';
import type { ReplayReader, RoundRange } from '../../packages/replay/replay.ts';
import { clamp } from '../ui/clamp.ts';
import { Signal } from '../ui/signal.ts';
import type { BotOverlay } from './bot-overlay.ts';
import { Metronome } from './metronome.ts';
import type { RoundView } from './round-view.ts';
import type { Direction } from '../../packages/reading/intact-rounds.ts';
import { Track, type ReplayFile } from './track.ts';

/** A turn's place in its round, from 0; the round's last turn; or whichever turn a unit took. */
export type TurnChoice = number | 'last' | { readonly unit: number };

/** A change to a unit that a what-if has yet to play. */
export interface PlannedChange {
  readonly unit: number;
  readonly to?: Cell;
  readonly removed?: boolean;
}

/** One replay at the round on show. There are two when comparing. */
export interface Side {
  readonly track: Track;
  readonly transition: RoundView;
}

/** In rounds a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60, 250, 1000] as const;

const SKIMMING_SPEED = 30;

interface Request {
  readonly tracks: readonly Track[];
  readonly round: number;
  readonly turn?: TurnChoice;
}

/** The one owner of what the viewer shows. Read its fields freely; change them only through its methods. */
export class Playback extends Signal {
  sides: readonly Side[] = [];
  /** Which of `sides` the panels describe. */
  inspected = 0;
  /** The round on show. */
  round = 0;
  /** The turn that has just run, as an index into `transition.turnSlots`. Undefined at the round's end. */
  turn: number | undefined;
  playing = false;
  direction: Direction = 1;
  speed: number = 4;
  loop: RoundRange | undefined;
  /** A unit stays selected while it is dead or not yet born. */
  selection: Selection | undefined;
  /** Whether the board keeps the selected unit in view. */
  follow = false;
  planned: readonly PlannedChange[] = [];
  /** Set while the workshop is open. */
  overlay: BotOverlay | undefined;
  /** Why the last seek failed, if it did. */
  failure: unknown;

  #request: Request = { tracks: [], round: 0 };
  #serving: Promise<void> | undefined;
  readonly #metronome = new Metronome(this, (rounds) => this.#advance(rounds));

  /** Resolves once there is a round to show, so that `transition` is never missing. */
  static async open(files: readonly ReplayFile[], moment: Moment): Promise<Playback> {
    const playback = new Playback();
    playback.#request = { tracks: files.map((file) => new Track(file)), round: 0 };
    await playback.show(moment);
    if (playback.failure) throw playback.failure;
    return playback;
  }

  get moment(): Moment {
    const { round, turn, selection, inspected } = this;
    return { round, turn: turn === undefined ? undefined : turn + 1, selection, side: inspected ? 'b' : undefined };
  }

  get files(): ReplayFile[] {
    return this.#request.tracks.map(({ file }) => file);
  }

  get file(): ReplayFile {
    return this.sides[this.inspected].track.file;
  }

  /** Replaced when a file grows or is recorded again, and when the other side is inspected. */
  get replay(): ReplayReader {
    return this.file.replay;
  }

  get stage(): Stage {
    return this.replay.stage;
  }

  /** When comparing, a shorter replay stays at its last round, so this can be behind `round`. */
  get transition(): RoundView {
    return this.sides[this.inspected].transition;
  }

  get events(): readonly MatchEvent[] {
    return this.transition.events;
  }

  /** The world on show. Within a round it still holds the round's dead, at 0 hp. */
  get frame(): Frame {
    return this.turn === undefined ? this.transition.after : this.transition.afterTurns(this.turn + 1);
  }

  get firstRound(): number {
    return Math.min(...this.files.map(({ replay }) => replay.firstRound));
  }

  get lastRound(): number {
    return Math.max(...this.files.map(({ replay }) => replay.lastRound));
  }

  /** Where the newest seek is heading. A scrubber draws its thumb here. */
  get wantedRound(): number {
    return this.#serving ? clamp(this.#request.round, this.firstRound, this.lastRound) : this.round;
  }

  get seeking(): boolean {
    return this.#serving !== undefined;
  }

  /** The rounds a second that the round on show is given. A rewind is shown for longer, except at high speeds. */
  get pace(): number {
    return this.speed < SKIMMING_SPEED && this.transition.round.rewind ? Math.min(this.speed, 1) : this.speed;
  }

  get selectedUnit(): number | undefined {
    return this.selection?.kind === 'unit' ? this.selection.id : undefined;
  }

  /** Pauses at a moment. Without a round, it stays in the one that it is in. */
  show({ round = this.round, turn, selection, side }: Moment): Promise<void> {
    const { tracks } = this.#request;
    this.pause();
    this.inspected = side === 'b' ? tracks.length - 1 : 0;
    const shown = this.#ask({ tracks, round, turn: turn && turn - 1 });
    this.select(selection);
    return shown;
  }

  /** Never rejects. A newer seek takes the place of any that has not begun, and all resolve when it is shown. */
  seek(round: number, turn?: TurnChoice): Promise<void> {
    return this.#ask({
      tracks: this.#request.tracks,
      round: clamp(Math.round(round), this.firstRound, this.lastRound),
      turn,
    });
  }

  /** Keeps the selection, and the round that was asked for: a file that is still too short reaches it as it grows. */
  replaceFiles(files: readonly ReplayFile[]): Promise<void> {
    const tracks = files.map((file) => this.#request.tracks.find((track) => track.file === file) ?? new Track(file));
    return this.#ask({ ...this.#request, tracks });
  }

  /** Pauses and moves by whole rounds. From within a round, one step forward finishes it. */
  step(rounds: number): Promise<void> {
    this.pause();
    const finishing = rounds > 0 && this.turn !== undefined && !this.seeking;
    return this.seek(this.wantedRound + rounds - Number(finishing));
  }

  /** Pauses and moves by one turn. Each round's end is a stop of its own, after its last turn. */
  async stepTurn(direction: Direction): Promise<void> {
    this.pause();
    while (this.#serving) await this.#serving;
    const { round, turn } = this;
    if (direction > 0) {
      if (turn !== undefined) return this.seek(round, turn + 1);
      return round < this.lastRound ? this.seek(round + 1, 0) : undefined;
    }
    if (turn === undefined && this.transition.turnSlots.length > 0) return this.seek(round, 'last');
    return turn ? this.seek(round, turn - 1) : this.seek(round - 1);
  }

  /** At the end of the match, it starts again from the other end. */
  play(direction: Direction = 1): void {
    const { from, to } = this.#playRange;
    if (this.wantedRound === (direction > 0 ? to : from) && !this.#awaitsRounds(direction)) {
      void this.seek(direction > 0 ? from : to);
    }
    this.#set({ playing: true, direction });
    this.#metronome.start();
  }

  pause(): void {
    this.#metronome.stop();
    if (this.playing) this.#set({ playing: false });
  }

  togglePlay(direction: Direction = 1): void {
    if (this.playing && this.direction === direction) this.pause();
    else this.play(direction);
  }

  setSpeed(speed: number): void {
    this.#set({ speed });
  }

  /** Moves along `SPEEDS`. */
  shiftSpeed(steps: number): void {
    const place = SPEEDS.findLastIndex((speed) => speed <= this.speed);
    this.setSpeed(SPEEDS[clamp(place + steps, 0, SPEEDS.length - 1)]);
  }

  setLoop(loop: RoundRange | undefined): void {
    this.#set({ loop: loop && { from: Math.min(loop.from, loop.to), to: Math.max(loop.from, loop.to) } });
  }

  select(selection: Selection | undefined): void {
    this.#set({ selection, follow: this.follow && selection?.kind === 'unit' });
  }

  selectUnit(id: number): void {
    this.select({ kind: 'unit', id });
  }

  setFollow(follow: boolean): void {
    this.#set({ follow: follow && this.selectedUnit !== undefined });
  }

  setPlanned(planned: readonly PlannedChange[]): void {
    this.#set({ planned });
  }

  setOverlay(overlay: BotOverlay | undefined): void {
    this.#set({ overlay });
  }

  inspect(side: number): void {
    if (side === this.inspected) return;
    this.#request = { ...this.#request, turn: undefined };
    this.#set({ inspected: side, turn: undefined });
  }

  #set(fields: Partial<Playback>): void {
    Object.assign(this, fields);
    this.notify();
  }

  get #playRange(): RoundRange {
    const { from, to } = this.loop ?? { from: 0, to: Infinity };
    const [first, last] = [this.firstRound, this.lastRound];
    return { from: clamp(from, first, last), to: clamp(to, first, last) };
  }

  #awaitsRounds(direction: Direction): boolean {
    return direction > 0 && !this.loop && this.files.some(({ recording }) => recording);
  }

  #advance(rounds: number): void {
    const { from, to } = this.#playRange;
    const [start, end] = this.direction > 0 ? [from, to] : [to, from];
    if (this.round !== end) {
      const outside = this.round < from || this.round > to;
      void this.#playOnTo(outside ? start : clamp(this.round + rounds * this.direction, from, to));
    } else if (this.loop) void this.seek(start);
    else if (!this.#awaitsRounds(this.direction)) this.pause();
  }

  async #playOnTo(round: number): Promise<void> {
    const left = this.round;
    await this.seek(round);
    // Every round that remains is lost.
    if (this.round === left && this.#request.round === round) this.pause();
  }

  #ask(request: Request): Promise<void> {
    this.#request = request;
    this.#serving ??= this.#serve();
    this.notify();
    return this.#serving;
  }

  async #serve(): Promise<void> {
    for (let isLast = false; !isLast;) {
      const request = this.#request;
      try {
        this.#show(request, await this.#read(request));
      } catch (failure) {
        this.failure = failure;
        this.pause();
      }
      isLast = request === this.#request;
      if (isLast) this.#serving = undefined;
      // One notice tells of both the new round and the end of seeking, so the page renders once.
      this.notify();
    }
  }

  #read({ tracks, round }: Request): Promise<Side[]> {
    const direction = round < this.round ? -1 : 1;
    return Promise.all(tracks.map(async (track) => ({ track, transition: await track.read(round, direction) })));
  }

  /** Also shows a round that a newer seek has overtaken, so that the board keeps up with a drag. */
  #show({ round, turn }: Request, sides: readonly Side[]): void {
    const inspected = Math.min(this.inspected, sides.length - 1);
    const rounds = sides.map(({ transition }) => transition.round.number);
    const [nearest] = rounds.toSorted((a, b) => Math.abs(a - round) - Math.abs(b - round));
    const chosenTurn = rounds[inspected] === round ? findTurn(sides[inspected].transition, turn) : undefined;
    Object.assign(this, { sides, inspected, round: nearest, turn: chosenTurn, failure: undefined });
  }
}

function findTurn(transition: RoundView, choice: TurnChoice | undefined): number | undefined {
  if (choice === undefined) return undefined;
  if (typeof choice === 'object') return transition.turnOf(choice.unit);
  const turn = choice === 'last' ? transition.turnSlots.length - 1 : choice;
  return turn >= 0 && turn < transition.turnSlots.length ? turn : undefined;
}
