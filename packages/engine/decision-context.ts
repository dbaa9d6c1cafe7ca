import { below, draw, fractionOf, UNIT_STREAM } from '../core/draws.ts';
import { unitState, type UnitState } from '../core/figures.ts';
import { ACTION_NAMES, FIRST_FAILURE, RESULT_NAMES, type ActionName, type FailureReason } from '../core/round.ts';
import type { Trace } from '../core/trace.ts';
import type { DecisionRound, TraceRetention } from './decision.ts';
import type { Dice, Tracer, View, ViewRules } from './strategy.ts';
import { TeamSight } from './team-sight.ts';
import { loggingTracer, TraceBuilder, type TextHooks } from './tracer.ts';
import type { World } from './world.ts';

/** What the decisions and plans of one round share. */
export interface DecisionScope {
  readonly world: World;
  readonly round: DecisionRound;
  readonly hooks: TextHooks;
  retentionOf(slot: number, isPlan: boolean): TraceRetention;
  fuelOf(slot: number): number;
}

/**
 * What a decision and a plan have in common while they are being made. A bot's adapter builds `view` or `team` from
 * it. Each part is a fresh copy, made only when it is asked for.
 */
export abstract class CallContext {
  readonly world: World;
  readonly round: number;
  /** Of the unit that decides, or of the first unit that a plan commands. */
  readonly slot: number;
  /** By the latest search for a path, whose price depends on it. */
  cellsSearched = 0;
  private readonly scope: DecisionScope;
  private isOver = false;
  private draws = 0;
  private builder: TraceBuilder | undefined;

  constructor(scope: DecisionScope, slot: number) {
    this.scope = scope;
    this.world = scope.world;
    this.round = scope.round.number;
    this.slot = slot;
  }

  /** Throws once the decision or the plan is over. */
  whileOpen(): this {
    return this.isOver ? this.refuse() : this;
  }

  /** Ends the decision or the plan, and returns its trace if it has one. */
  close(): Trace | undefined {
    this.isOver = true;
    return this.builder?.finish();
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

  fuel(): number {
    return this.scope.fuelOf(this.slot);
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
    const retention = this.scope.retentionOf(this.slot, this.isPlan());
    if (retention === 'all') return this.traceBuilder().tracer();
    return loggingTracer((text) => this.traceBuilder().log(text, retention));
  }

  protected abstract isPlan(): boolean;

  /** Whose draws the dice give. */
  protected abstract diceId(): number;

  private refuse(): never {
    throw new Error(
      this.isPlan() ? 'A team is good for its own plan only.' : 'A view is good for its own decision only.',
    );
  }

  private traceBuilder(): TraceBuilder {
    return (this.builder ??= new TraceBuilder(this.world.board, this.scope.hooks));
  }

  private draw(): number {
    return draw(this.scope.round.key, UNIT_STREAM, this.diceId(), this.draws++);
  }
}

/** One unit's decision while it is being made. */
export class DecisionContext extends CallContext {
  readonly id: number;
  readonly x: number;
  readonly y: number;

  constructor(scope: DecisionScope, slot: number) {
    super(scope, slot);
    const { units } = scope.world;
    this.id = units.id[slot];
    this.x = units.x[slot];
    this.y = units.y[slot];
  }

  self(): UnitState {
    return unitState(this.world.stage, this.world.frame, this.slot);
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

  protected isPlan(): boolean {
    return false;
  }

  protected diceId(): number {
    return this.id;
  }
}

/** One team bot's plan while it is being made. */
export class PlanContext extends CallContext {
  readonly team: number;
  /** An index into `Stage.strategies`. */
  readonly strategy: number;
  /** Of the units that it commands, in ascending order. There is at least one. */
  readonly slots: readonly number[];
  readonly sight: TeamSight;
  private readonly firstId: number;

  constructor(scope: DecisionScope, slots: readonly number[]) {
    super(scope, slots[0]);
    const { units } = scope.world;
    this.team = units.team[this.slot];
    this.strategy = units.strategy[this.slot];
    this.firstId = units.id[this.slot];
    this.slots = slots;
    this.sight = new TeamSight(scope.world, slots);
  }

  protected isPlan(): boolean {
    return true;
  }

  /** No unit has a negative id, and no two plans have the same first unit. */
  protected diceId(): number {
    return -1 - this.firstId;
  }
}
