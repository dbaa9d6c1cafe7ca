import { ERROR, ILLEGAL } from '../core/round.ts';
import { LARGEST_TRACED_BAND, TRACE_CAPS, type TraceLevel } from '../core/trace.ts';
import { Bots, type Bot } from './bot.ts';
import { DecisionContext, type DecisionScope } from './decision-context.ts';
import type { Decision, DecisionBatch, DecisionReply, DecisionRequest, DecisionRound } from './decision.ts';
import type { TraceRetention } from './decision.ts';
import type { MatchInput, MatchOptions, ViewSnapshot } from './match-input.ts';
import { blankDecision, readAction } from './read-action.ts';
import { setUpMatch } from './setup.ts';
import { StrategyBot } from './strategy-bot.ts';
import { clipped, textOf } from './untrusted.ts';
import { VIEW_CALLS } from './view-calls.ts';
import { World } from './world.ts';

/** Asks bots for their decisions. It changes nothing in the world, and whatever a bot throws becomes a failed turn. */
export class Decider implements DecisionScope {
  readonly world: World;
  readonly hooks: MatchOptions;
  readonly bots: Bots;
  round: DecisionRound = { number: 0, key: 0, actors: 0 };
  private readonly level: TraceLevel;
  /** By `Bots.keyOf`: how many units have a turn in this round. It is counted when a decision first traces. */
  private bandSizes: Map<number, number> | undefined;

  constructor(world: World, level: TraceLevel, options: MatchOptions) {
    this.world = world;
    this.level = level;
    this.hooks = options;
    this.bots = new Bots(world, (strategy, team) => {
      const { name } = world.stage.strategies[strategy];
      const load = () => options.instanceFor?.(name, team) ?? world.setup.strategies[strategy]!;
      return new StrategyBot(load, (error) => options.locate?.(name, error));
    });
  }

  startRound(round: DecisionRound): void {
    this.round = round;
    this.bandSizes = undefined;
    this.world.board.indexIds();
  }

  decide(slot: number): Decision {
    const bot = this.bots.of(slot);
    const context = new DecisionContext(this, slot);
    let decision: Decision;
    try {
      decision = readAction(context, bot.decide(context));
      if (decision.result === ILLEGAL) this.describeFailure(decision, bot);
    } catch (error) {
      decision = { ...blankDecision(), result: ERROR, detail: { message: textOf(error) } };
      this.describeFailure(decision, bot, error);
    }
    decision.trace = context.close();
    return decision;
  }

  /** Decides with the memory that the request brings, and gives that memory away again in the reply. */
  answer({ slot, memory }: DecisionRequest): DecisionReply {
    this.bots.setMemory(slot, memory);
    const reply = { decision: this.decide(slot), memory: this.bots.memoryOf(slot) };
    this.bots.setMemory(slot, undefined);
    return reply;
  }

  /** What a unit would know if it decided now. No bot's code runs. */
  snapshot(slot: number): ViewSnapshot {
    const context = new DecisionContext(this, slot);
    const [last, stored] = [context.last(), this.bots.memoryOf(slot)];
    return structuredClone({
      self: context.self(),
      params: context.params(),
      // A unit that has decided without touching its memory has the default one.
      memory: stored === undefined && last ? {} : stored,
      last,
      enemies: VIEW_CALLS.enemies.answer(context),
      allies: VIEW_CALLS.allies.answer(context),
      crystals: VIEW_CALLS.crystals.answer(context),
      abilities: VIEW_CALLS.abilities.answer(context),
    });
  }

  retentionOf(slot: number): TraceRetention {
    if (this.level !== 'auto') return this.level === 'full' ? 'all' : 'nothing';
    this.bandSizes ??= this.countBands();
    return this.bandSizes.get(this.bots.keyOf(slot))! <= LARGEST_TRACED_BAND ? 'all' : 'logs';
  }

  private countBands(): Map<number, number> {
    const { isScripted, strategy } = this.world.columns;
    const sizes = new Map<number, number>();
    for (let slot = 0, start = 0; start < this.round.actors; start = slot) {
      // Units of one group are in consecutive slots, so the map is updated once for each stretch.
      const key = this.bots.keyOf(start);
      while (slot < this.round.actors && this.bots.keyOf(slot) === key) slot++;
      if (isScripted[strategy[start]]) sizes.set(key, (sizes.get(key) ?? 0) + slot - start);
    }
    return sizes;
  }

  private describeFailure({ detail = {} }: Decision, bot: Bot, error?: unknown): void {
    const { message = '' } = detail;
    detail.message = clipped(this.hooks.redact?.(message) ?? message, TRACE_CAPS.textLength);
    const source = bot.locate(error);
    if (source !== undefined) detail.source = clipped(source, TRACE_CAPS.textLength);
  }
}

/** Makes decisions for a match that is played on another thread. */
export class DecisionWorker {
  private readonly decider: Decider;

  constructor(input: MatchInput, options: MatchOptions) {
    this.decider = new Decider(new World(setUpMatch(input, options.strategies)), input.trace, options);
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
