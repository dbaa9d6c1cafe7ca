import { isTeamStrategy, type Strategy, type Team } from '../engine/strategy.ts';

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
    const time = this.#times.get(name) ?? {
      strategy: name,
      decisions: 0,
      totalMs: 0,
      slowest: { ms: -1, round: 0, unit: 0 },
    };
    this.#times.set(name, time);
    const plan = isTeamStrategy(strategy) && {
      plan(team: Team) {
        const startedAtMs = performance.now();
        try {
          strategy.plan?.(team);
        } finally {
          time.totalMs += performance.now() - startedAtMs;
        }
      },
    };
    return {
      ...strategy,
      ...plan,
      decide(view) {
        const startedAtMs = performance.now();
        try {
          return strategy.decide(view);
        } finally {
          const ms = performance.now() - startedAtMs;
          time.decisions++;
          time.totalMs += ms;
          if (ms > time.slowest.ms) time.slowest = { ms, round: view.round, unit: view.self.id };
        }
      },
    };
  }
}
