import type { ReactiveControllerHost } from 'lit';

/** Up to this many units or teams, a round is described within its frame. */
const LIGHT_COUNT = 1500;
/** While playing, a larger round is described no faster than this. */
const COUNT_PER_MS = 20;
/** After a pause, the panel waits this long, so that the board is drawn first and a drag stays smooth. */
const REST_MS = 80;

/** Gives a panel an older value in place of the latest, whenever rendering each one would slow the board. */
export class Throttle<Value> {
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
export function memoizeLast<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || last.args.some((arg, index) => arg !== args[index])) last = { args, result: compute(...args) };
    return last.result;
  };
}
