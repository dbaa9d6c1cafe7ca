import { hashOfSources } from '../core/source-hash.ts';
import { contestRulesIn } from '../tools/contest.ts';
import type { Experiment } from './experiment.ts';

/** The saves that have changed since release 0.1.0, whose journals do not say which save they played. */
const SAVES_CHANGED_SINCE_FIRST_RELEASE = [5];

const hashOf = (value: unknown) => hashOfSources([JSON.stringify(value)]);

/** What must be equal for matches to count together. It leaves out the seeds, so that a batch can be extended. */
function identityOf({ input, keepFolder }: Experiment) {
  return {
    rules: input.rules,
    strategies: hashOf(input.strategies.map(({ name, hash }) => `${name} ${hash}`).sort()),
    scenarios: hashOf([
      input.scenarios,
      input.interventions,
      ...(input.swappedScenarios ?? []),
      ...(input.generatedMaps ?? []),
      ...Object.entries(contestRulesIn(input)),
    ]),
    rotate: input.rotate,
    keep: hashOf([keepFolder, input.where]),
  };
}

/** The batch whose matches a journal holds. `save` recognises the same request after a release has changed the save. */
export type JournalHeader = ReturnType<typeof identityOf> & { readonly save?: string | null };

export function headerOf(experiment: Experiment): JournalHeader {
  return { ...identityOf(experiment), save: experiment.save ? hashOf(experiment.save) : null };
}

export interface Mismatch {
  /** Completes the sentence "Its matches were played with…". */
  readonly difference: string;
  /** True if arena has changed, and false if the user has asked for another batch. */
  readonly isOutdated: boolean;
}

/** Undefined if the matches under this header count for the experiment. */
export function mismatchOf(experiment: Experiment, ours: JournalHeader, theirs: JournalHeader): Mismatch | undefined {
  const otherBatch = (difference: string) => ({ difference, isOutdated: false });
  if (ours.rules !== theirs.rules) return { difference: 'another version of the rules', isOutdated: true };
  if (ours.strategies !== theirs.strategies) return otherBatch('another strategy, or another version of its source');
  if (ours.rotate !== theirs.rotate) return otherBatch('another choice of rotation');
  if (ours.keep !== theirs.keep) return otherBatch('another choice of the replays to keep');
  if (ours.scenarios === theirs.scenarios) return undefined;
  const number = experiment.save?.number;
  const isSameRequest =
    number !== undefined &&
    (theirs.save === undefined ? SAVES_CHANGED_SINCE_FIRST_RELEASE.includes(number) : theirs.save === ours.save);
  if (isSameRequest) return { difference: `an older version of save ${number}`, isOutdated: true };
  return otherBatch('another scenario, or other options that change it');
}

/** The same batch always gets the same name, and another batch gets another. */
export function defaultJournalName(experiment: Experiment): string {
  return `arena-batch-${hashOf([identityOf(experiment), String(experiment.seeds)]).slice(0, 8)}.journal`;
}
