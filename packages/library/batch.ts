import { isPossibleRecord, matchCount, type Experiment } from '../batch/experiment.ts';
import { Journal, openDefaultJournal } from '../batch/journal.ts';
import { countReplaysInFolder, prepareKeepFolder } from '../batch/kept-replays.ts';
import { checkOutputFormats, checkOutputsWritable, writeResults } from '../batch/outputs.ts';
import { teamsOf, type MatchKey } from '../batch/input.ts';
import { poolFor } from '../batch/pool.ts';
import type { RedisOptions } from '../batch/redis/settings.ts';
import { resultsOf, withFullPaths, type Results } from '../batch/results.ts';
import { JournalCheck, playOnPool, Schedule } from '../batch/schedule.ts';
import { namesOf } from '../conditions/expression.ts';
import { parseCondition, type Condition } from '../conditions/parse.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import { countOf } from '../core/text.ts';
import type { BotSource } from '../host/bot-source.ts';
import { strategiesUsed } from '../tools/replay-input.ts';
import { setUpBatch, strategyFiles, type ExperimentOptions } from './batch-setup.ts';
import { withRunner } from './match-setup.ts';
import type { ScenarioSource, StrategyOptions, TaskOptions, WarningOptions } from './options.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    /** The condition names a value that no match traced. The batch was played all the same. */
    'batch-name-never-traced': { readonly results: Results };
  }
}

export type BatchResults = Results;

export interface BatchProgress {
  /** The matches that have been played, including those that an earlier run left in the journal. */
  readonly finished: number;
  readonly total: number;
  /** The file in which they are saved. */
  readonly journal: string;
}

/** The timers are for this project's tests, and are no part of the promise. */
export type RedisAccess = Omit<RedisOptions, 'redisTimers'>;

export interface JobsOption {
  /** How many matches to play at once. Default: one for each core. */
  readonly jobs?: number;
}

export interface BatchOptions extends ExperimentOptions, JobsOption, Partial<RedisAccess>, TaskOptions<BatchProgress> {
  /** Keeps absolute paths in the commands of the returned results. The files of `output` never have them. */
  readonly fullPaths?: boolean;
  /** Called if no worker has answered for a few seconds, with the strategies that one needs, each `NAME=FILE`. */
  readonly onWaiting?: (strategies: readonly string[]) => void;
}

export interface WorkerOptions extends StrategyOptions, JobsOption, RedisAccess, WarningOptions {
  /** Once it aborts, the worker finishes the matches in hand and returns. */
  readonly signal?: AbortSignal;
  /** Called with a sentence whenever the worker joins, refuses or leaves a batch, or has trouble with Redis. */
  readonly onLog?: (line: string) => void;
}

/** Plays many seeds and sums them up. After an abort or a failure, the same call plays only the rest. */
export async function batch(source: ScenarioSource, options: BatchOptions = {}): Promise<BatchResults> {
  options.signal?.throwIfAborted();
  const { experiment, bundles, inputFiles, outputs } = await setUpBatch(source, options);
  const condition = options.where === undefined ? undefined : checkCondition(experiment, options.where, options);
  checkOutputFormats(outputs);
  await prepareKeepFolder(experiment, inputFiles);
  checkOutputsWritable(outputs, inputFiles);
  const name = options.journal ?? (outputs.length > 0 ? `${outputs[0]}.journal` : undefined);
  const journal = name === undefined ? openDefaultJournal(experiment) : new Journal(name, experiment);
  let results: Results | undefined;
  try {
    await play(experiment, bundles, journal, options);
    results = await sumUp(experiment, journal, outputs, options);
    if (condition) checkCoverage(condition, journal, results, options);
    return results;
  } finally {
    journal.close({ remove: results ? options.journal === undefined : journal.isBlank });
  }
}

/** Plays the matches that batches queue on a Redis, until the signal aborts. */
export async function worker(options: WorkerOptions): Promise<void> {
  const { signal, onWarning, onLog: log = () => {} } = options;
  const files = { ...options, strategies: strategyFiles(options.strategies), signal: undefined };
  const strategies = await withRunner(files, async (runner) => runner);
  const pool = poolFor(options.jobs);
  const { connect } = await import('../batch/redis/connection.ts');
  const { QueueWorker } = await import('../batch/redis/queue-worker.ts');
  const connection = await connect(options, { reconnects: true, signal, onWarning });
  try {
    for (const { name, hash } of strategies.stamps) log(`Loaded ${name} (hash ${hash}).`);
    log(`Waiting for batches on ${connection.address} with ${countOf(pool.size, 'thread')}.`);
    await new QueueWorker(connection, {
      strategies,
      pool,
      hangSeconds: options.hangTimeout,
      programMemoryMb: options.programMemory,
      log,
    }).serve(signal);
  } finally {
    pool.close();
    connection.redis.disconnect();
  }
}

