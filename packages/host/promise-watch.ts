import { setImmediate } from 'node:timers/promises';
import { promiseHooks } from 'node:v8';
import type { Stop } from '../replay/replay.ts';
import type { Heartbeat } from './heartbeat.ts';
import { Instance } from './loaded-strategy.ts';

/** The decision in which a promise was made. */
interface Origin {
  readonly instance: Instance;
  readonly unit: number | undefined;
  /** Set if this team forfeits for what the promise does. */
  readonly team: number | undefined;
  readonly match: number;
}

/**
 * Ties the promises that strategies make to their match. Their callbacks run right after the round, under the same
 * guards, and an unhandled rejection stops that match and no other. It takes over the thread's handling of stray errors.
 */
export class PromiseWatch {
  readonly #heartbeat: Heartbeat;
  readonly #abandon: (message: string) => Promise<never>;
  readonly #origins = new WeakMap<object, Origin>();
  #match = 0;
  /** The first promise that was made or settled since the last `settle`. */
  #unsettled: Origin | undefined;
  /** Set while a promise's callback runs. */
  #resumed: Origin | undefined;
  #rejection: { readonly origin: Origin; readonly reason: unknown } | undefined;

  /** `abandon` gives up the thread with this message. The heartbeat says who is to blame. */
  constructor(heartbeat: Heartbeat, abandon: (message: string) => Promise<never>) {
    this.#abandon = abandon;
    this.#heartbeat = heartbeat;
    const claim = (promise: object) => {
      const instance = Instance.running;
      if (!instance) return;
      const { unit, team } = heartbeat.whereabouts() ?? {};
      const origin = this.#resumed ?? { instance, unit, team, match: this.#match };
      this.#origins.set(promise, origin);
      this.#unsettled ??= origin;
    };
    promiseHooks.createHook({
      init: claim,
      settled: claim,
      before: (promise) => (this.#resumed = this.#origins.get(promise))?.instance.enter(),
      after: () => {
        this.#resumed?.instance.leave();
        this.#resumed = undefined;
      },
    });
    process.on('unhandledRejection', (reason, promise) => {
      const origin = this.#origins.get(promise);
      if (origin?.match === this.#match) this.#rejection ??= { origin, reason };
    });
    // A callback of a strategy's input or output, which arrives at no set time and must not end a later match.
    process.on('uncaughtException', () => {});
  }

  startMatch(): void {
    this.#match++;
    this.#unsettled = this.#rejection = undefined;
  }

  /** See `RunningMatch.settle`. */
  readonly settle = (): Promise<Stop | undefined> | undefined => this.#unsettled && this.#runCallbacks(this.#unsettled);

  async #runCallbacks(first: Origin): Promise<Stop | undefined> {
    // A chain of promises can hang too.
    this.#blame(first);
    await setImmediate();
    this.#heartbeat.leave();
    this.#heartbeat.answerFor(undefined);
    this.#unsettled = undefined;
    if (!this.#rejection) return undefined;
    const { origin, reason } = this.#rejection;
    const { owner } = origin.instance;
    const failure = owner.failureOf(reason);
    const message = `A promise was rejected${failure.source ? ` at ${failure.source}` : ''}, and nothing caught it: ${failure.message}`;
    if (origin.team !== undefined) {
      this.#blame(origin);
      return this.#abandon(message);
    }
    return {
      cause: 'crash',
      round: this.#heartbeat.round,
      ...(origin.unit !== undefined && { unit: origin.unit }),
      strategy: owner.name,
      message,
    };
  }

  /** A forfeit names no unit, as the one that made the promise may have no turn in this round. */
  #blame({ instance, unit, team }: Origin): void {
    this.#heartbeat.answerFor(team);
    this.#heartbeat.enter(instance.owner.index, team === undefined ? unit : undefined);
  }
}
