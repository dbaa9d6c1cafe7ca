import { OUT_OF_FUEL } from '../core/forfeit.ts';
import { ERROR, ILLEGAL, type TeamPlan, type TurnDetail } from '../core/round.ts';
import { LARGEST_TRACED_BAND, TRACE_CAPS, type TraceLevel } from '../core/trace.ts';
import { BotFailure, Bots, NO_BOT, OutOfFuel, type Bot } from './bot.ts';
import { DecisionContext, PlanContext, type DecisionScope } from './decision-context.ts';
import type { Decision, DecisionBatch, DecisionReply, DecisionRequest, DecisionRound } from './decision.ts';
import type { TraceRetention } from './decision.ts';
import { Forfeits } from './forfeits.ts';
import type { MatchInput, MatchOptions, ViewSnapshot } from './match-input.ts';
import { blankDecision, readAction } from './read-action.ts';
import { setUpMatch } from './setup.ts';
import { StrategyBot } from './strategy-bot.ts';
import { isTeamStrategy, type Strategy } from './strategy.ts';
import { TeamBot } from './team-bot.ts';
import { clipped, textOf } from './untrusted.ts';
import { VIEW_CALLS } from './view-calls.ts';
import { World } from './world.ts';

/** Asks bots for their plans and decisions. It changes nothing in the world, and whatever a bot throws becomes a failed turn. */
export class Decider implements DecisionScope {
  readonly world: World;
  readonly hooks: MatchOptions;
  readonly bots: Bots;
  readonly forfeits: Forfeits;
  round: DecisionRound = { number: 0, key: 0, actors: 0 };
  /** Overrides the trace level, for an answer that no replay stores. */
  retention: TraceRetention | undefined;
  private readonly level: TraceLevel;
  /** The strategies that are not loaded, and have only their recorded actions. */
  readonly absent: readonly string[];
  /** By `Bots.keyOf`: how many units have a turn in this round. It is counted when a decision first traces. */
  private actorsByBot: Map<number, number> | undefined;

  constructor(world: World, input: MatchInput, options: MatchOptions) {
    this.world = world;
    this.level = input.trace;
    this.absent = input.recordedActions?.absent.map(({ name }) => name) ?? [];
    this.hooks = options;
    this.bots = new Bots(world, (strategy, team) => this.createBot(strategy, team));
    this.forfeits = new Forfeits(world, this.bots, input);
  }

  startRound(round: DecisionRound): void {
    this.round = round;
    this.actorsByBot = undefined;
    this.world.board.indexIds();
  }

  /** Starts the round for the bot of these units, and has it plan. Returns what there is to record, if anything. */
  plan(slots: readonly number[]): TeamPlan | undefined {
    const { units, frame } = this.world;
    const [slot] = slots;
    const owner = { team: units.team[slot], strategy: units.strategy[slot] };
    const bot = this.bots.of(slot);
    bot.startRound?.(this.round.number, frame.teams.alive[owner.team]);
    // A forfeit in a plan leaves no record of the plan, so that repeating it needs no word from the bot.
    if (!bot.plan || this.forfeits.whyStopped(slot) !== undefined) return undefined;
    const context = new PlanContext(this, slots);
    let failure: TurnDetail | undefined;
    try {
      bot.plan(context);
    } catch (error) {
      failure = this.failureOf(error, bot, slot);
      if (error instanceof BotFailure) return void context.close();
    }
    const trace = context.close();
    return trace || failure ? { ...owner, ...(trace && { trace }), ...failure } : undefined;
  }

  decide(slot: number): Decision {
    if (this.forfeits.hasStoppedBots) {
      const message = this.forfeits.whyStopped(slot, this.world.units.id[slot]);
      if (message !== undefined) return failedDecision({ message });
    }
    return this.askBot(slot);
  }

  private askBot(slot: number): Decision {
    const bot = this.bots.of(slot);
    const context = new DecisionContext(this, slot);
    let decision: Decision;
    try {
      decision = readAction(context, bot.decide(context));
      if (decision.result === ILLEGAL) Object.assign(decision.detail!, this.describe(decision.detail!.message!, bot));
    } catch (error) {
      decision = failedDecision(this.failureOf(error, bot, slot, context.id));
      // How far the bot got may depend on the clock, and a repeated forfeit must give the same bytes.
      if (error instanceof BotFailure) {
        context.close();
        return decision;
      }
    }
    decision.trace = context.close();
    return decision;
  }

  /** Whether another thread may make this unit's decision in a simultaneous round. */
  canShare(slot: number): boolean {
    return this.bots.of(slot).isShareable === true && !this.forfeits.mayStop(slot);
  }