async function play(
  experiment: Experiment,
  bundles: readonly BotSource[],
  journal: Journal,
  options: BatchOptions,
): Promise<void> {
  const { redis, signal = new AbortController().signal, onWarning = () => {} } = options;
  const total = matchCount(experiment);
  const reportProgress = () => options.onProgress?.({ finished: journal.finished, total, journal: journal.name });
  const onStale = ({ seed }: MatchKey) => {
    const cause = 'as after a change to a file that a strategy reads';
    onWarning(`Seed ${seed} no longer plays as ${journal.name} has it, ${cause}. All matches are played again.`);
    reportProgress();
  };
  if (journal.outdatedBy)
    onWarning(`The matches in ${journal.name} were played with ${journal.outdatedBy}, so they are played again.`);
  reportProgress();

  const { input } = experiment;
  const lists = [new JournalCheck(journal, onStale), new Schedule(experiment, journal, reportProgress)];
  if (redis === undefined) {
    const pool = poolFor(options.jobs);
    await playOnPool(lists, { input, bundles }, pool, signal).finally(() => pool.close());
  } else {
    const { playOnRedis } = await import('../batch/redis/dispatch.ts');
    await playOnRedis(lists, input, {
      ...options,
      redis,
      onWarning,
      isPossible: (record) => isPossibleRecord(experiment, record),
      onWaiting: () =>
        options.onWaiting?.(bundles.flatMap(({ kind, name, file }) => (kind === 'program' ? [] : `${name}=${file}`))),
    });
  }
  if (!lists.every(({ isComplete }) => isComplete)) signal.throwIfAborted();
}

async function sumUp(
  experiment: Experiment,
  journal: Journal,
  outputs: readonly string[],
  { fullPaths, onWarning }: BatchOptions,
): Promise<Results> {
  const results = resultsOf(experiment, journal.records());
  for (const file of outputs) await writeResults(file, { experiment, journal, results });
  const extra = countReplaysInFolder(experiment) - results.kept;
  if (extra > 0) {
    const replays = countOf(extra, 'replay');
    onWarning?.(`${experiment.keepFolder} also holds ${replays} of these seeds that only an earlier run kept.`);
  }
  return fullPaths ? withFullPaths(experiment, results) : results;
}

/** A name that only a trace could have can be checked only once all is played. Any other is checked at once. */
function checkCondition({ input }: Experiment, where: string, { onWarning }: WarningOptions): Condition {
  const condition = parseCondition(where);
  for (const scenario of [...input.scenarios, ...(input.swappedScenarios ?? [])]) {
    const names = strategiesUsed({ scenario, interventions: input.interventions });
    condition.seeStage({
      teams: teamsOf(scenario),
      strategies: [...names].map((name) => ({ name, abilities: [] })),
    });
  }
  if (!condition.hasUnseenNames) condition.checkNames();
  const unknown = namesOf(condition.expression).filter(({ scope }) => scope === 'unknown');
  for (const name of new Set(unknown.map(({ name }) => name))) {
    const problem = `No event or unit has "${name}", so it is taken for a value of traces.`;
    const warning = optionError('where', undefined, `${problem} If it is one, write trace.${name}.`);
    onWarning?.(warning.message, warning);
  }
  return condition;
}

/** Warns of matches that the condition could not be tested on in full, and throws for a name that no match traced. */
function checkCoverage(condition: Condition, journal: Journal, results: Results, { onWarning }: WarningOptions): void {
  let untestedMatches = 0;
  for (const { traceNames = [], untested } of journal.records()) {
    for (const name of traceNames) condition.seeTraceName(name);
    if (untested) untestedMatches++;
  }
  if (untestedMatches > 0) {
    const which = `${countOf(untestedMatches, 'match', 'matches')} that it did not keep`;
    onWarning?.(`The condition could not be tested on some turns of ${which}: they traced more than a trace holds.`);
    condition.hasUntestedTurns = true;
  }
  try {
    condition.checkNames();
  } catch (error) {
    if (!(error instanceof ArenaError)) throw error;
    throw ArenaError.fromData({ ...error.toData(), details: { kind: 'batch-name-never-traced', results } });
  }
}
