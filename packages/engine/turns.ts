import { cloneFrame } from '../core/frame.ts';
import { arrangeTurns } from '../core/order.ts';
import { ABILITY, ACTOR_DEAD, DONE, NO_TURN, WHY_FOREST } from '../core/round.ts';
import type { TraceLevel } from '../core/trace.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { Decider } from './decider.ts';
import type { Decision } from './decision.ts';
import { runAbility } from './effects.ts';
import type { MatchInput, MatchOptions } from './match-input.ts';
import { RecordedTurns, type RecordedRound } from './recorded-turns.ts';
import type { RoundDraft } from './round-draft.ts';
import { isTeamStrategy } from './strategy.ts';
import type { World } from './world.ts';

/** Step 3 of a round. The kernel plays the pawns, and stops for each unit that has a strategy. */
export class TurnPhase {
  readonly decider: Decider;
  /** The slot whose strategy has its turn, for a crash report. */
  acting = NO_UNIT;
  /** Whether that strategy is making its team's plan. */
  isPlanning = false;
  /** Whether any strategy plays as a team, or has an adapter that may need to hear of a round's start. */
  private readonly hasPlanners: boolean;
  private readonly recordedTurns: RecordedTurns | undefined;
  /** Where plans and decisions come from. */
  private readonly source: Pick<Decider, 'plan' | 'decide'>;
  private readonly world: World;
  private readonly level: TraceLevel;
  private readonly options: MatchOptions;
  /** By slot, from a split's decision until it runs. */
  private readonly splitMemories = new Map<number, Decision['memories']>();

  constructor(world: World, input: MatchInput, options: MatchOptions) {
    this.world = world;
    this.level = input.trace;
    this.options = options;
    this.decider = new Decider(world, input, options);
    this.recordedTurns = input.recordedActions && new RecordedTurns(this.decider, input.recordedActions);
    this.source = this.recordedTurns ?? this.decider;
    this.hasPlanners = world.setup.strategies.some(
      (strategy) => strategy && (isTeamStrategy(strategy) || !('decide' in strategy)),
    );
  }

  /** Returns the slots in the order of their turns, borrowed. */
  play(round: RoundDraft, recorded?: RecordedRound): Int32Array {
    const { stage, units, columns, kernel, setup } = this.world;
    const { probe } = this.options;
    const { count } = round.turns;
    const slots = arrangeTurns(stage.order, units, columns.order.subarray(0, count), () =>
      kernel.shuffleTurns(count, round.key),
    );
    const probed = probe?.round === round.number ? slotOf(units, probe.unit) : NO_UNIT;
    if (setup.hasBots || probed !== NO_UNIT) {
      this.decider.startRound({ number: round.number, key: round.key, actors: count });
      if (this.splitMemories.size > 0) this.splitMemories.clear();
    }
    this.recordedTurns?.startRound(recorded);
    if (this.hasPlanners) this.makePlans(round);
    if (stage.turns === 'sequential') {
      const pause = probed === NO_UNIT ? 0 : Math.max(0, slots.indexOf(probed));
      this.playInSequence(round, slots, 0, pause);
      this.reportView(probed);
      this.playInSequence(round, slots, pause, count);
    } else {
      this.reportView(probed);
      this.playAtOnce(round, slots);
    }
    kernel.writeTurns(count);
    if (this.level === 'full') this.tracePawns(round);
    const answers = this.recordedTurns?.finishRound();
    if (answers) round.answers = answers;
    return slots;
  }

  private makePlans(round: RoundDraft): void {
    this.isPlanning = true;
    for (const slots of this.decider.bots.slotsByBot()) {
      this.acting = slots[0];
      const plan = this.source.plan(slots);
      if (plan) round.plans = [...(round.plans ?? []), plan];
    }
    this.isPlanning = false;
    this.acting = NO_UNIT;
  }

  private reportView(slot: number): void {
    if (slot !== NO_UNIT && this.world.units.hp[slot] > 0) this.options.probe?.report(this.decider.snapshot(slot));
  }

  private playInSequence(round: RoundDraft, slots: Int32Array, start: number, end: number): void {
    const { kernel } = this.world;
    for (let turn = start; (turn = kernel.playInSequence(turn, end, round.key)) < end; turn++) {
      const slot = (this.acting = slots[turn]);
      this.record(round, slot, this.source.decide(slot));
      this.run(round, slot);
    }
  }

  private playAtOnce(round: RoundDraft, slots: Int32Array): void {
    const { kernel } = this.world;
    const share = this.recordedTurns ? undefined : this.options.share;
    const end = slots.length;
    const shared: number[] = [];
    for (let slot = 0; (slot = kernel.decideAtOnce(slot, end, round.key)) < end; slot++) {
      if (share && this.decider.canShare(slot)) shared.push(slot);
      else this.record(round, slot, this.source.decide((this.acting = slot)));
    }
    this.acting = NO_UNIT;
    if (share && shared.length > 0) this.shareDecisions(round, shared, share);
    for (let turn = 0; (turn = kernel.runDecided(turn, end)) < end; turn++) this.run(round, slots[turn]);
  }

  private shareDecisions(round: RoundDraft, slots: readonly number[], share: NonNullable<MatchOptions['share']>): void {
    const { decider } = this;
    const { stage, frame, rewindFloor, rewound, columns } = this.world;
    const batch = {
      round: decider.round,
      frame: cloneFrame(stage, frame),
      rewindFloor,
      rewound,
      lastTurn: columns.lastTurn.slice(0, frame.units.count),
      requests: slots.map((slot) => ({ slot, memory: decider.bots.memoryOf(slot) })),
    };
    share(batch, (request) => decider.answer(request)).forEach(({ decision, memory }, index) => {
      decider.bots.setMemory(slots[index], memory);
      this.record(round, slots[index], decision);
    });
  }

  private record(round: RoundDraft, slot: number, decision: Decision): void {
    const { turns } = round;
    const { rewound, units } = this.world;
    turns.action[slot] = decision.action;
    turns.result[slot] = decision.result;
    turns.why[slot] = round.codeOfWhy(decision.why, this.options.redact);
    turns.direction[slot] = decision.direction;
    turns.target[slot] = decision.target;
    if (decision.detail) round.addDetail(slot, decision.detail);
    if (decision.trace) round.traces.set(slot, decision.trace);
    if (decision.memories) this.splitMemories.set(slot, decision.memories);
    if (rewound.size > 0) rewound.delete(units.id[slot]);
  }

  private run(round: RoundDraft, slot: number): void {
    const { world } = this;
    const { action, result, direction, target } = round.turns;
    this.acting = slot;
    this.recordedTurns?.tryAnswer(slot);
    if (world.units.hp[slot] === 0) {
      // A failure that the strategy caused is kept, with its message.
      if (round.details.get(slot)?.message === undefined) result[slot] = ACTOR_DEAD;
    } else if (result[slot] === DONE) {
      if (action[slot] === ABILITY) runAbility(world, this.decider.bots, round, slot, this.splitMemories.get(slot));
      else result[slot] = world.kernel.run(slot, action[slot], direction[slot], target[slot]);
    }
    this.acting = NO_UNIT;
  }

  private tracePawns({ turns, traces }: RoundDraft): void {
    const { isScripted, strategy } = this.world.columns;
    for (let slot = 0; slot < turns.count; slot++) {
      if (turns.action[slot] === NO_TURN || turns.why[slot] === WHY_FOREST || isScripted[strategy[slot]]) continue;
      traces.set(slot, { values: { blocked: this.world.kernel.timesBlocked(slot) } });
    }
  }
}
