import type { MatchInput, MatchOptions } from '../engine/match-input.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';
import { localRunner, type RunningMatch, type UserStrategy } from '../tools/match-runner.ts';
import { Heartbeat } from './heartbeat.ts';
import { LoadedStrategy } from './loaded-strategy.ts';
import type { Profile } from './profile.ts';
import type { StrategyBundle } from './strategy-module.ts';

export interface SetPlayOptions extends Pick<MatchOptions, 'probe' | 'share'> {
  readonly profile?: Profile;
}

/** Users' strategies beside the built-in ones, on the calling thread. Another thread may watch the heartbeat. */
export class StrategySet {
  readonly #loaded: readonly LoadedStrategy[];

  constructor(
    bundles: readonly StrategyBundle[],
    heartbeat = new Heartbeat(),
    private readonly objects: readonly UserStrategy[] = [],
  ) {
    this.#loaded = bundles.map(
      (bundle, index) =>
        new LoadedStrategy(bundle, {
          enter: (round, unit) => heartbeat.enter(index, round, unit),
          leave: () => heartbeat.leave(),
        }),
    );
  }

  /** Runs each file once to learn its parameters. What the files print as they load shows this once. */
  signatures(): readonly StrategySignature[] {
    return localRunner(this.start({ quiet: false })).signatures;
  }

  /** Each user's strategy in its state before any match. */
  start({ quiet } = { quiet: true }): UserStrategy[] {
    const files = this.#loaded.map((loaded) => {
      const { name, hash } = loaded.bundle;
      return { name, hash, strategy: loaded.start({ quiet }) };
    });
    return [...files, ...this.objects];
  }

  readonly locate: MatchOptions['locate'] = (name, error) =>
    this.#loaded.find(({ bundle }) => bundle.name === name)?.locate(error);

  play(input: MatchInput, { profile, ...options }: SetPlayOptions = {}): Promise<RunningMatch> {
    const users = this.start();
    return localRunner(profile ? timeAll(users, profile) : users, { ...options, locate: this.locate }).play(input);
  }
}

function timeAll(users: readonly UserStrategy[], profile: Profile): UserStrategy[] {
  const builtIn = [...BUILT_IN_STRATEGIES].map(([name, strategy]) => ({ name, hash: '', strategy }));
  return [...builtIn, ...users].map((user) => ({ ...user, strategy: profile.timed(user.name, user.strategy) }));
}
