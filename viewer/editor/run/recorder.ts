import { css, html, nothing } from 'lit';
import { formatCount } from '../../../packages/core/text.ts';
import { Signal } from '../../ui/signal.ts';
import { defineStrings } from '../../ui/strings.ts';
import { EngineWorker } from './engine-worker.ts';
import type { Job, Progress, ResultOf } from './job.ts';

const text = defineStrings({
  en: {
    recording: 'Recording',
    starting: 'Starting…',
    progress: (round: string, alive: string) => `Round ${round} · ${alive} alive`,
    cancel: 'Cancel',
  },
  zh: {
    recording: '正在录制',
    starting: '正在启动…',
    progress: (round, alive) => `第 ${round} 回合 · 存活 ${alive}`,
    cancel: '取消',
  },
});

/** Records one match at a time in a worker, so that the page stays responsive and any match can be cancelled. */
export class Recorder extends Signal {
  progress?: Progress;
  /** Why the last job failed. */
  error?: Error;
  #job?: AbortController;
  readonly #worker = new EngineWorker();

  get busy(): boolean {
    return this.#job !== undefined;
  }

  /** Resolves to undefined if it fails or is cancelled. */
  async record<Given extends Job>(describe: () => Given | Promise<Given>): Promise<ResultOf<Given> | undefined> {
    this.cancel();
    const { signal } = (this.#job = new AbortController());
    this.notify();
    try {
      const recorded = await this.#worker.run(
        await describe(),
        signal,
        ({ progress }) => progress && this.#report(progress),
      );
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
    this.#worker.close();
    this.#job = this.progress = undefined;
    this.error = error;
    this.notify();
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
