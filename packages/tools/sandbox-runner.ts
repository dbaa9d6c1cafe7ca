// A runner for bots in QuickJS that needs nothing of Node's, and so works in a browser. It has no hang timer.
import type { Bot } from '../engine/bot.ts';
import type { MatchOptions } from '../engine/match-input.ts';
import type { StrategyTraits } from '../engine/strategy.ts';
import type { StrategyStamp } from '../replay/replay.ts';
import { MatchFuel } from '../sandbox/fuel.ts';
import type { SandboxedStrategy } from '../sandbox/sandbox-bot.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';
import { countInstances, type ContestRules } from './contest.ts';
import { signaturesOf, startLocalMatch, type MatchRunner } from './match-runner.ts';

export interface SandboxedUser extends StrategyStamp {
  readonly strategy: SandboxedStrategy;
}

/** Is given each team's bot as it is made, and returns the one that the engine is to call. */
export type BotWatcher = (bot: Bot, seat: { strategy: string; team: number; seed: string }) => Bot;

/** Plays on the calling thread. `rules` come from `contestRules`. */
export function sandboxRunner(
  users: readonly SandboxedUser[],
  rules: ContestRules,
  watch: BotWatcher = (bot) => bot,
): MatchRunner {
  const byName = new Map(users.map(({ name, strategy }) => [name, strategy]));
  const traits = users.map(({ name, strategy }) => [name, strategy.traits] as const);
  const strategies = new Map<string, StrategyTraits>([...BUILT_IN_STRATEGIES, ...traits]);
  return {
    stamps: users.map(({ name, hash }) => ({ name, hash })),
    signatures: signaturesOf(strategies),
    rules,
    async play(input) {
      for (const [name, count] of countInstances(input, [...byName.keys()])) await byName.get(name)!.prepare(count);
      const fuel = new MatchFuel(input.fuel);
      const createBot: MatchOptions['createBot'] = (strategy, team) => {
        const bot = byName.get(strategy)?.createBot(fuel.tankOf(team));
        return bot && watch(bot, { strategy, team, seed: input.seed });
      };
      return startLocalMatch(input, { strategies, createBot, fuelUsed: fuel.report });
    },
  };
}
