import { writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { inspect } from 'node:util';
import { ArenaError } from '../core/errors.ts';
import type { Strategy, View } from '../engine/strategy.ts';
import { strategyIn } from './check-strategy.ts';
import { steadyGlobals } from './steady-globals.ts';
import { PACKAGE_NAME, StrategyModule, type StrategyBundle } from './strategy-module.ts';
import { pathRemover } from './without-paths.ts';

const STANDARD_ERROR = 2;
const ONLY_IMPORT = `Beside types, a strategy imports one thing from arena:\n  import { defineStrategy } from '${PACKAGE_NAME}';`;

/** Told whenever a strategy's own code starts and stops running. */
export interface Pulse {
  enter(round?: number, unit?: number): void;
  leave(): void;
}

/** What a strategy threw, with a message that is fit for a replay. */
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

/** A user's strategy on the calling thread, one match at a time. */
export class LoadedStrategy {
  readonly bundle: StrategyBundle;
  readonly #pulse: Pulse;
  readonly #module: StrategyModule;
  readonly #withoutPaths: (text: string) => string;
  #view: View | undefined;
  #decide: unknown;
  #quiet = false;

  constructor(bundle: StrategyBundle, pulse: Pulse) {
    this.bundle = bundle;
    this.#pulse = pulse;
    this.#withoutPaths = pathRemover(dirname(bundle.path));
    const surroundings = { dice: () => this.#view?.dice, log: (line: string) => this.#log(line) };
    this.#module = new StrategyModule(bundle, () => steadyGlobals(surroundings));
  }

  /** Runs the file afresh, so that its variables hold nothing from an earlier match. `quiet` drops what it prints. */
  start({ quiet }: { quiet: boolean }): Strategy {
    this.#quiet = quiet;
    const own = this.#load();
    this.#decide = Reflect.get(own, 'decide');
    const { icon, params, ranges, abilities } = own;
    const memory = own.memory && (() => this.#guarded(() => own.memory!()));
    return { icon, params, ranges, abilities, memory, decide: (view) => this.#guarded(() => own.decide(view), view) };
  }

  /** See `MatchOptions.locate`. */
  locate(error?: unknown): string {
    const thrownAt = error instanceof StrategyFailure ? error.source : undefined;
    return thrownAt ?? this.#module.lineOfReturn(this.#decide) ?? this.bundle.entry;
  }

  #load(): Strategy {
    const { file } = this.bundle;
    try {
      return strategyIn(
        this.#guarded(() => this.#module.evaluate()),
        file,
      );
    } catch (error) {
      if (!(error instanceof StrategyFailure)) throw error;
      const place = error.source === undefined ? '' : ` at ${error.source}`;
      const fix = /defineStrateg|import_arena_replay/.test(error.message) ? `\n${ONLY_IMPORT}` : '';
      throw new ArenaError('strategy', `${file} threw an error as it loaded${place}: ${error.message}${fix}`, { file });
    }
  }

  #guarded<Result>(call: () => Result, view?: View): Result {
    this.#view = view;
    this.#module.forgetReturn();
    this.#pulse.enter(view?.round, view?.self.id);
    try {
      return call();
    } catch (error) {
      throw new StrategyFailure(this.#withoutPaths(describeThrown(error)), this.#module.lineOfError(error));
    } finally {
      this.#pulse.leave();
      this.#view = undefined;
    }
  }

  #log(line: string): void {
    if (this.#view) this.#view.trace.log(this.#withoutPaths(line));
    else if (!this.#quiet) writeSync(STANDARD_ERROR, `${line}\n`);
  }
}

function describeThrown(thrown: unknown): string {
  return thrown instanceof Error || typeof thrown === 'string'
    ? String(thrown)
    : inspect(thrown, { breakLength: Infinity });
}