  /**
   * Decides with the memory that the request brings, and gives that memory away again in the reply. A teammate with a
   * higher id may have run out of fuel since the request was made, and that must not stop it.
   */
  answer({ slot, memory }: DecisionRequest): DecisionReply {
    this.bots.setMemory(slot, memory);
    const reply = { decision: this.askBot(slot), memory: this.bots.memoryOf(slot) };
    this.bots.setMemory(slot, undefined);
    return reply;
  }

  /** What a unit would know if it decided now. No bot's code runs. */
  snapshot(slot: number): ViewSnapshot {
    const context = new DecisionContext(this, slot);
    const [last, stored] = [context.last(), this.bots.memoryOf(slot)];
    const teamMemory = this.bots.teamMemoryOf(slot);
    return structuredClone({
      self: context.self(),
      params: context.params(),
      // A unit that has decided without touching its memory has the default one.
      memory: stored === undefined && last ? {} : stored,
      ...(teamMemory !== undefined && { teamMemory }),
      last,
      enemies: VIEW_CALLS.enemies.answer(context),
      allies: VIEW_CALLS.allies.answer(context),
      crystals: VIEW_CALLS.crystals.answer(context),
      abilities: VIEW_CALLS.abilities.answer(context),
    });
  }

  fuelOf(slot: number): number {
    return this.bots.of(slot).fuel?.() ?? Infinity;
  }

  retentionOf(slot: number, isPlan: boolean): TraceRetention {
    if (this.retention) return this.retention;
    if (this.level !== 'auto') return this.level === 'full' ? 'all' : 'nothing';
    if (isPlan) return 'all';
    this.actorsByBot ??= this.countActors();
    return this.actorsByBot.get(this.bots.keyOf(slot))! <= LARGEST_TRACED_BAND ? 'all' : 'logs';
  }

  private countActors(): Map<number, number> {
    const { isScripted, strategy } = this.world.columns;
    const sizes = new Map<number, number>();
    for (let slot = 0, start = 0; start < this.round.actors; start = slot) {
      // A group's units are in consecutive slots, so the map is updated once for each such run.
      const key = this.bots.keyOf(start);
      while (slot < this.round.actors && this.bots.keyOf(slot) === key) slot++;
      if (isScripted[strategy[start]]) sizes.set(key, (sizes.get(key) ?? 0) + slot - start);
    }
    return sizes;
  }

  private createBot(strategy: number, team: number): Bot {
    const { hooks, world } = this;
    const { name } = world.stage.strategies[strategy];
    if (this.absent.includes(name)) return NO_BOT;
    const definition = world.setup.strategies[strategy];
    const load = () => hooks.instanceFor?.(name, team) ?? (definition as Strategy);
    const Adapter = isTeamStrategy(definition) ? TeamBot : StrategyBot;
    return hooks.createBot?.(name, team, world.stage) ?? new Adapter(load, (error) => hooks.locate?.(name, error));
  }

  /** What to record for a throw. `unit` is the id of the unit that was deciding, and is absent for a plan. */
  private failureOf(error: unknown, bot: Bot, slot: number, unit?: number): TurnDetail {
    if (error instanceof BotFailure || error instanceof OutOfFuel) {
      return { message: this.forfeits.stop(slot, unit, error) };
    }
    const text = textOf(error);
    return this.describe(text === OUT_OF_FUEL ? `Error: ${text}` : text, bot, error);
  }

  private describe(message: string, bot: Bot, error?: unknown): TurnDetail {
    const source = bot.locate(error);
    return {
      message: clipped(this.hooks.redact?.(message) ?? message, TRACE_CAPS.textLength),
      ...(source !== undefined && { source: clipped(source, TRACE_CAPS.textLength) }),
    };
  }
}

function failedDecision(detail: TurnDetail): Decision {
  return { ...blankDecision(), result: ERROR, detail };
}

/** Makes decisions for a match that is played on another thread. */
export class DecisionWorker {
  private readonly decider: Decider;

  constructor(input: MatchInput, options: MatchOptions) {
    this.decider = new Decider(new World(setUpMatch(input, options.strategies)), input, options);
  }

  /** Takes on the batch's world, for the requests that follow. */
  load({ round, frame, rewindFloor, rewound, lastTurn }: DecisionBatch): void {
    const { world } = this.decider;
    world.show(frame);
    world.rewindFloor = rewindFloor;
    world.rewound = rewound;
    world.columns.lastTurn.set(lastTurn);
    this.decider.startRound(round);
  }

  decide(request: DecisionRequest): DecisionReply {
    return this.decider.answer(request);
  }
}
