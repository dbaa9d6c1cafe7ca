import { dirname } from 'node:path';
import type { Stage } from '../core/stage.ts';
import type { Bot } from '../engine/bot.ts';
import type { MatchInput, MatchOptions } from '../engine/match-input.ts';
import { StrategyBot } from '../engine/strategy-bot.ts';
import { isTeamStrategy, type Strategy, type StrategyTraits } from '../engine/strategy.ts';
import { TeamBot } from '../engine/team-bot.ts';
import { MatchFuel } from '../sandbox/fuel.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';
import { countInstances } from '../tools/contest.ts';
import { signaturesOf, startLocalMatch, type RunningMatch, type UserStrategy } from '../tools/match-runner.ts';
import { roundSecondsOf, type BotLauncher, type BotSource, type LaunchContext, type NodeBundle } from './bot-source.ts';
import { resetBuiltIns } from './built-ins.ts';
import { Heartbeat } from './heartbeat.ts';
import { LoadedStrategy } from './loaded-strategy.ts';
import type { Profile } from './profile.ts';
import type { PromiseWatch } from './promise-watch.ts';
import { BotWatch } from './watched-bot.ts';
import { pathRemover } from './without-paths.ts';

export interface SetPlayOptions extends Pick<MatchOptions, 'probe' | 'share'> {
  readonly profile?: Profile;
}

/** Users' strategies beside the built-in ones, as a `MatchRunner` for the calling thread. */
export class StrategySet {
  readonly #sources: readonly (BotSource | UserStrategy)[];
  /** By name, for the bots that run outside this thread's JavaScript. `load` fills it. */
  readonly #launchers = new Map<string, BotLauncher>();
  readonly #loaded: readonly LoadedStrategy[];
  readonly #heartbeat: Heartbeat;
  readonly #promises: PromiseWatch | undefined;
  readonly #redact: (text: string) => string;
  #narrowedTo: readonly (string | null)[] | undefined;

  constructor(sources: readonly (BotSource | UserStrategy)[], heartbeat = new Heartbeat(), promises?: PromiseWatch) {
    this.#redact = pathRemover(...sources.flatMap((source) => ('path' in source ? [dirname(source.path)] : [])));
    this.#sources = sources;
    this.#loaded = sources.flatMap((source, index) =>
      runsHere(source) ? [new LoadedStrategy(source, index, heartbeat, this.#redact)] : [],
    );
    this.#heartbeat = heartbeat;
    this.#promises = promises;
  }

  get stamps() {
    return this.#sources.map(({ name, hash }) => ({ name, hash }));
  }

  /** From now on only the bots with these names are loaded and run, or all of them without a list. */
  narrowTo(names: readonly (string | null)[] | undefined): void {
    this.#narrowedTo = names;
  }

  /** Runs each bot once to learn its traits. With `print`, what the bots print as they load is shown. */
  async load({ print } = { print: false }): Promise<void> {
    for (const [index, source] of this.#sources.entries()) {
      if (!this.#isWanted(source)) continue;
      if (runsHere(source)) this.#named(source.name)!.definition({ print });
      else await this.#launch(source, { heartbeat: this.#heartbeat, index, print });
    }
  }

  /** `load` comes first. */
  get signatures(): readonly StrategySignature[] {
    return signaturesOf(this.#definitions());
  }

  /** Readies the thread for a new match, and gives the engine's options for it. `load` comes first. */
  startMatch(input: MatchInput, { profile, ...options }: SetPlayOptions = {}): MatchOptions {
    const strategies = this.#definitions();
    for (const loaded of this.#loaded.filter(this.#isWanted))
      strategies.set(loaded.name, profile?.timed(loaded.name, loaded.instantiate()) ?? loaded.instantiate());
    if (profile)
      for (const [name, strategy] of BUILT_IN_STRATEGIES)
        if (!this.#sources.some((source) => source.name === name)) strategies.set(name, profile.timed(name, strategy));
    resetBuiltIns();
    this.#promises?.startMatch();
    if (this.#sources.length === 0) return { ...options, strategies };
    const instanceFor = (name: string) => {
      const instance = this.#named(name)?.instantiate();
      return instance && profile ? profile.timed(name, instance) : instance;
    };
    const fuel = new MatchFuel(input.fuel);
    let watch: BotWatch | undefined;
    const createBot = (name: string, team: number, stage: Stage): Bot | undefined => {
      const index = this.#sources.findIndex((source) => source.name === name);
      const source = this.#sources[index];
      if (index < 0 || 'strategy' in source) return undefined;
      const launcher = this.#launchers.get(name);
      const launched = launcher?.createBot(team, stage, input, fuel);
      const bot = launched && profile ? profile.timedBot(name, launched) : launched;
      const roundSeconds = roundSecondsOf(source.settings, input);
      const isWatched = launcher ? launcher.sharesThread : input.forfeit || roundSeconds < Infinity;
      if (!isWatched) return bot;
      const Adapter = isTeamStrategy(strategies.get(name)) ? TeamBot : StrategyBot;
      const own =
        bot ??
        new Adapter(
          () => instanceFor(name)!,
          (error) => this.#named(name)!.locate(error),
        );
      return (watch ??= new BotWatch(this.#heartbeat, input)).watch(own, { strategy: name, index, team, roundSeconds });
    };
    const hooks: Partial<MatchOptions> = {
      createBot,
      instanceFor,
      fuelUsed: fuel.report,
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

  async play(input: MatchInput, options?: SetPlayOptions): Promise<RunningMatch> {
    const heartbeat = this.#heartbeat;
    if (input.sandbox && this.#sources.some((source) => 'strategy' in source || !source.settings.sandbox))
      throw new Error('The match is sandboxed, and its bots were not loaded for that.');
    await this.load();
    if (this.#launchers.size > 0)
      for (const [name, count] of countInstances(input, [...this.#launchers.keys()]))
        await this.#launchers.get(name)!.prepare?.(count);
    const match = await startLocalMatch(input, this.startMatch(input, options), (round) => (heartbeat.round = round));
    return { ...match, settle: this.settle };
  }

  async #launch(source: Exclude<BotSource, NodeBundle>, context: LaunchContext): Promise<void> {
    if (!this.#launchers.has(source.name)) this.#launchers.set(source.name, await launcherFor(source, context));
  }

  readonly #isWanted = ({ name }: { name: string }) => this.#narrowedTo?.includes(name) ?? true;

  #named(name: string): LoadedStrategy | undefined {
    return this.#loaded.find((loaded) => loaded.name === name);
  }

  #definitions(): Map<string, Strategy | StrategyTraits> {
    const here = this.#loaded.filter(this.#isWanted).map((loaded) => [loaded.name, loaded.definition()] as const);
    const launched = Array.from(this.#launchers, ([name, { traits }]) => [name, traits] as const);
    return new Map<string, Strategy | StrategyTraits>([...BUILT_IN_STRATEGIES, ...here, ...launched]);
  }
}

function runsHere(source: BotSource | UserStrategy): source is NodeBundle | UserStrategy {
  return 'strategy' in source || source.kind === 'node';
}

/** Each adapter's code is loaded only when a bot needs it. */
async function launcherFor(source: Exclude<BotSource, NodeBundle>, context: LaunchContext): Promise<BotLauncher> {
  if (source.kind === 'quickjs') return (await import('./sandbox-launcher.ts')).launchSandbox(source, context);
  return (await import('./program-bots.ts')).programLauncher(source, context);
}
