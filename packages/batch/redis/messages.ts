import { z } from 'zod';
import { MATCH_KEY, MATCH_RECORD } from '../match-record.ts';
import { BATCH_LIMITS } from '../plan.ts';

/** Of everything that goes through Redis. */
export const QUEUE_VERSION = 1;

/** Every version's posting has these. */
export const VERSIONS = z.object({ queue: z.int(), rules: z.int() });

/** The parts that a replay's header has too are checked as a header's are. */
export const POSTING = VERSIONS.extend({
  scenarios: z.array(z.unknown()).min(1).max(BATCH_LIMITS.variants),
  interventions: z.unknown(),
  strategies: z.unknown(),
  trace: z.unknown(),
  rotate: z.boolean(),
  hangSeconds: z.number().nonnegative(),
  keep: z.boolean(),
  where: z.string().optional(),
});

/** A worker's answer to a posting: it joins with its threads, or says why not. */
export const ANSWER = z.object({ host: z.string(), threads: z.int().min(0).max(1024), refusal: z.string().optional() });

export const JOB = z.array(MATCH_KEY).min(1).max(BATCH_LIMITS.groupSize);

export const JOB_RESULT = z.object({
  tookMs: z.number(),
  /** In the job's order, with replays as base64. */
  played: z.array(z.object({ record: MATCH_RECORD, replay: z.string().optional() })),
});

export type Answer = z.infer<typeof ANSWER>;
export type JobResult = z.infer<typeof JOB_RESULT>;
