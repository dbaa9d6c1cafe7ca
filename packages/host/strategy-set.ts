import { dirname } from 'node:path';
import type { MatchInput, MatchOptions } from '../engine/match-input.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';
import {
  localRunner,
  startLocalMatch,
  strategiesWith,
  type LocalMatch,
  type RunningMatch,
  type UserStrategy,
} from '../tools/match-runner.ts';
import { resetBuiltIns } from './built-ins.ts';
import { installGuards } from './guards.ts';
import { Heartbeat } from './heartbeat.ts';
import { LoadedStrategy } from './loaded-strategy.ts';
import type { Profile } from './profile.ts';
import type { PromiseWatch } from './promise-watch.ts';
import type { StrategyBundle } from './strategy-module.ts';
import { pathRemover } from './without-paths.ts';

export interface SetPlayOptions extends Pick<MatchOptions, 'probe' | 'share'> {
  readonly profile?: Profile;
}

/** Users' strategies beside the built-in ones, as a `MatchRunner` for the calling thread. */
export class StrategySet {
  readonly #loaded: readonly LoadedStrategy[];
  readonly #heartbeat: Heartbeat;
  readonly #promises: PromiseWatch | undefined;
  readonly #redact: (text: string) => string;

  constructor(
    sources: readonly (StrategyBundle | UserStrategy)[],
    heartbeat = new Heartbeat(),
    promises?: PromiseWatch,
  ) {
    this.#redact = pathRemover(...sources.flatMap((source) => ('path' in source ? [dirname(source.path)] : [])));
    this.#loaded = sources.map((source, index) => new LoadedStrategy(source, index, heartbeat, this.#redact));
    this.#heartbeat = heartbeat;
    this.#promises = promises;
  }

  get stamps() {
    return this.#loaded.map(({ name, hash }) => ({ name, hash }));
  }

  /** Runs each file to learn its parameters. Only now is what the files print as they load shown. */
  get signatures(): readonly StrategySignature[] {
    return localRunner(this.#definitions({ print: true })).signatures;
  }

  /** Fresh instances, for a caller that plays them on this thread itself. */
  start(): UserStrategy[] {
    installGuards();
    return this.#loaded.map((loaded) => ({ name: loaded.name, hash: loaded.hash, strategy: loaded.instantiate() }));
  }

  /** Readies the thread for a new match, and gives the engine's options for it. */
  startMatch({ profile, ...options }: SetPlayOptions = {}): MatchOptions {
    const strategies = strategiesWith(this.#definitions());
    for (const loaded of this.#loaded)
      strategies.set(loaded.name, profile?.timed(loaded.name, loaded.instantiate()) ?? loaded.instantiate());
    if (profile)
      for (const [name, strategy] of BUILT_IN_STRATEGIES)
        if (!this.#named(name)) strategies.set(name, profile.timed(name, strategy));
    resetBuiltIns();
    this.#promises?.startMatch();
    if (this.#loaded.length === 0) return { ...options, strategies };
    const hooks = {
      instanceFor: (name: string) => {
        const instance = this.#named(name)?.instantiate();
        return instance && profile ? profile.timed(name, instance) : instance;
      },
      locate: (name: string, error?: unknown) => this.#named(name)?.locate(error),
      redact: this.#redact,
      onLog: (line: string) => this.#heartbeat.log(line),
    };
    return { ...options, strategies, ...hooks };
  }

  /** See `RunningMatch.settle`. */
  get settle(): RunningMatch['settle'] {
    return this.#promises?.settle;
  }

  async play(input: MatchInput, options?: SetPlayOptions): Promise<LocalMatch> {
    const heartbeat = this.#heartbeat;
    const match = startLocalMatch(input, this.startMatch(options), (round) => (heartbeat.round = round));
    return { ...match, settle: this.settle };
  }

  #named(name: string): LoadedStrategy | undefined {
    return this.#loaded.find((loaded) => loaded.name === name);
  }

  #definitions(options?: { print: boolean }): UserStrategy[] {
    return this.#loaded.map((loaded) => ({
      name: loaded.name,
      hash: loaded.hash,
      strategy: loaded.definition(options),
    }));
  }
}
