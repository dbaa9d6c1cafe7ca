import { ArenaError } from '../../../packages/core/errors.ts';
import { defineStrings } from '../../ui/strings.ts';
import type { Whereabouts } from '../../workshop/run/bot-job.ts';
import type { Job, News, ResultOf, WorkerMessage } from './job.ts';

/** The default of `--hang-timeout`. */
export const HANG_SECONDS = 5;
const CHECK_MS = 100;
/** A bot that holds up a job which nobody waits for, or which is known to stall, gets less time. */
const [CANCELLED_HANG_MS, KNOWN_HANG_MS] = [300, 1000];

const text = defineStrings({
  en: {
    noWorker: 'The match could not be played. Check that the viewer is still being served, and try again.',
    stalled: (strategy: string) => `${strategy} gave no answer for ${HANG_SECONDS} seconds, and was stopped.`,
  },
  zh: {
    noWorker: '无法进行对局。请确认查看器的服务仍在运行，然后重试。',
    stalled: (strategy) => `${strategy} 在 ${HANG_SECONDS} 秒内没有回答，已被停止。`,
  },
});

/** A bot did not return, and its worker was ended. */
export class Stall extends Error {
  constructor(readonly whereabouts: Whereabouts) {
    super(text().stalled(whereabouts.strategy));
  }
}

/** The page's end of the engine's worker. The worker starts with the first job, and stays for the next until it is closed. */
export class EngineWorker {
  #worker?: Worker;
  /** Resolves once the worker is free. */
  #free: Promise<void> = Promise.resolve();
  #giveUp?: () => void;

  /** Aborting rejects at once. The worker stops after the round in hand, and only then takes the next job. */
  run<Given extends Job>(job: Given, signal: AbortSignal, onNews: (news: News) => void): Promise<ResultOf<Given>> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => reject(signal.reason));
      const start = () => this.#start(job, signal, onNews).then((done) => resolve(done as ResultOf<Given>), reject);
      this.#free = this.#free.then(() => (signal.aborted ? undefined : start()));
    });
  }

  /** Ends the worker at once, whatever it is doing. */
  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#giveUp?.();
  }

  #start(job: Job, signal: AbortSignal, onNews: (news: News) => void): Promise<unknown> {
    const worker = (this.#worker ??= new Worker(new URL('./record.worker.ts', import.meta.url), { type: 'module' }));
    const ended = new AbortController();
    const whileRunning = { signal: ended.signal };
    const hangMs = 'locate' in job && job.locate?.cause === 'hang' ? KNOWN_HANG_MS : HANG_SECONDS * 1000;
    let inBot: Whereabouts | undefined;
    // Checks are counted instead of time, so that a sleeping laptop is no stall.
    let silentMs = 0;
    let watch: ReturnType<typeof setInterval>;

    return new Promise((resolve, reject) => {
      const abandon = (error: Error) => {
        reject(error);
        this.close();
      };
      const onMessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if ('entering' in data) [inBot, silentMs] = [data.entering, 0];
        else if ('news' in data) {
          if (data.news.progress) inBot = undefined;
          if (!signal.aborted) onNews(data.news);
        } else if ('done' in data) resolve(data.done);
        else reject('refusal' in data ? ArenaError.fromData(data.refusal) : new Error(data.bug));
      };
      watch = setInterval(() => {
        silentMs += CHECK_MS;
        if (inBot && silentMs > (signal.aborted ? CANCELLED_HANG_MS : hangMs)) abandon(new Stall(inBot));
      }, CHECK_MS);
      this.#giveUp = () => reject(new Error(text().noWorker));
      signal.addEventListener('abort', () => worker.postMessage('cancel'), whileRunning);
      worker.addEventListener('error', () => abandon(new Error(text().noWorker)), whileRunning);
      worker.addEventListener('message', onMessage, whileRunning);
      worker.postMessage(job);
    }).finally(() => {
      clearInterval(watch);
      ended.abort();
    });
  }
}
