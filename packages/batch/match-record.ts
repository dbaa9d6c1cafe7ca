import { z } from 'zod';
import { FORFEIT_CAUSES } from '../core/forfeit.ts';
import { FIRST_FAILURE, RESULT_NAMES, type FailureReason } from '../core/round.ts';
import type { Stop } from '../replay/replay.ts';
import { keyOf, type MatchKey } from './input.ts';

const count = z.number().nonnegative();
const whole = z.int().nonnegative();
const countsByReason = z.array(z.tuple([z.string(), count]));

export const MATCH_KEY = z.object({
  seed: whole,
  variant: whole,
  swapped: z.literal(true).optional(),
  id: z.string().max(64).optional(),
});

export const FORFEIT = z.object({
  team: whole,
  strategy: z.string(),
  round: whole,
  cause: z.enum(FORFEIT_CAUSES),
  message: z.string(),
  unit: whole.optional(),
});

/** One team's failed turns or plans of one kind. The message, round and unit are those of the first. */
const FAILURE = z.object({
  reason: z.enum(RESULT_NAMES.slice(FIRST_FAILURE) as FailureReason[]),
  source: z.string().optional(),
  message: z.string().optional(),
  round: whole,
  unit: whole.optional(),
  count: whole,
});

/** How a team played: the rounds that it lasted, its failures, and its fuel as in `TeamFuel`. */
export const CONDUCT = z.object({
  rounds: whole,
  failures: z.array(FAILURE),
  fuel: z.object({ used: count, peak: count }).optional(),
});

/** The units of one team that have one strategy. Every figure is their sum. */
const STRATEGY_RECORD = z.object({
  strategy: z.string(),
  units: count,
  rounds: count,
  turns: count,
  dealt: count,
  taken: count,
  healing: count,
  crystals: count,
  killedBy: z.array(z.tuple([whole, count])),
  idle: countsByReason,
  failed: countsByReason,
  /** All turns for which the strategy stated a `why`. */
  whys: countsByReason,
});

const TEAM = z.object({
  team: whole,
  place: whole,
  alive: count,
  hp: count,
  kills: count,
  deaths: count,
  strategies: z.array(STRATEGY_RECORD),
});

/** What is kept of a match. It comes back from a journal or another machine, so it has a schema. */
export const MATCH_RECORD = MATCH_KEY.extend({
  outcome: z.enum(['win', 'draw', 'limit', 'stopped']),
  winner: whole.nullable(),
  rounds: whole,
  /** A stopped match has no hash and no teams. */
  hash: z.string().max(64).nullable(),
  teams: z.array(TEAM),
  stop: z
    .object({
      cause: z.enum(['hang', 'crash', 'interrupted']),
      round: whole,
      unit: whole.optional(),
      strategy: z.string().optional(),
      message: z.string().optional(),
      logs: z.array(z.string()).readonly().optional(),
    })
    .optional(),
  forfeits: z.array(FORFEIT).optional(),
  /** Only in a tournament, in the order of `teams`. */
  conduct: z.array(CONDUCT).optional(),
  /** The limit that a hung match ran into. */
  hangSeconds: count.optional(),
  /** The first turn that a strategy lost to an error or an illegal action, or the first plan that threw. */
  mistake: z.object({ round: whole, message: z.string(), source: z.string().optional() }).optional(),
  kept: z.boolean().optional(),
  /** Set if `where` matched nothing, but some turns traced more values than it could be tested on. */
  untested: z.literal(true).optional(),
  /** The values in its traces, when `where` has a name that only a trace could have. */
  traceNames: z.array(z.string()).optional(),
});

export type MatchRecord = z.infer<typeof MATCH_RECORD>;
export type FailureRecord = z.infer<typeof FAILURE>;
export type TeamRecord = z.infer<typeof TEAM>;
export type StrategyRecord = z.infer<typeof STRATEGY_RECORD>;

export interface PlayedMatch {
  readonly record: MatchRecord;
  readonly replay?: Uint8Array;
}

export function stoppedRecord(match: MatchKey, stop: Stop): MatchRecord {
  const rounds = Math.max(0, stop.round - 1);
  return { ...keyOf(match), outcome: 'stopped', winner: null, rounds, hash: null, teams: [], stop };
}
