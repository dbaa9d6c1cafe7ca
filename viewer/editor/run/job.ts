import type { ErrorData } from '../../../packages/core/errors.ts';
import type { MatchInput } from '../../../packages/engine/match-input.ts';
import type { MatchResult } from '../../../packages/replay/replay.ts';
import type { WrittenChanges } from '../../../packages/tools/fork-changes.ts';

export interface ForkJob extends WrittenChanges {
  readonly kind: 'fork';
  /** The replay's bytes, and its name for messages. */
  readonly source: Uint8Array;
  readonly file: string;
  readonly round: number;
  readonly dropLater: boolean;
}

export type Job = { readonly kind: 'record'; readonly input: MatchInput } | ForkJob;

export interface Progress {
  readonly round: number;
  readonly maxRounds: number;
  readonly alive: number;
}

export interface Recorded {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly result: MatchResult;
}

/** What the worker sends: progress any number of times, and then one of the others. */
export type WorkerMessage =
  | { readonly progress: Progress }
  | { readonly recorded: Recorded }
  | { readonly refusal: ErrorData }
  | { readonly bug: string };

/**
 * For the command that plays a job in the browser's place. A replay knows a strategy's name but not its file, so this
 * names the file that `arena new-strategy` would make.
 */
export function strategyFlags(names: readonly string[]): string[] {
  return names.flatMap((name) => ['--strategy', `${name}=${name}.ts`]);
}
