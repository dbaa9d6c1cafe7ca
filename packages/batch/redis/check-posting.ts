import { parseCondition } from '../../conditions/parse.ts';
import { ArenaError } from '../../core/errors.ts';
import { FORMAT_VERSION, RULES_VERSION } from '../../core/versions.ts';
import type { HostRunner } from '../../host/runner.ts';
import { validHeader } from '../../replay/container/header.ts';
import type { StrategyStamp } from '../../replay/replay.ts';
import { checkScenario } from '../../scenario/load.ts';
import { localRunner } from '../../tools/match-runner.ts';
import { parseJson } from '../journal-file.ts';
import type { LoadedBatch } from '../input.ts';
import { POSTING, QUEUE_VERSION, VERSIONS } from './messages.ts';

/** The strategies that a worker has loaded. */
export type WorkerStrategies = Pick<HostRunner, 'bundles' | 'signatures'>;

const refusal = (reason: string) => new ArenaError('usage', reason);

/** Checks a posting as untrusted data, and finds its strategies among the worker's. Throws if it cannot be played. */
export function checkPosting(text: string, loaded: WorkerStrategies): LoadedBatch {
  const data = parseJson(text);
  checkVersions(data);
  const { data: posting } = POSTING.safeParse(data);
  if (!posting) throw refusal('The batch is malformed.');
  const { interventions, strategies, trace } = checkedAsHeader(posting);
  if (posting.where !== undefined) parseCondition(posting.where);

  const found = strategies.map((stamp) => findByHash(stamp, loaded));
  const signatures = [...localRunner().signatures, ...found.map(({ signature }) => signature)];
  const check = (scenario: unknown) => checkScenario(scenario, { strategies: signatures }).scenario;
  const [scenarios, swappedScenarios] = [posting.scenarios.map(check), posting.swappedScenarios?.map(check)];
  return {
    input: { ...posting, scenarios, swappedScenarios, interventions, strategies, trace },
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

/** The strategy takes the name that the batch gives it, whatever the worker's file is called. */
function findByHash({ name, hash }: StrategyStamp, { bundles, signatures }: WorkerStrategies) {
  const bundle = bundles.find((each) => each.hash === hash);
  if (bundle) {
    const signature = signatures.find((each) => each.name === bundle.name);
    return { bundle: { ...bundle, name }, signature: { ...signature, name } };
  }
  const problem = bundles.some((each) => each.name === name)
    ? `The worker's strategy "${name}" has another source than the batch's (hash ${hash}).`
    : `The worker lacks the strategy "${name}" (hash ${hash}).`;
  throw refusal(`${problem} Start it with a copy of the batch's file.`);
}
