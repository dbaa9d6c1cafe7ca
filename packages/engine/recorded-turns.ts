// Plays a replay's recorded actions in place of the bots' own, and puts each position to the bots that are asked.
import { ArenaError } from '../core/errors.ts';
import { OUT_OF_FUEL, type Forfeit } from '../core/forfeit.ts';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../core/grid.ts';
import { ABILITY, ACTION_NAMES, ACTOR_DEAD, ATTACK, CELL_TAKEN, DONE, ERROR, ILLEGAL, LETHAL } from '../core/round.ts';
import { MOVE, NO_TURN, whyOf, type TeamPlan, type Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { damageOf } from '../core/stats.ts';
import { TRACE_CAPS } from '../core/trace.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { Decider } from './decider.ts';
import { DecisionContext } from './decision-context.ts';
import type { Answer, Decision, RoundAnswers } from './decision.ts';
import { tryAbility } from './effects.ts';
import type { RecordedActions } from './match-input.ts';
import { blankDecision, readAction } from './read-action.ts';
import { clipped } from './untrusted.ts';
import type { World } from './world.ts';

/** One round of the replay whose actions are played. */
export interface RecordedRound extends Pick<Transition, 'before' | 'round'> {
  readonly stage: Stage;
}

/** Takes the `Decider`'s place in a match with recorded actions. */
export class RecordedTurns {
  private readonly decider: Decider;
  private readonly world: World;
  private readonly actions: RecordedActions;
  /** By index into `Stage.strategies`. */
  private readonly isAbsent: readonly boolean[];
  private recorded: RecordedRound | undefined;
  /** Whether the round in play takes every strategy's actions from the replay. */
  private isPast = false;
  private asked: number[] = [];
  private answers = new Map<number, Answer>();
  private plans: TeamPlan[] = [];

  constructor(decider: Decider, actions: RecordedActions) {
    this.decider = decider;
    this.world = decider.world;
    this.actions = actions;
    this.isAbsent = this.world.stage.strategies.map(({ name }) => decider.absent.includes(name));
  }

  startRound(recorded: RecordedRound | undefined): void {
    this.recorded = recorded;
    this.isPast = recorded !== undefined && recorded.round.number <= (this.actions.through ?? 0);
    [this.asked, this.answers, this.plans] = [[], new Map(), []];
  }

  plan(slots: readonly number[]): TeamPlan | undefined {
    const [slot] = slots;
    if (!this.repeats(slot)) return this.decider.plan(slots);
    if (this.isAsked(slot)) {
      this.decider.retention = this.isInQuestion() ? 'all' : 'nothing';
      const plan = this.decider.plan(slots);
      this.decider.retention = undefined;
      if (plan) this.plans.push(plan);
    }
    const { units } = this.world;
    const { stage, round } = this.recorded!;
    const own = round.plans?.find(
      ({ team, strategy }) => team === units.team[slot] && stage.strategies[strategy].name === this.strategyOf(slot),
    );
    this.repeatLackOfFuel(slot, own?.message);
    return own && { ...own, strategy: units.strategy[slot] };
  }

  decide(slot: number): Decision {
    if (!this.repeats(slot)) return this.decider.decide(slot);
    const decision = this.recordedDecision(slot);
    if (this.isAsked(slot)) this.ask(slot, decision);
    this.repeatLackOfFuel(slot, decision.detail?.message);
    return decision;
  }

  /** Works out what would come of the unit's answer. To be called just before its recorded action runs. */
  tryAnswer(slot: number): void {
    const answer = this.answers.get(slot);
    if (!answer) return;
    const { units, kernel } = this.world;
    const { action, direction, target, detail } = answer;
    if (units.hp[slot] === 0 && detail?.message === undefined) answer.result = ACTOR_DEAD;
    if (answer.result !== DONE) return;
    if (action === MOVE && !kernel.canStep(slot, direction)) answer.result = CELL_TAKEN;
    if (action === ABILITY) {
      const { result, use } = tryAbility(this.world, slot, target, detail!);
      answer.result = result;
      if (result === DONE) answer.detail = { ...detail, cost: use.ability.cost, cooldown: use.ability.cooldown };
    }
    if (action === ATTACK && (answer.result = kernel.checkReach(slot, target, units.range[slot])) === DONE) {
      answer.damage = damageOf(units.atk[slot], units.def[target]);
      if (answer.damage >= units.hp[target]) answer.result = LETHAL;
    }
  }

  /** Puts the recorded forfeits in place of those of the bots that were only asked, and gives what those bots said. */
  finishRound(): RoundAnswers | undefined {
    if (!this.recorded) return undefined;
    const { forfeits } = this.decider;
    const isRepeated = ({ strategy }: Forfeit) => this.isPast || this.decider.absent.includes(strategy);
    const own = forfeits.ofRound;
    const recorded = this.recorded.round.forfeits ?? [];
    forfeits.ofRound = [...own.filter((forfeit) => !isRepeated(forfeit)), ...recorded.filter(isRepeated)];
    if (!this.isPast) return undefined;
    return { asked: this.asked, bySlot: this.answers, plans: this.plans, forfeits: own };
  }

  /** A bot that is not loaded still stops its teammates where it ran out of fuel. */
  private repeatLackOfFuel(slot: number, message: string | undefined): void {
    if (message === OUT_OF_FUEL && !this.isPast) this.decider.forfeits.runDry(this.world.units.team[slot]);
  }

  private repeats(slot: number): boolean {
    if (this.isPast) return true;
    if (!this.isAbsent[this.world.units.strategy[slot]]) return false;
    if (this.recorded) return true;
    const strategy = this.strategyOf(slot);
    const problem = `The strategy "${strategy}" has to play from round ${this.decider.round.number} on.`;
    throw new ArenaError('strategy', problem, { file: this.actions.file }, { kind: 'strategy-not-loaded', strategy });
  }

  private isAsked(slot: number): boolean {
    const { units } = this.world;
    if (this.isAbsent[units.strategy[slot]]) return false;
    const name = this.strategyOf(slot);
    const isOwnSeat = ({ strategy, team = units.team[slot] }: { strategy: string; team?: number }) =>
      strategy === name && team === units.team[slot];
    return this.actions.asked?.some(isOwnSeat) ?? true;
  }

  /** Whether the round, or the position of the unit with this id, is one whose answers are wanted. */
  private isInQuestion(id?: number): boolean {
    const { question } = this.actions;
    const { number } = this.decider.round;
    if (!question || (question.round ?? number) !== number) return false;
    return id === undefined || (question.unit ?? id) === id;
  }

  private strategyOf(slot: number): string {
    return this.world.stage.strategies[this.world.units.strategy[slot]].name;
  }

  private ask(slot: number, recorded: Decision): void {
    const { decider } = this;
    const id = this.world.units.id[slot];
    const isWanted = this.isInQuestion(id);
    decider.retention = isWanted ? 'all' : 'nothing';
    const { memories, ...answer } = decider.decide(slot);
    decider.retention = undefined;
    if (memories && answer.detail?.ability === recorded.detail?.ability && answer.result !== ILLEGAL)
      recorded.memories = memories;
    if (!isWanted) return;
    this.asked.push(slot);
    const differs = !isSameAction(answer, recorded);
    const { all, focus } = this.actions.question!;
    if (!differs && !all && (focus?.unit !== id || focus.round !== decider.round.number)) return;
    const why = clipped(decider.hooks.redact?.(answer.why) ?? answer.why, TRACE_CAPS.nameLength);
    this.answers.set(slot, { ...answer, why, damage: 0, differs });
  }

  /** The recorded action is checked as any bot's would be. One that threw or was illegal fails in the same words. */
  private recordedDecision(slot: number): Decision {
    const { before, round } = this.recorded!;
    const { units, board } = this.world;
    const row = slotOf(before.units, units.id[slot]);
    const { action, result, direction, target } = round.turns;
    if (row === NO_UNIT || action[row] === NO_TURN)
      return { ...blankDecision(), result: ERROR, detail: { message: 'The replay has no turn of this unit here.' } };
    const [why, trace, detail] = [whyOf(round, row), round.traces.get(row), round.details.get(row)];
    const targetId = idAt(before, target[row]);
    if (result[row] === ILLEGAL || result[row] === ERROR) {
      const aim = { direction: direction[row], target: targetId === undefined ? NO_UNIT : board.slotOfId(targetId) };
      const { changes: _changes, ...words } = detail ?? {};
      return { action: action[row], result: result[row], why, ...aim, detail: words, memories: undefined, trace };
    }
    const step = direction[row];
    const decision = readAction(new DecisionContext(this.decider, slot), {
      type: ACTION_NAMES[action[row]],
      why,
      target: targetId,
      to: step === NO_DIRECTION ? undefined : { x: units.x[slot] + STEP_X[step], y: units.y[slot] + STEP_Y[step] },
      at: detail?.at && { x: detail.at[0], y: detail.at[1] },
      name: detail?.ability,
      rounds: detail?.rounds,
    });
    decision.trace = trace;
    return decision;
  }
}

/** The id of the unit in a slot of the round, which may be that of a unit born in it. */
export function idAt({ units, nextId }: Transition['before'], slot: number): number | undefined {
  if (slot === NO_UNIT) return undefined;
  return slot < units.count ? units.id[slot] : nextId + slot - units.count;
}

/** The `why`, the trace and the words of a failure may differ. */
function isSameAction(a: Omit<Decision, 'memories'>, b: Decision): boolean {
  const faultOf = (result: number) => (result === ILLEGAL || result === ERROR ? result : DONE);
  return (
    a.action === b.action &&
    a.target === b.target &&
    a.direction === b.direction &&
    faultOf(a.result) === faultOf(b.result) &&
    a.detail?.ability === b.detail?.ability &&
    a.detail?.rounds === b.detail?.rounds &&
    a.detail?.at?.[0] === b.detail?.at?.[0] &&
    a.detail?.at?.[1] === b.detail?.at?.[1]
  );
}
