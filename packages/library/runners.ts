// Opens each of many replays together with a runner that can play it.
import { withReplayFile } from '../host/replay-file.ts';
import type { HostRunner } from '../host/runner.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { contestRules } from '../tools/contest.ts';
import { openRunner, takesBotsFrom, withRunner } from './match-setup.ts';
import type { StrategyOptions } from './options.ts';

type RunnerOptions = StrategyOptions & { readonly signal?: AbortSignal };

/** Replays with the same rules share a runner. A report that brings its own bots has one to itself. */
export class Runners {
  /** Set if the caller's own strategies did not load, which is no fault of one file. */
  failure: unknown;
  readonly #options: RunnerOptions;
  readonly #byRules = new Map<string, HostRunner>();

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  use<Result>(file: string, use: (replay: ReplayReader, runner: HostRunner) => Promise<Result>): Promise<Result> {
    return withReplayFile(file, async (replay) => {
      const recorded = { file, header: replay.header };
      if (takesBotsFrom(recorded, this.#options))
        return withRunner(this.#options, (runner) => use(replay, runner), recorded);
      const rules = JSON.stringify(contestRules(this.#options, replay.header, file));
      if (!this.#byRules.has(rules)) {
        const opening = openRunner(this.#options, recorded);
        this.#byRules.set(rules, await opening.catch((error: unknown) => Promise.reject((this.failure = error))));
      }
      return use(replay, this.#byRules.get(rules)!);
    });
  }

  close(): void {
    for (const runner of this.#byRules.values()) runner.close();
  }
}
