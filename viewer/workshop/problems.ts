// What is wrong with a bot, as the editor marks it and lists it.
import { ArenaError } from '../../packages/core/errors.ts';
import { printable } from '../../packages/core/text.ts';
import { problemText } from '../../packages/words/problems.ts';
import { Stall, type EngineWorker } from '../editor/run/engine-worker.ts';
import type { Job } from '../editor/run/job.ts';
import { preferences } from '../ui/preferences.ts';
import type { Breakdown, Mistake, Whereabouts, WithBots } from './run/bot-job.ts';
import { text } from './strings.ts';

export interface BotProblem extends Partial<Whereabouts> {
  /** As `my-bot.ts:12`. */
  readonly source?: string;
  /** A function, so that it follows the language. */
  readonly message: () => string;
  /** How many turns it cost. */
  readonly count?: number;
}

export function problemOfMistake(mistake: Mistake): BotProblem {
  return { ...mistake, message: () => printable(mistake.message) };
}

export function problemOfBreakdown(breakdown: Breakdown, source?: string): BotProblem {
  return { ...breakdown, source, message: () => text().breakdowns[breakdown.cause] };
}

export function problemOfError(error: unknown): BotProblem {
  if (error instanceof ArenaError) {
    const { details, place } = error;
    if (details?.kind === 'threw-while-loading')
      return { source: details.source, message: () => printable(details.message) };
    // The lines after the first quote the source, which the editor shows anyway.
    if (error.code === 'strategy' && place?.line)
      return { source: `${place.file}:${place.line}`, message: () => error.problem.split('\n')[0] };
    if (error.code === 'scenario') return { message: () => text().inScenario(error.message) };
  }
  return { message: () => problemText(error, preferences.language) };
}

export function breakdownIn(error: unknown): Breakdown | undefined {
  return error instanceof Stall ? { ...error.whereabouts, cause: 'hang' } : undefined;
}

/** Does the job again to find the line of its breakdown. Resolves to undefined if that cannot be told. */
export async function findLine(
  worker: EngineWorker,
  job: Job & WithBots,
  locate: Breakdown,
  signal: AbortSignal,
): Promise<string | undefined> {
  const again = job.kind === 'seeds' ? ({ ...job, kind: 'play', seed: locate.seed ?? job.seed } as const) : job;
  const found = new AbortController();
  let source: string | undefined;
  await worker
    .run({ ...again, locate }, AbortSignal.any([signal, found.signal]), ({ line }) => {
      if (line) source = line.source;
      if (line?.isFinal) found.abort();
    })
    // The job ends as it did the first time, or is cut short once the line is known.
    .catch(() => {});
  return source;
}
