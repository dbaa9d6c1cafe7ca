import type { Model, Move } from './model.ts';
import { isSamePosition, type Position, zobristHash } from './position.ts';

/** The best that can be had from a position: its value, the move that gets it, and the plan from there on. */
export interface Plan {
  readonly value: number;
  readonly move?: Move;
  readonly rest?: Plan;
}

interface Entry {
  readonly position: Position;
  readonly roundsLeft: number;
  readonly plan: Plan;
}

const END: Plan = { value: 0 };

/**
 * Dynamic programming on value(position, n) = the most, over all moves, of reward + discount × value(next, n - 1).
 * Different orders of moves often lead to the same position, which is then solved only once.
 */
export class Search {
  statesSearched = 0;
  cacheHits = 0;
  private readonly model: Model;
  private readonly discount: number;
  private readonly cache: Map<number, Entry> | undefined;

  constructor(model: Model, { discount, cache }: { readonly discount: number; readonly cache: boolean }) {
    this.model = model;
    this.discount = discount;
    this.cache = cache ? new Map() : undefined;
  }

  /** The best plan that begins with this move. */
  planAfter(position: Position, move: Move, roundsLeft: number): Required<Plan> {
    this.statesSearched++;
    const outcome = this.model.play(position, move);
    const rest = this.bestPlan(outcome.position, roundsLeft - 1);
    return { value: outcome.reward + this.discount * rest.value, move, rest };
  }

  private bestPlan(position: Position, roundsLeft: number): Plan {
    if (roundsLeft === 0 || position.hp === 0) return END;
    const hash = zobristHash(position, roundsLeft);
    const known = this.cache?.get(hash);
    // Two positions may share a hash. Comparing them keeps the cache from ever changing a choice.
    if (known?.roundsLeft === roundsLeft && isSamePosition(known.position, position)) {
      this.cacheHits++;
      return known.plan;
    }

    let plan: Plan = { value: -Infinity };
    for (const move of this.model.moves(position)) {
      const next = this.planAfter(position, move, roundsLeft);
      if (next.value > plan.value) plan = next;
    }
    this.cache?.set(hash, { position, roundsLeft, plan });
    return plan;
  }
}
