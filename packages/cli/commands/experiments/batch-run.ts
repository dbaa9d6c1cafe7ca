import { matchesText, seedList } from '../../../batch/wording.ts';
import { ArenaError } from '../../../core/errors.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, printable } from '../../../core/text.ts';
import { batch, worker, type BatchResults, type WorkerOptions } from '../../../library/batch.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag, ScenarioFlags, StrategyFlags } from '../../options.ts';
import { note, print, printError, printJson, warn } from '../../output.ts';
import { hidePasswordFromPs } from '../../passwords.ts';
import { scenarioOptions, sourceOf, strategyOptions } from '../../source.ts';
import { formatResults } from './batch-report.ts';
import { MatchProgressBar } from './progress-bar.ts';

type RedisFlag = 'redis' | 'redisCa' | 'redisCert' | 'redisKey';

export type WorkerFlags = StrategyFlags & Pick<WorkerOptions, 'jobs' | RedisFlag>;

export interface BatchFlags extends ScenarioFlags, JsonFlag, Partial<WorkerFlags> {
  readonly seeds: string;
  readonly rotate?: boolean;
  readonly swap?: true | string;
  readonly sweep?: readonly string[];
  readonly compare?: string;
  readonly team?: string;
  readonly output?: readonly string[];
  readonly keep?: string;
  readonly where?: string;
  readonly journal?: string;
}

const MOST_SEEDS = 20;

export async function runBatch(file: string | undefined, flags: BatchFlags): Promise<void> {
  hidePasswordFromPs();
  // In `--swap duel.yaml`, the parser takes the source for the flag's optional value.
  if (
    file === undefined &&
    flags.save === undefined &&
    !flags.generated &&
    typeof flags.swap === 'string' &&
    !flags.swap.includes(',')
  )
    return runBatch(flags.swap, { ...flags, swap: true });
  const source = sourceOf(file, flags);
  if (flags.redis !== undefined && flags.jobs !== undefined)
    warn('With --redis the workers play, so give --jobs to them.');
  const signal = interruptSignal();
  const bar = new MatchProgressBar();
  const playing = batch(source, {
    ...flags,
    ...scenarioOptions(flags),
    swap: flags.swap,
    signal,
    fullPaths: !flags.json,
    onProgress(progress) {
      const isFirst = !bar.latest;
      bar.update(progress);
      if (isFirst && progress.finished > 0) note(`Resuming from ${progress.journal}: ${bar.count} are played.`);
    },
    onWaiting: (strategies) => note(`Waiting for a worker. To start one:\n  ${workerCommand(flags, strategies)}`),
  });
  try {
    await report(await playing.finally(() => bar.stop()), flags);
  } catch (error) {
    const details = error instanceof ArenaError ? error.details : undefined;
    if (details?.kind === 'batch-name-never-traced') await report(details.results, flags);
    else bar.sayHowToResume();
    if (error !== signal.reason) throw withTeamFlag(error, flags);
  }
}

export async function runWorker(flags: WorkerFlags): Promise<void> {
  hidePasswordFromPs();
  const signal = interruptSignal();
  await worker({ ...flags, ...strategyOptions(flags), signal, onLog: note }).catch((error: unknown) => {
    if (error !== signal.reason) throw error;
  });
}

/** A mistake in a comparison may be in either of its two flags, so the message shows both. */
function withTeamFlag(error: unknown, { compare, team }: BatchFlags): unknown {
  if (!(error instanceof ArenaError) || error.place?.option?.name !== 'compare') return error;
  const option = { name: 'compare', value: `${compare} --team ${team}` };
  return ArenaError.at(error.code, error.problem, { option }, error.details);
}

export function workerCommand(
  { redis, redisCa, redisCert, redisKey, sandbox, fuel, programMemory, program = [] }: Partial<WorkerFlags>,
  strategies: readonly string[],
): string {
  const url = new URL(redis!.trim());
  url.username &&= 'USER';
  url.password &&= 'PASSWORD';
  const files = Object.entries({ '--redis-ca': redisCa, '--redis-cert': redisCert, '--redis-key': redisKey });
  const flags = [
    ...files,
    ...strategies.map((spec) => ['--strategy', spec]),
    ...program.map((spec) => ['--program', spec]),
  ].flatMap(([flag, value]) => (value === undefined ? [] : [flag, value]));
  const variable = !url.password && process.env.ARENA_REDIS_PASSWORD ? 'ARENA_REDIS_PASSWORD=PASSWORD ' : '';
  return (
    variable +
    arenaCommand(
      'worker',
      '--redis',
      url.href,
      ...flags,
      ...(sandbox ? ['--sandbox'] : []),
      ...(fuel ? ['--fuel', fuel] : []),
      ...(programMemory ? ['--program-memory', programMemory] : []),
    )
  );
}

async function report(results: BatchResults, { json, output = [], keep }: BatchFlags): Promise<void> {
  if (json) printJson(results);
  else {
    print(await formatResults(results, process.stdout.columns || undefined));
    const written = [...output, ...(keep === undefined ? [] : [`${countOf(results.kept, 'replay')} in ${keep}`])];
    if (written.length > 0) print(`\nWrote ${printable(written.join(', '))}.`);
  }
  if (Number(results.seeds) > 1)
    note(`That was one seed. For ${results.seeds} of them, write --seeds 1..${results.seeds}.`);
  if (results.withMistakes > 0) {
    warn(`Strategies lost turns to errors or illegal actions in ${matchesText(results.withMistakes)}.`);
  }
  if (results.stopped === 0) return;
  const stopped = [...new Set(results.watch.filter(({ outcome }) => outcome === 'stopped').map(({ seed }) => seed))];
  const which = `${stopped.length === 1 ? 'Seed' : 'Seeds'} ${seedList(stopped, MOST_SEEDS)}`;
  printError(
    `${matchesText(results.stopped)} hung or crashed, and no team won ${results.stopped === 1 ? 'it' : 'them'}. ${which}.`,
  );
  failCheck();
}
