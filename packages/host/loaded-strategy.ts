import { writeSync } from 'node:fs';
import { inspect } from 'node:util';
import { ArenaError } from '../core/errors.ts';
import { unitIdOf } from '../engine/strategy-bot.ts';
import { defineTeamStrategy, isTeamStrategy, type Strategy, type Team, type View } from '../engine/strategy.ts';
import type { Params } from '../scenario/scenario.ts';
import type { UserStrategy } from '../tools/match-runner.ts';
import type { NodeBundle } from './bot-source.ts';
import { putBack, takeAdditions, type Addition } from './built-ins.ts';
import { strategyIn } from '../engine/check-strategy.ts';
import { current } from './guards.ts';
import type { Heartbeat } from './heartbeat.ts';
import { PACKAGE_NAME } from './module-scope.ts';
import { StrategyModule } from './strategy-module.ts';

const STANDARD_ERROR = 2;
const ONLY_IMPORT = `Beside types, a strategy imports one thing from arena:\n  import { defineStrategy } from '${PACKAGE_NAME}';\nA team strategy imports defineTeamStrategy in its place.`;

/** What a strategy threw, with its line if that is known. */
class StrategyFailure extends Error {
  readonly source: string | undefined;

  constructor(message: string, source: string | undefined) {
    super(message);
    this.source = source;
  }

  /** The message already begins with the name of the error that it stands for. */
  override toString(): string {
    return this.message;
  }
}

/** One running copy of a strategy, with its own module variables and its own additions to the built-ins. */
export class Instance {
  /** The instance whose code is running now. */
  static running: Instance | undefined;
  readonly owner: LoadedStrategy;
  #additions: readonly Addition[] | undefined;

  constructor(owner: LoadedStrategy) {
    this.owner = owner;
  }

  enter(view?: View | Team): void {
    Instance.running = this;
    current.inStrategy = true;
    current.view = view;
    if (this.#additions) putBack(this.#additions);
  }

  leave(): void {
    this.#additions = takeAdditions();
    Instance.running = current.view = undefined;
    current.inStrategy = false;
  }
}

/** A user's strategy on the calling thread: a compiled file, or an object. */
export class LoadedStrategy {
  readonly name: string;
  readonly hash: string;
  /** Its place in the list that the heartbeat's watcher has too. */
  readonly index: number;
  readonly #source: StrategyModule | Strategy;
  readonly #heartbeat: Heartbeat;
  readonly #redact: (text: string) => string;
  #definition: Strategy | undefined;
  #decide: unknown;

  constructor(
    source: NodeBundle | UserStrategy,
    index: number,
    heartbeat: Heartbeat,
    redact: (text: string) => string,
  ) {
    this.name = source.name;
    this.hash = source.hash;
    this.index = index;
    this.#source = 'strategy' in source ? source.strategy : new StrategyModule(source);
    this.#heartbeat = heartbeat;
    this.#redact = redact;
  }

  /** An instance that only tells the parameters and abilities. `print` shows what the file logs as it loads. */
  definition({ print } = { print: false }): Strategy {
    return (this.#definition ??= this.instantiate(print));
  }

  /** Runs the file afresh, so that its variables hold nothing from another team or match. An object is used as it is. */
  instantiate(print = false): Strategy {
    const instance = new Instance(this);
    const own = this.#source instanceof StrategyModule ? this.#load(this.#source, instance, print) : this.#source;
    this.#decide = Reflect.get(own, 'decide');
    const { icon, params, ranges, abilities } = own;
    const decide = (view?: View) => own.decide(view!);
    const memory = own.memory && (() => this.#guarded(instance, () => own.memory!()));
    const guarded = {
      icon,
      params,
      ranges,
      abilities,
      memory,
      decide: (view: View) => this.#guarded(instance, decide, view, unitIdOf(view)),
    };
    if (!isTeamStrategy(own)) return guarded;
    return defineTeamStrategy<Params, unknown, unknown>({
      ...guarded,
      teamMemory: own.teamMemory && (() => this.#guarded(instance, () => own.teamMemory!())),
      plan: own.plan && ((team) => this.#guarded(instance, () => own.plan!(team), team)),
    });
  }

  /** See `MatchOptions.locate`. */
  locate(error?: unknown): string | undefined {
    if (!(this.#source instanceof StrategyModule)) return undefined;
    const line = error instanceof StrategyFailure ? error.source : this.#source.lineOfReturn(this.#decide);
    return line ?? this.#source.bundle.entry;
  }

  /** Describes what the strategy threw, in words that are fit for a replay. */
  failureOf(thrown: unknown): StrategyFailure {
    const isText = thrown instanceof Error || typeof thrown === 'string';
    const message = this.#redact(isText ? String(thrown) : inspect(thrown, { breakLength: Infinity }));
    return new StrategyFailure(
      message,
      this.#source instanceof StrategyModule ? this.#source.lineOfThrow(thrown) : undefined,
    );
  }

  #load(module: StrategyModule, instance: Instance, print: boolean): Strategy {
    const { file } = module.bundle;
    const log = (line: string) => {
      if (current.view) current.view.trace.log(this.#redact(line));
      else if (print) writeSync(STANDARD_ERROR, `${line}\n`);
    };
    try {
      const exports = this.#guarded(instance, () => module.evaluate(log));
      return strategyIn(exports, file);
    } catch (error) {
      // Once a match is on, it is the turn that fails.
      if (!(error instanceof StrategyFailure) || this.#definition) throw error;
      const place = error.source === undefined ? '' : ` at ${error.source}`;
      const fix = /define(Team)?Strateg|import_arena_replay/.test(error.message) ? `\n${ONLY_IMPORT}` : '';
      throw new ArenaError('strategy', `${file} threw an error as it loaded${place}: ${error.message}${fix}`, { file });
    }
  }

  #guarded<Result, Seen extends View | Team>(
    instance: Instance,
    call: (view?: Seen) => Result,
    view?: Seen,
    unit?: number,
  ): Result {
    if (this.#source instanceof StrategyModule) this.#source.forgetExits();
    this.#heartbeat.enter(this.index, unit);
    try {
      instance.enter(view);
      try {
        return call(view);
      } finally {
        instance.leave();
      }
    } catch (error) {
      throw this.failureOf(error);
    } finally {
      this.#heartbeat.leave();
    }
  }
}
