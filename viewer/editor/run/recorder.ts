import { css, html, nothing } from 'lit';
import { ArenaError } from '../../../packages/core/errors.ts';
import { formatCount } from '../../../packages/core/text.ts';
import { Signal } from '../../ui/signal.ts';
import { defineStrings } from '../../ui/strings.ts';
import type { Job, Progress, Recorded, WorkerMessage } from './job.ts';

const text = defineStrings({
  en: {
    recording: 'Recording',
    starting: 'Starting…',
    progress: (round: string, alive: string) => `Round ${round} · ${alive} alive`,
    cancel: 'Cancel',
    noWorker: 'The match could not be played. Check that the viewer is still being served, and try again.',
  },
  zh: {
    recording: '正在录制',
    starting: '正在启动…',
    progress: (round, alive) => `第 ${round} 回合 · 存活 ${alive}`,
    cancel: '取消',
    noWorker: '无法进行对局。请确认查看器的服务仍在运行，然后重试。',
  },
});

/** Records one match at a time in a worker, so that the page stays responsive and any match can be cancelled. */
export class Recorder extends Signal {
  progress?: Progress;
  /** Why the last job failed. */
  error?: Error;
  #job?: AbortController;

  get busy(): boolean {
    return this.#job !== undefined;
  }

  /** Resolves to undefined if it fails or is cancelled. */
  async record(describe: () => Job | Promise<Job>): Promise<Recorded | undefined> {
    this.cancel();
    const { signal } = (this.#job = new AbortController());
    this.notify();
    try {
      const recorded = await this.#inWorker(await describe(), signal);
      this.cancel();
      return recorded;
    } catch (error) {
      if (!signal.aborted) this.#end(error as Error);
      return undefined;
    }
  }

  cancel(): void {
    this.#end(undefined);
  }

  #end(error: Error | undefined): void {
    this.#job?.abort();
    this.#job = this.progress = undefined;
    this.error = error;
    this.notify();
  }

  #inWorker(job: Job, signal: AbortSignal): Promise<Recorded> {
    signal.throwIfAborted();
    const worker = new Worker(new URL('./record.worker.ts', import.meta.url), { type: 'module' });
    worker.postMessage(job);
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => {
        worker.terminate();
        reject(signal.reason);
      });
      worker.addEventListener('error', () => reject(new Error(text().noWorker)));
      worker.addEventListener('message', ({ data }: MessageEvent<WorkerMessage>) => {
        if ('recorded' in data) resolve(data.recorded);
        else if ('refusal' in data) reject(ArenaError.fromData(data.refusal));
        else if ('bug' in data) reject(new Error(data.bug));
        else if (!signal.aborted) this.#report(data.progress);
      });
    });
  }

  #report(progress: Progress): void {
    this.progress = progress;
    this.notify();
  }
}

export const progressStyles = css`
  .recording {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 2px 14px;
  }
  .recording progress {
    width: 100%;
    accent-color: var(--accent);
  }
  .recording button {
    grid-area: 1 / 2 / 3;
  }
`;

/** The bar runs to the round limit, which most matches end well before. */
export function progressView(recorder: Recorder) {
  const { progress } = recorder;
  const words = text();
  return html`<div class="recording">
    <span>${progress ? words.progress(formatCount(progress.round), formatCount(progress.alive)) : words.starting}</span>
    <progress
      aria-label=${words.recording}
      value=${progress?.round ?? nothing}
      max=${progress?.maxRounds ?? nothing}
    ></progress>
    <button @click=${() => recorder.cancel()}>${words.cancel}</button>
  </div>`;
}
