// The adapter for a team strategy that runs in this thread's JavaScript.
import type { DecisionContext, PlanContext } from './decision-context.ts';
import { unplainPart } from './plain-data.ts';
import { LazyView, StrategyBot } from './strategy-bot.ts';
import type { Team, TeamStrategy } from './strategy.ts';
import { TEAM_CALLS } from './team-calls.ts';
import type { MemoryInUse } from './unit-memories.ts';

interface SavedMemories {
  readonly units: unknown;
  readonly team: unknown;
}

export class TeamBot extends StrategyBot {
  override readonly isShareable: boolean = false;
  /** Undefined until it is first used, and again whenever it has to start anew. */
  private shared: unknown;

  /** The team's memory is checked here, once a round. A check after each decision would cost an army its size squared. */
  plan(context: PlanContext): void {
    const team = this.teamOf(context);
    try {
      this.teamStrategy().plan?.(team);
    } finally {
      this.checkTeamMemory();
    }
  }

  teamMemory(): unknown {
    return unplainPart(this.shared) ? undefined : this.shared;
  }

  override saveMemories(): SavedMemories {
    return { units: super.saveMemories(), team: structuredClone(this.teamMemory()) };
  }

  override restoreMemories(saved: unknown, keepsTeamMemory?: boolean): void {
    const { units, team } = (saved ?? {}) as Partial<SavedMemories>;
    super.restoreMemories(units);
    if (!keepsTeamMemory) this.shared = team;
  }

  protected override viewOf(context: DecisionContext, memory: MemoryInUse): LazyView {
    return new LazyTeamView(context, memory, this.accessFor(context));
  }

  private teamStrategy(): TeamStrategy {
    return this.loaded() as TeamStrategy;
  }

  /** `teamMemory()` runs here if need be, so that it is never called from inside `plan` or `decide`. */
  private accessFor(context: DecisionContext | PlanContext): TeamMemoryAccess {
    if (this.shared === undefined) this.shared = this.teamStrategy().teamMemory?.() ?? {};
    return {
      get: () => context.whileOpen() && this.shared,
      set: (value) => void (this.shared = context.whileOpen() && value),
    };
  }

  private teamOf(context: PlanContext): Team {
    const calls = Object.entries(TEAM_CALLS).map(([name, call]) => {
      const answer = call.answer as (context: PlanContext, ...args: unknown[]) => unknown;
      return [name, (...args: unknown[]) => answer(context.whileOpen(), ...args)] as const;
    });
    const team = {
      ...Object.fromEntries(calls),
      round: context.round,
      rules: context.rules(),
      params: context.params(),
      dice: context.dice(),
      trace: context.tracer(),
    };
    return Object.defineProperty(team, 'teamMemory', { ...this.accessFor(context), enumerable: true }) as Team;
  }

  private checkTeamMemory(): void {
    const part = unplainPart(this.shared);
    if (!part) return;
    this.shared = undefined;
    throw new TypeError(`The team's memory holds ${part}, so it starts anew. Keep plain data, maps and sets there.`);
  }
}

interface TeamMemoryAccess {
  get(): unknown;
  set(value: unknown): void;
}

class LazyTeamView extends LazyView {
  readonly #access: TeamMemoryAccess;

  constructor(context: DecisionContext, memory: MemoryInUse, access: TeamMemoryAccess) {
    super(context, memory);
    this.#access = access;
  }

  get teamMemory(): unknown {
    return this.#access.get();
  }

  set teamMemory(value: unknown) {
    this.#access.set(value);
  }
}
// Every team bot can reach the class, so none may change it.
Object.values(Object.getOwnPropertyDescriptor(LazyTeamView.prototype, 'teamMemory')!).forEach(Object.freeze);
Object.freeze(Object.freeze(LazyTeamView).prototype);
