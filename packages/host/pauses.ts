import { setImmediate } from 'node:timers/promises';
import type { RunningMatch, Step } from '../tools/match-runner.ts';

const PAUSE_EVERY_MS = 50;
let pausedAtMs = 0;

/** Gives the event loop a turn now and then. Without one, Ctrl-C would wait for the end of the match. */
export function withPauses({ stage, steps }: RunningMatch, onEnd?: () => void): RunningMatch {
  async function* paused(): AsyncGenerator<Step> {
    try {
      for await (const step of steps) {
        if (Date.now() - pausedAtMs >= PAUSE_EVERY_MS) {
          await setImmediate();
          pausedAtMs = Date.now();
        }
        yield step;
      }
    } finally {
      onEnd?.();
    }
  }
  return { stage, steps: paused() };
}
