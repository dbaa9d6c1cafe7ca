// Loads bots into the sandbox, and tells the page of each call, so that the page can end one that never returns.
import quickJsUrl from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import { ArenaError } from '../../../packages/core/errors.ts';
import type { ForfeitCause } from '../../../packages/core/forfeit.ts';
import { hashOfSources, sourceText } from '../../../packages/core/source-hash.ts';
import { BotFailure, OutOfFuel } from '../../../packages/engine/bot.ts';
import type { Header } from '../../../packages/replay/replay.ts';
import { compileFiles, withRuntime } from '../../../packages/sandbox/compile.ts';
import type { SandboxCode } from '../../../packages/sandbox/compiled.ts';
import { LineFinder } from '../../../packages/sandbox/line-finder.ts';
import { QuickJs } from '../../../packages/sandbox/quickjs.ts';
import { SandboxedStrategy } from '../../../packages/sandbox/sandbox-bot.ts';
import { contestRules } from '../../../packages/tools/contest.ts';
import type { MatchRunner } from '../../../packages/tools/match-runner.ts';
import { sandboxRunner, type BotWatcher, type SandboxedUser } from '../../../packages/tools/sandbox-runner.ts';
import type { JobContext } from '../../editor/run/job.ts';
import type { BotCode, Breakdown, Whereabouts, WithBots } from './bot-job.ts';

/** In a stalling call, this many lines are sent one by one. After that only a line's first visit is. */
const MOST_LINES_SENT = 2000;
/** A call that runs this many statements is taken to be in an endless loop. */
const MARKS_OF_A_LOOP = 1_000_000;

let quickJs: Promise<WebAssembly.Module> | undefined;
/** The bots of the job before. Most jobs ask the same bots about another position. */
let latest: { readonly key: string; readonly users: readonly SandboxedUser[] } | undefined;

/** A runner for the job's bots, with the rules of `--sandbox` for a new match or for the replay with this header. */
export async function runnerFor(job: WithBots, context: JobContext, header?: Header): Promise<MatchRunner> {
  const watch = new Watch(context, job.locate);
  const key = JSON.stringify([job.bots, job.locate]);
  if (job.locate || latest?.key !== key) {
    const users: SandboxedUser[] = [];
    for (const bot of job.bots) users.push(await load(bot, watch));
    latest = { key, users };
  }
  return sandboxRunner(latest.users, contestRules({ sandbox: true }, header), watch.wrap);
}

async function load({ name, files, compiled }: BotCode, watch: Watch): Promise<SandboxedUser> {
  // As the command would read them back from a download.
  const read = files.map((file) => ({ ...file, text: sourceText(new TextEncoder().encode(file.text)) }));
  const { code, sources } = compiled ? { code: withRuntime(compiled), sources: read } : await compileFiles(read);
  // A static host may not know the type of a .wasm file, which compiling from the stream would insist on.
  quickJs ??= fetch(quickJsUrl).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
  const binary = await quickJs.catch((error: unknown) => ((quickJs = undefined), Promise.reject(error)));
  const js = await QuickJs.create(binary);
  const { code: watched, onMark } = watch.prepare(name, code);
  const strategy = watch.call({ strategy: name, round: 0 }, () =>
    SandboxedStrategy.load(js, binary, watched, files[0].name, { onMark }),
  );
  return { name, hash: hashOfSources(sources.map(({ text }) => text)), strategy };
}

/** Watches the calls of one job. */
class Watch {
  #hasBrokenDown = false;
  #finder?: LineFinder;
  /** Set during the call whose line is sought. */
  #search?: { marks: number; sent: number; readonly seen: Set<string | undefined>; shown?: string };

  constructor(
    private readonly context: JobContext,
    private readonly sought?: Breakdown,
  ) {}

  prepare(strategy: string, code: SandboxCode): { code: SandboxCode; onMark?: (mark: number) => void } {
    if (strategy !== this.sought?.strategy) return { code };
    const finder = (this.#finder = new LineFinder(code));
    return { code: finder.code, onMark: (mark) => this.#onMark(finder, mark) };
  }

  readonly wrap: BotWatcher = (bot, { strategy, seed }) => {
    const [decide, plan] = [bot.decide.bind(bot), bot.plan?.bind(bot)];
    bot.decide = (turn) => this.call({ strategy, seed, round: turn.round, unit: turn.id }, () => decide(turn));
    if (plan) bot.plan = (team) => this.call({ strategy, seed, round: team.round }, () => plan(team));
    return bot;
  };

  call<Result>(entering: Whereabouts, run: () => Result): Result {
    const { context, sought } = this;
    const isSought = (['strategy', 'round', 'unit'] as const).every((part) => entering[part] === sought?.[part]);
    if (isSought) this.#search = { marks: 0, sent: 0, seen: new Set() };
    context.send({ entering });
    let cause: ForfeitCause | undefined;
    try {
      return run();
    } catch (error) {
      cause = causeOf(error);
      if (cause && !this.#hasBrokenDown) context.send({ news: { breakdown: { ...entering, cause } } });
      this.#hasBrokenDown ||= cause !== undefined;
      throw error;
    } finally {
      if (this.#search) this.#conclude(cause && (cause === 'fuel' ? 'longestLoop' : 'latestLine'));
    }
  }

  #onMark(finder: LineFinder, mark: number): void {
    const search = this.#search;
    if (!search) return;
    finder.reach(mark);
    if (this.sought?.cause === 'memory' || this.sought?.cause === 'crash') return;
    if (++search.marks === MARKS_OF_A_LOOP) return this.#conclude('longestLoop');
    if (this.sought?.cause !== 'hang') return;
    // Nothing can be sent once the bot has stalled, so each line is sent before it runs.
    const line = finder.latestLine;
    const source = search.sent < MOST_LINES_SENT || !search.seen.has(line) ? line : undefined;
    search.seen.add(line);
    if (line === search.shown || source === search.shown) return;
    [search.shown, search.sent] = [source, search.sent + 1];
    this.context.send({ news: { line: { source, isFinal: false } } });
  }

  #conclude(which: 'longestLoop' | 'latestLine' | undefined): void {
    this.#search = undefined;
    const source = which && (this.#finder![which] ?? this.#finder!.latestLine);
    this.context.send({ news: { line: { source, isFinal: true } } });
  }
}

function causeOf(error: unknown): ForfeitCause | undefined {
  if (error instanceof OutOfFuel) return 'fuel';
  if (error instanceof BotFailure) return error.cause;
  const details = error instanceof ArenaError ? error.details : undefined;
  if (details?.kind !== 'did-not-finish-loading') return undefined;
  // A file that does not finish loading has used up its steps.
  return details.cause === 'hang' ? 'fuel' : details.cause;
}
