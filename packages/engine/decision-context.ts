import { below, draw, fractionOf, UNIT_STREAM } from '../core/draws.ts';
import { unitState, type UnitState } from '../core/figures.ts';
import { ACTION_NAMES, FIRST_FAILURE, RESULT_NAMES, type ActionName, type FailureReason } from '../core/round.ts';
import type { Trace } from '../core/trace.ts';
import type { DecisionRound, TraceRetention } from './decision.ts';
import type { Dice, Tracer, View, ViewRules } from './strategy.ts';
import { TraceBuilder, type TextHooks } from './tracer.ts';
import type { World } from './world.ts';

/** What the decisions of one round share. */
export interface DecisionScope {
  readonly world: World;
  readonly round: DecisionRound;
  readonly hooks: TextHooks;
  retentionOf(slot: number): TraceRetention;
}

/**
 * One unit's decision while it is being made. A bot's adapter builds the view from it. Each part is a fresh copy,
 * made only when it is asked for.
 */
export class DecisionContext {
  readonly world: World;
  readonly round: number;
  readonly slot: number;
  readonly id: number;
  readonly x: number;
  readonly y: number;
  /** By the latest search for a path, whose price depends on it. */
  cellsSearched = 0;
  private readonly scope: DecisionScope;
  private isOver = false;
  private draws = 0;
  private builder: TraceBuilder | undefined;

  constructor(scope: DecisionScope, slot: number) {
    const { units } = scope.world;
    this.scope = scope;
    this.world = scope.world;
    this.round = scope.round.number;
    this.slot = slot;
    this.id = units.id[slot];
    this.x = units.x[slot];
    this.y = units.y[slot];
  }

  /** Throws once the decision is over. */
  whileOpen(): this {
    if (this.isOver) throw new Error('A view is good for its own decision only.');
    return this;
  }

  /** Ends the decision, and returns its trace if it has one. */
  close(): Trace | undefined {
    this.isOver = true;
    return this.builder?.finish();
  }

  self(): UnitState {
    return unitState(this.world.stage, this.world.frame, this.slot);
  }

  rules(): ViewRules {
    const { width, height, turns, moves, unlockCrystals } = this.world.stage;
    return { width, height, turns, moves, springHeal: this.world.setup.scenario.rules.springHeal, unlockCrystals };
  }

  params(): View['params'] {
    const { stage, units, setup } = this.world;
    const [kind, strategy] = [units.kind[this.slot], units.strategy[this.slot]];
    // The scenario's parameters are for the strategy that it named, not for one that a fork gave.
    return { ...(stage.kinds[kind].strategy === strategy ? setup.params[kind] : setup.strategies[strategy]?.params) };
  }

  last(): View['last'] {
    const packed = this.world.columns.lastTurn[this.slot];
    if (packed === 0) return undefined;
    const [action, result] = [ACTION_NAMES[packed >> 4] as ActionName, packed & 15];
    return result >= FIRST_FAILURE ? { action, failure: RESULT_NAMES[result] as FailureReason } : { action };
  }

  rewound(): View['rewound'] {
    const rewound = this.world.rewound.get(this.id);
    return rewound && { ...rewound };
  }

  dice(): Dice {
    return {
      random: () => fractionOf(this.draw()),
      below: (bound) => below(this.draw(), bound),
      chance: (probability) => fractionOf(this.draw()) < probability,
      pick: (items) => items[below(this.draw(), items.length)],
    };
  }

  tracer(): Tracer {
    this.builder ??= new TraceBuilder(this.world.board, this.scope.hooks);
    return this.builder.tracer(this.scope.retentionOf(this.slot));
  }

  private draw(): number {
    return draw(this.scope.round.key, UNIT_STREAM, this.id, this.draws++);
  }
}
