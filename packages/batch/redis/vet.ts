import { parseCondition } from '../../conditions/parse.ts';
import { ArenaError } from '../../core/errors.ts';
import { FORMAT_VERSION, RULES_VERSION } from '../../core/versions.ts';
import type { HostRunner } from '../../host/runner.ts';
import { validHeader } from '../../replay/container/header.ts';
import type { StrategyStamp } from '../../replay/replay.ts';
import { checkScenario } from '../../scenario/load.ts';
import { localRunner } from '../../tools/match-runner.ts';
import { parseJson } from '../journal-file.ts';
import type { LoadedPlan } from '../thread-messages.ts';
import { POSTING, QUEUE_VERSION, VERSIONS } from './messages.ts';

export type Stock = Pick<HostRunner, 'bundles' | 'signatures'>;

const refusal = (reason: string) => new ArenaError('usage', reason);

/** Checks a posting as a stranger's data, and finds its strategies among those in stock. Throws why it cannot be played. */
export function vetPosting(text: string, stock: Stock): LoadedPlan {
  const data = parseJson(text);
  checkVersions(data);
  const { data: posting } = POSTING.safeParse(data);
  if (!posting) throw refusal('The batch is malformed.');
  const { interventions, strategies, trace } = checkedAsHeader(posting);
  if (posting.where !== undefined) parseCondition(posting.where);

  const found = strategies.map((stamp) => findByHash(stamp, stock));
  const signatures = [...localRunner().signatures, ...found.map(({ signature }) => signature)];
  const scenarios = posting.scenarios.map((scenario) => checkScenario(scenario, { strategies: signatures }).scenario);
  return {
    plan: { ...posting, scenarios, interventions, strategies, trace },
    bundles: found.map(({ bundle }) => bundle),
  };
}

function checkVersions(data: unknown): void {
  const { data: versions } = VERSIONS.safeParse(data);
  const fix = 'Install the same release of arena on both machines.';
  if (versions && versions.rules !== RULES_VERSION) {
    throw refusal(`The batch has rules version ${versions.rules}, and the worker has version ${RULES_VERSION}. ${fix}`);
  }
  if (versions && versions.queue !== QUEUE_VERSION) throw refusal(`The batch's jobs have another format. ${fix}`);
}

function checkedAsHeader(posting: object) {
  try {
    return validHeader({ ...posting, format: FORMAT_VERSION, seed: '' }, 'batch');
  } catch {
    throw refusal('The batch is malformed.');
  }
}

/** The batch's name for it counts, whatever the file is called here. */
function findByHash({ name, hash }: StrategyStamp, { bundles, signatures }: Stock) {
  const bundle = bundles.find((each) => each.hash === hash);
  if (bundle) {
    const signature = signatures.find((each) => each.name === bundle.name);
    return { bundle: { ...bundle, name }, signature: { ...signature, name } };
  }
  const problem = bundles.some((each) => each.name === name)
    ? `The worker's strategy "${name}" has another source than the batch's (hash ${hash}).`
    : `The worker lacks the strategy "${name}" (hash ${hash}).`;
  throw refusal(`${problem} Start it with --strategy and a copy of the batch's file.`);
}
