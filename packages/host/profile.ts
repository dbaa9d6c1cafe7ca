import type { Bot } from '../engine/bot.ts';
import { isTeamStrategy, type Strategy, type Team, type View } from '../engine/strategy.ts';

export interface StrategyTime {
  readonly strategy: string;
  decisions: number;
  totalMs: number;
  slowest: { readonly ms: number; readonly round: number; readonly unit: number };
}

/** Times the decisions of one match. A team's plans count in its strategy's total. */
export class Profile {
  readonly #times = new Map<string, StrategyTime>();

  /** Of the strategies that made a decision, the costliest first. */
  get times(): StrategyTime[] {
    return [...this.#times.values()].filter(({ decisions }) => decisions > 0).sort((a, b) => b.totalMs - a.totalMs);
  }

  timed(name: string, strategy: Strategy): Strategy {
    const time = this.#timeOf(name);
    const plan = isTeamStrategy(strategy) && { plan: (team: Team) => timing(time, () => strategy.plan?.(team)) };
    const decide = (view: View) =>
      timing(
        time,
        () => strategy.decide(view),
        view.round,
        () => view.self.id,
      );
    return { ...strategy, ...plan, decide };
  }

  /** The same for a bot that runs outside this thread's JavaScript. */
  timedBot(name: string, bot: Bot): Bot {
    const time = this.#timeOf(name);
    const [plan, decide] = [bot.plan?.bind(bot), bot.decide.bind(bot)];
    if (plan) bot.plan = (context) => timing(time, () => plan(context));
    bot.decide = (context) =>
      timing(
        time,
        () => decide(context),
        context.round,
        () => context.id,
      );
    return bot;
  }

  #timeOf(strategy: string): StrategyTime {
    if (!this.#times.has(strategy))
      this.#times.set(strategy, { strategy, decisions: 0, totalMs: 0, slowest: { ms: -1, round: 0, unit: 0 } });
    return this.#times.get(strategy)!;
  }
}

/** A plan has no `round` and no `unit`. */
function timing<Result>(time: StrategyTime, call: () => Result, round = 0, unit?: () => number): Result {
  const startedAtMs = performance.now();
  try {
    return call();
  } finally {
    const ms = performance.now() - startedAtMs;
    time.totalMs += ms;
    if (unit) time.decisions++;
    if (unit && ms > time.slowest.ms) time.slowest = { ms, round, unit: unit() };
  }
}
