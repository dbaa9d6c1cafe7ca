import { cloneFrame } from '../core/frame.ts';
import { ACTION_NAMES, FIRST_FAILURE, RESULT_NAMES, type ActionName, type FailureReason } from '../core/round.ts';
import { LARGEST_TRACED_BAND, type TraceLevel } from '../core/trace.ts';
import { Decider } from './decider.ts';
import { runAbility } from './effects.ts';
import type { MatchOptions } from './match-input.ts';
import type { Decision, TraceRetention, Question } from './question.ts';
import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** The turns of the units that have a strategy other than the pawn. */
export class ScriptedTurns {
  private readonly decider: Decider;
  private readonly world: World;
  private readonly level: TraceLevel;
  private readonly options: MatchOptions;
  /** Both for the round in hand. */
  private readonly bandSizes = new Map<number, number>();
  private readonly splitMemories = new Map<number, readonly [unknown, unknown]>();

  constructor(world: World, level: TraceLevel, options: MatchOptions) {
    this.world = world;
    this.level = level;
    this.options = options;
    this.decider = new Decider(world, options);
  }

  startRound(actors: number): void {
    const { world, bandSizes } = this;
    this.splitMemories.clear();
    bandSizes.clear();
    for (let slot = 0; slot < actors; slot++) {
      if (!world.cast.strategies[world.units.strategy[slot]]) continue;
      bandSizes.set(this.bandOf(slot), (bandSizes.get(this.bandOf(slot)) ?? 0) + 1);
    }
  }

  private questionFor({ number, key }: RoundDraft, slot: number): Question {
    const mind = this.world.minds.get(this.world.units.id[slot]) ?? {};
    return { round: number, key, slot, mind, keeping: this.keepingOf(slot) };
  }

  /** Shows the probe a living unit's view. */
  report(round: RoundDraft, slot: number): void {
    if (this.world.units.hp[slot] > 0) this.options.probe?.report(this.decider.snapshot(this.questionFor(round, slot)));
  }

  decide(round: RoundDraft, slot: number): void {
    this.accept(round, slot, this.decider.decide(this.questionFor(round, slot)));
  }

  /** For a simultaneous round, whose decisions cannot affect each other. */
  decideAll(round: RoundDraft, slots: readonly number[]): void {
    const { stage, frame, rewindFloor } = this.world;
    const questions = slots.map((slot) => this.questionFor(round, slot));
    const decideHere = (question: Question) => this.decider.decide(question);
    const decisions =
      this.options.share?.({ frame: cloneFrame(stage, frame), rewindFloor, questions }, decideHere) ??
      questions.map(decideHere);
    decisions.forEach((decision, index) => this.accept(round, slots[index], decision));
  }

  runAbility(round: RoundDraft, slot: number): void {
    const { ability, at } = round.details.get(slot)!;
    runAbility(this.world, round, {
      ability: this.world.cast.abilities.get(ability!)!,
      slot,
      target: round.turns.target[slot],
      at,
      memories: this.splitMemories.get(slot),
    });
  }

  /** Keeps what came of a decision for the unit's next view. */
  remember({ turns }: RoundDraft, slot: number): void {
    const { minds, units } = this.world;
    const action = ACTION_NAMES[turns.action[slot]] as ActionName;
    const failure = RESULT_NAMES[turns.result[slot]] as FailureReason;
    const last = turns.result[slot] >= FIRST_FAILURE ? { action, failure } : { action };
    minds.set(units.id[slot], { memory: minds.get(units.id[slot])?.memory, last });
  }

  private accept(round: RoundDraft, slot: number, { intent, memory, trace }: Decision): void {
    const { action, result, why, direction, target, detail, memories } = intent;
    const { turns } = round;
    turns.action[slot] = action;
    turns.result[slot] = result;
    turns.why[slot] = round.codeOfWhy(why);
    turns.direction[slot] = direction;
    turns.target[slot] = target;
    if (Object.keys(detail).length > 0) round.addDetail(slot, detail);
    if (trace) round.traces.set(slot, trace);
    if (memories) this.splitMemories.set(slot, memories);
    this.world.minds.set(this.world.units.id[slot], { memory });
  }

  private bandOf(slot: number): number {
    const { units, stage } = this.world;
    return units.team[slot] * stage.strategies.length + units.strategy[slot];
  }

  private keepingOf(slot: number): TraceRetention {
    if (this.level !== 'auto') return this.level === 'full' ? 'all' : 'nothing';
    return (this.bandSizes.get(this.bandOf(slot)) ?? 0) <= LARGEST_TRACED_BAND ? 'all' : 'logs';
  }
}
