import { setImmediate } from 'node:timers/promises';
import type { Transition } from '../core/round.ts';
import { keepTransition, type MatchSource } from './match-source.ts';

/** In rounds a second. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000];
const MOST_FRAMES_PER_SECOND = 30;
/** On the way to a round that has yet to be played, the screen shows how far it has come this often. */
const PROGRESS_EVERY_MS = 100;

export interface PlaybackListener {
  readonly onChange: () => void;
  readonly onError: (error: unknown) => void;
}

/** Which round is on screen, and the clock that moves it. */
export class Playback {
  isPlaying = false;
  #target: number;
  #timer: NodeJS.Timeout | undefined;
  #tickedAtMs = 0;
  #isMoving = false;
  #isClosed = false;
  /** The source reuses its frames, so tasks are queued to use it one at a time. */
  #lastTask: Promise<unknown> = Promise.resolve();

  static async open(
    source: MatchSource,
    speed: number,
    listener: PlaybackListener,
    round = source.firstRound,
  ): Promise<Playback> {
    return new Playback(source, keepTransition(source.stage, await source.seek(round, 1)), speed, listener);
  }

  private constructor(
    readonly source: MatchSource,
    public transition: Transition,
    public speed: number,
    private readonly listener: PlaybackListener,
  ) {
    this.#target = this.round;
  }

  get round(): number {
    return this.transition.round.number;
  }

  get isAtEnd(): boolean {
    return this.source.result !== undefined && this.round >= this.source.lastRound;
  }

  /** Whether it is playing ahead to a round that was asked for. */
  get isRushing(): boolean {
    return !this.isPlaying && this.#target > this.round + 1;
  }

  play(): void {
    this.isPlaying = !this.isAtEnd;
    this.#tickedAtMs = Date.now();
    this.#scheduleTick();
  }

  pause(): void {
    this.isPlaying = false;
    this.#target = this.round;
    clearTimeout(this.#timer);
  }

  toggle(): void {
    if (this.isPlaying || this.isRushing) this.pause();
    else this.play();
  }

  changeSpeed(direction: 1 | -1): void {
    const next = direction === 1 ? SPEEDS.find((it) => it > this.speed) : SPEEDS.findLast((it) => it < this.speed);
    this.speed = next ?? this.speed;
    this.#scheduleTick();
  }

  /** Counts from the round last asked for, so that no key press is lost on a slow match. */
  step(rounds: number): void {
    this.goTo((this.isPlaying || this.#target === Infinity ? this.round : this.#target) + rounds);
  }

  goTo(round: number): void {
    this.pause();
    this.#moveTo(round);
  }

  bytes(): Promise<Uint8Array> {
    return this.#inTurn(() => this.source.bytes());
  }

  close(): void {
    this.#isClosed = true;
    this.pause();
    this.source.close();
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    return (this.#lastTask = this.#lastTask.then(task, task));
  }

  #scheduleTick(): void {
    clearTimeout(this.#timer);
    if (!this.isPlaying || this.#isMoving) return;
    const rounds = Math.ceil(this.speed / MOST_FRAMES_PER_SECOND);
    const tick = () => {
      this.#tickedAtMs = Date.now();
      this.#moveTo(this.round + rounds);
    };
    this.#timer = setTimeout(tick, Math.max(0, this.#tickedAtMs + (1000 * rounds) / this.speed - Date.now()));
  }

  #moveTo(round: number): void {
    this.#target = this.#within(round);
    if (!this.#isMoving) this.#move().catch(this.listener.onError);
  }

  #within(round: number): number {
    const { firstRound, lastRound, result } = this.source;
    return Math.max(firstRound, result ? Math.min(round, lastRound) : round);
  }

  async #move(): Promise<void> {
    this.#isMoving = true;
    while (this.#target !== this.round && !this.#isClosed) {
      await this.#inTurn(() => this.#approachTarget());
      if (this.isAtEnd) this.isPlaying = false;
      this.listener.onChange();
      await setImmediate();
    }
    this.#isMoving = false;
    this.#scheduleTick();
  }

  async #approachTarget(): Promise<void> {
    const { source } = this;
    const deadlineMs = Date.now() + PROGRESS_EVERY_MS;
    while (!source.result && source.lastRound < this.#target && Date.now() < deadlineMs) await source.playOn();
    if (this.#isClosed) return;
    const wanted = Math.min(this.#target, source.lastRound);
    this.transition = keepTransition(source.stage, await source.seek(wanted, wanted < this.round ? -1 : 1));
    // If the wanted round was lost, the one that was found instead becomes the target.
    this.#target = this.#target === wanted ? this.round : this.#within(this.#target);
  }
}
