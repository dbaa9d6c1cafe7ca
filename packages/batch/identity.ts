import { hashOfSources } from '../host/source-hash.ts';
import type { Experiment } from './experiment.ts';

const hashOf = (value: unknown) => hashOfSources([JSON.stringify(value)]);

/** What must be the same for matches to count together. The seeds are no part of it, so a batch can be extended. */
export function identityOf({ plan, keepFolder }: Experiment) {
  return {
    rules: plan.rules,
    strategies: hashOf(plan.strategies.map(({ name, hash }) => `${name} ${hash}`).sort()),
    scenarios: hashOf([plan.scenarios, plan.interventions]),
    rotate: plan.rotate,
    keep: hashOf([keepFolder, plan.where]),
  };
}

type Identity = ReturnType<typeof identityOf>;

const DIFFERENCES: Record<keyof Identity, string> = {
  rules: 'another version of the rules',
  strategies: 'another strategy, or another version of its source',
  scenarios: 'another scenario, or other flags that change it',
  rotate: 'another choice of --rotate',
  keep: 'another --keep or --where',
};

export function describeDifference(ours: Identity, theirs: Partial<Identity>): string | undefined {
  const parts = Object.keys(DIFFERENCES) as (keyof Identity)[];
  const differing = parts.find((part) => ours[part] !== theirs[part]);
  return differing && DIFFERENCES[differing];
}

/** The same command finds it again, and no other does. */
export function defaultJournalName(experiment: Experiment): string {
  return `arena-batch-${hashOf([identityOf(experiment), String(experiment.seeds)]).slice(0, 8)}.journal`;
}
