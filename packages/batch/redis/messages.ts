import { z } from 'zod';
import { FORFEIT, MATCH_KEY, MATCH_RECORD } from '../match-record.ts';
import { BATCH_LIMITS } from '../input.ts';

/** The version of all the data that goes through Redis. */
export const QUEUE_VERSION = 2;

/** A posting is a batch's input, as it stands in Redis. Every version of it has these fields. */
export const VERSIONS = z.object({ queue: z.int(), rules: z.int() });

const MAP_CHANGES = z.object({
  set: z.array(z.string()).optional(),
  use: z.array(z.string()).optional(),
  swap: z.string().optional(),
  rounds: z.int().optional(),
  abilities: z.literal('granted').optional(),
});

/** The fields that it shares with a replay's header are checked by the header's validator. */
export const POSTING = VERSIONS.extend({
  scenarios: z.array(z.unknown()).min(1).max(BATCH_LIMITS.variants),
  swappedScenarios: z.array(z.unknown()).max(BATCH_LIMITS.variants).optional(),
  generatedMaps: z.array(MAP_CHANGES.nullable()).max(BATCH_LIMITS.variants).optional(),
  interventions: z.unknown(),
  strategies: z.unknown(),
  trace: z.unknown(),
  rotate: z.boolean(),
  hangSeconds: z.number().nonnegative(),
  roundSeconds: z.number().nonnegative().optional(),
  forfeit: z.literal(true).optional(),
  sandbox: z.literal(true).optional(),
  fuel: z.int().positive().optional(),
  keep: z.boolean(),
  where: z.string().optional(),
});

/** A worker's answer to a posting: it joins with its threads, or says why not. */
export const ANSWER = z.object({ host: z.string(), threads: z.int().min(0).max(1024), refusal: z.string().optional() });

/** The reason with which a job fails once several workers have died while playing it. */
export const DEADLY_JOB = 'job stalled more than allowable limit';

const SEATING = z.object({
  strategies: z.array(z.string().nullable()),
  dice: z.string().max(64),
  replayWith: z.array(FORFEIT).optional(),
});

export const JOB = z
  .array(MATCH_KEY.extend({ seating: SEATING.optional() }))
  .min(1)
  .max(BATCH_LIMITS.groupSize);

export const JOB_RESULT = z.object({
  tookMs: z.number(),
  /** In the job's order, with replays as base64. */
  played: z.array(z.object({ record: MATCH_RECORD, replay: z.string().optional() })),
});

export type Answer = z.infer<typeof ANSWER>;
export type JobResult = z.infer<typeof JOB_RESULT>;
