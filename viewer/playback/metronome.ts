/** Up to this speed every round is drawn, however long that takes. Above it, rounds are skipped to keep time. */
const DRAWN_ROUNDS_PER_SECOND = 30;

/** Asks for the next rounds as they fall due, at most once a frame and never while a seek is under way. */
export class Metronome {
  #frameRequest: number | undefined;
  #lastMs: number | undefined;
  #dueRounds = 0;

  constructor(
    private readonly state: { readonly pace: number; readonly seeking: boolean },
    private readonly advance: (rounds: number) => void,
  ) {}

  start(): void {
    this.stop();
    this.#lastMs = undefined;
    // A seek to the start is shown for its full time. Otherwise the first step comes at once.
    this.#dueRounds = this.state.seeking ? 0 : 1;
    this.#frameRequest = requestAnimationFrame(this.#tick);
  }

  stop(): void {
    if (this.#frameRequest !== undefined) cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = undefined;
  }

  readonly #tick = (nowMs: number): void => {
    this.#frameRequest = requestAnimationFrame(this.#tick);
    const { pace, seeking } = this.state;
    const mostRounds = Math.ceil(pace / DRAWN_ROUNDS_PER_SECOND);
    const elapsedMs = nowMs - (this.#lastMs ?? nowMs);
    this.#lastMs = nowMs;
    this.#dueRounds = Math.min(this.#dueRounds + (elapsedMs * pace) / 1000, mostRounds + 0.9);
    const rounds = Math.floor(this.#dueRounds);
    if (seeking || rounds === 0) return;
    this.#dueRounds -= rounds;
    this.advance(rounds);
  };
}
