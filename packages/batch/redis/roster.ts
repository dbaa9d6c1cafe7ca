import { ArenaError } from '../../core/errors.ts';
import { parseJson } from '../journal-file.ts';
import { ANSWER } from './messages.ts';
import type { RedisTimers } from './settings.ts';

export interface RosterListener {
  /** Called once, if no worker has answered for a while. */
  readonly onWaiting: () => void;
  readonly onRefusal: (message: string) => void;
}

/** What a batch knows of the workers that have answered it. */
export class WorkerRoster {
  threads = 0;
  readonly #seen = new Set<string>();
  #noticeAtMs: number;
  #giveUpAtMs = Infinity;

  constructor(
    private readonly timers: RedisTimers,
    private readonly listener: RosterListener,
  ) {
    this.#noticeAtMs = Date.now() + timers.waitingNotice;
  }

  /** Throws when workers have refused the batch and none takes it. */
  review(answers: Readonly<Record<string, string>>): void {
    for (const [worker, text] of Object.entries(answers)) {
      const answer = this.#seen.has(worker) ? undefined : ANSWER.safeParse(parseJson(text)).data;
      if (!answer) continue;
      this.#seen.add(worker);
      this.threads += answer.threads;
      if (answer.refusal === undefined) continue;
      this.#giveUpAtMs = Date.now() + this.timers.refusalGrace;
      this.listener.onRefusal(`A worker on ${answer.host} refused the batch. ${answer.refusal}`);
    }
    if (this.threads === 0 && Date.now() > this.#giveUpAtMs)
      throw new ArenaError('usage', 'Every worker refused the batch.');
    if (this.#seen.size === 0 && Date.now() > this.#noticeAtMs) {
      this.#noticeAtMs = Infinity;
      this.listener.onWaiting();
    }
  }
}
