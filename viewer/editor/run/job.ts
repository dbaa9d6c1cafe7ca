// What the page asks of the engine's worker, and what the worker sends back. All of it is plain data.
import type { ErrorData } from '../../../packages/core/errors.ts';
import type { MatchInput } from '../../../packages/engine/match-input.ts';
import type { MatchResult } from '../../../packages/replay/replay.ts';
import type { WrittenChanges } from '../../../packages/tools/fork-changes.ts';
import type { BotJob, BotNews, BotResults, ReplayBytes, Whereabouts, WithBots } from '../../workshop/run/bot-job.ts';

export interface ForkJob extends WrittenChanges, ReplayBytes, Partial<WithBots> {
  readonly kind: 'fork';
  readonly round: number;
  readonly dropLater: boolean;
}

export type Job = { readonly kind: 'record'; readonly input: MatchInput } | ForkJob | BotJob;

export interface Progress {
  readonly round: number;
  readonly maxRounds: number;
  readonly alive: number;
}

export interface Recorded {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly result: MatchResult;
}

export type ResultOf<Given extends Job> = (BotResults & Record<'record' | 'fork' | 'play', Recorded>)[Given['kind']];

export type News = BotNews & { readonly progress?: Progress };

/** What the worker sends: the first two any number of times, and then one of the others. */
export type WorkerMessage =
  | { readonly news: News }
  | { readonly entering: Whereabouts }
  | { readonly done: unknown }
  | { readonly refusal: ErrorData }
  | { readonly bug: string };

/** What a job gets from the worker that it runs in. */
export interface JobContext {
  send(this: void, message: WorkerMessage): void;
  /** To be awaited between rounds. It throws once the page has cancelled the job. */
  afterRound(this: void, progress: Progress): Promise<void>;
}

/**
 * For the command that plays a job in the browser's place. A replay knows a strategy's name but not its file, so this
 * names the file that `arena new-strategy` would make.
 */
export function strategyFlags(names: readonly string[]): string[] {
  return names.flatMap((name) => ['--strategy', `${name}=${name}.ts`]);
}
