import type { ReactiveControllerHost } from 'lit';

/** Up to this many units or teams, a round is described within its frame. */
const LIGHT_COUNT = 1500;
/** While playing, a larger round is described no faster than this. */
const COUNT_PER_MS = 20;
/** Long enough for the board to be drawn first, and for a drag to go on. */
const REST_MS = 80;

/** Follows a value that is slow to describe, and falls behind when keeping up would slow the board. */
export class Lag<Value> {
  #value: Value | undefined;
  #caughtUpAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: ReactiveControllerHost) {}

  follow(latest: Value, count: number, playing: boolean): Value {
    clearTimeout(this.#timer);
    const overdue = playing && performance.now() - this.#caughtUpAt > count / COUNT_PER_MS;
    if (this.#value === undefined || count <= LIGHT_COUNT || overdue) return this.#catchUp(latest);
    if (latest !== this.#value && !playing) {
      this.#timer = setTimeout(() => {
        this.#catchUp(latest);
        this.host.requestUpdate();
      }, REST_MS);
    }
    return this.#value;
  }

  #catchUp(latest: Value): Value {
    this.#caughtUpAt = performance.now();
    return (this.#value = latest);
  }
}

/** Remembers its last result, for as long as it is given the very same arguments. */
export function lastOf<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || last.args.some((arg, index) => arg !== args[index])) last = { args, result: compute(...args) };
    return last.result;
  };
}
