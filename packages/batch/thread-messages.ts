import type { BotSource } from '../host/bot-source.ts';
import type { MatchKey, Plan } from './plan.ts';

/** A plan with the code of its strategies, in the same order. It never leaves the process. */
export interface LoadedPlan {
  readonly plan: Plan;
  readonly bundles: readonly BotSource[];
}

export interface GroupRequest {
  /** Left out when it is that of the thread's last group. */
  readonly plan?: Plan;
  readonly matches: readonly MatchKey[];
}
