import { parseCondition } from '../../conditions/parse.ts';
import { ArenaError } from '../../core/errors.ts';
import { FORMAT_VERSION, RULES_VERSION } from '../../core/versions.ts';
import type { BotSource } from '../../host/bot-source.ts';
import type { HostRunner } from '../../host/runner.ts';
import { validHeader } from '../../replay/container/header.ts';
import type { StrategyStamp } from '../../replay/replay.ts';
import { checkScenario } from '../../scenario/load.ts';
import type { ContestRules } from '../../tools/contest.ts';
import { localRunner } from '../../tools/match-runner.ts';
import { parseJson } from '../journal-file.ts';
import type { LoadedBatch } from '../input.ts';
import { POSTING, QUEUE_VERSION, VERSIONS } from './messages.ts';

/** The strategies that a worker has loaded. */
export type WorkerStrategies = Pick<HostRunner, 'bundles' | 'signatures' | 'rules'>;

const refusal = (reason: string) => new ArenaError('usage', reason);

/**
 * Checks a posting as untrusted data, and finds its strategies among those that came with it, or else among the
 * worker's. Throws if it cannot be played.
 */
export function checkPosting(text: string, loaded: WorkerStrategies, sent: readonly BotSource[] = []): LoadedBatch {
  const data = parseJson(text);
  checkVersions(data);
  const { data: posting } = POSTING.safeParse(data);
  if (!posting) throw refusal('The batch is malformed.');
  const { interventions, strategies, trace } = checkedAsHeader(posting);
  if (posting.where !== undefined) parseCondition(posting.where);

  if (strategies.length > 0) checkSandbox(posting, loaded.rules);
  const found = strategies.map(({ name, hash }) => {
    const bundle = sent.find((each) => each.name === name && each.hash === hash);
    return bundle ? { bundle, signature: { name } } : findByHash({ name, hash }, loaded);
  });
  const signatures = [...localRunner().signatures, ...found.map(({ signature }) => signature)];
  const check = (scenario: unknown) => checkScenario(scenario, { strategies: signatures }).scenario;
  const [scenarios, swappedScenarios] = [posting.scenarios.map(check), posting.swappedScenarios?.map(check)];
  return {
    input: { ...posting, scenarios, swappedScenarios, interventions, strategies, trace },
    bundles: found.map(({ bundle }) => ({
      ...bundle,
      settings: { ...bundle.settings, roundSeconds: bundle.settings.roundSeconds ?? posting.roundSeconds },
    })),
  };
}

/** A batch can neither take a worker's bots out of the sandbox nor give them more fuel than the worker allows. */
function checkSandbox(batch: ContestRules, worker: ContestRules): void {
  if (batch.sandbox && !worker.sandbox) throw refusal('The batch is sandboxed. Start the worker with --sandbox.');
  if (worker.sandbox && !batch.sandbox) throw refusal('The worker is sandboxed. Start the batch with --sandbox too.');
  if (batch.fuel !== undefined && batch.fuel > (worker.fuel ?? Infinity))
    throw refusal(`The batch has more fuel than the worker allows. Start the worker with --fuel ${batch.fuel}.`);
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
