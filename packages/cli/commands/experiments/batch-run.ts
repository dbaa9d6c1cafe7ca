import { describeDuration, matchesText, seedList } from '../../../batch/wording.ts';
import { ArenaError } from '../../../core/errors.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable } from '../../../core/text.ts';
import { batch, worker, type BatchProgress, type BatchResults, type WorkerOptions } from '../../../library/batch.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag, ScenarioFlags, StrategyFlags } from '../../options.ts';
import { note, print, printError, printJson, warn } from '../../output.ts';
import { hidePasswordFromPs } from '../../passwords.ts';
import { clearProgress, showProgress } from '../../progress.ts';
import { scenarioOptions, sourceOf, strategyOptions } from '../../source.ts';
import { formatResults } from './batch-report.ts';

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
const REDRAW_MS = 200;

export async function runBatch(file: string | undefined, flags: BatchFlags): Promise<void> {
  hidePasswordFromPs();
  // In `--swap duel.yaml`, the parser takes the source for the flag's optional value.
  if (file === undefined && flags.save === undefined && typeof flags.swap === 'string' && !flags.swap.includes(','))
    return runBatch(flags.swap, { ...flags, swap: true });
  const source = sourceOf(file, flags);
  if (flags.redis !== undefined && flags.jobs !== undefined)
    warn('With --redis the workers play, so give --jobs to them.');
  const signal = interruptSignal();
  const bar = new BatchProgressBar();
  const playing = batch(source, {
    ...flags,
    ...scenarioOptions(flags),
    swap: flags.swap,
    signal,
    fullPaths: !flags.json,
    onProgress: (progress) => bar.update(progress),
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

/** Shows how far a batch has got, and the time that is left. */
class BatchProgressBar {
  #latest: BatchProgress | undefined;
  /** The pace is measured from the first new result, as threads take time to start and workers may come late. */
  #paceFrom: { atMs: number; finished: number } | undefined;
  readonly #timer = setInterval(() => {
    if (this.#latest) showProgress(() => this.#describe(), this.#latest.finished / this.#latest.total);
  }, REDRAW_MS);

  update(progress: BatchProgress): void {
    const previous = this.#latest;
    this.#latest = progress;
    if (!previous && progress.finished > 0) note(`Resuming from ${progress.journal}: ${this.#count()} are played.`);
    if (previous && progress.finished > previous.finished)
      this.#paceFrom ??= { atMs: Date.now(), finished: progress.finished };
  }

  stop(): void {
    clearInterval(this.#timer);
    clearProgress();
  }

  sayHowToResume(): void {
    if (this.#latest?.finished)
      note(`${this.#count()} are saved in ${this.#latest.journal}. The same command resumes.`);
  }

  #count(): string {
    return `${formatCount(this.#latest!.finished)} of ${matchesText(this.#latest!.total)}`;
  }

  #describe(): string {
    const [{ finished, total }, from] = [this.#latest!, this.#paceFrom];
    if (!from || finished === from.finished) return this.#count();
    const secondsEach = (Date.now() - from.atMs) / 1000 / (finished - from.finished);
    return `${this.#count()}, ${describeDuration(secondsEach * (total - finished))} left`;
  }
}

function workerCommand(
  { redis, redisCa, redisCert, redisKey, sandbox, fuel, program = [] }: BatchFlags,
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
