import { NO_DIRECTION } from '../core/grid.ts';
import { TurnOrder } from '../core/order.ts';
import { ABILITY, ACTOR_DEAD, ATTACK, CELL_TAKEN, DONE, IDLE, MOVE, NO_TURN, WHY_FOREST } from '../core/round.ts';
import type { TraceLevel } from '../core/trace.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { runAttack, runMove } from './actions.ts';
import type { MatchOptions } from './match-input.ts';
import { countBlocked, decideAsPawn } from './pawn.ts';
import { intend, type RoundDraft } from './round-draft.ts';
import { ScriptedTurns } from './scripted-turns.ts';
import type { World } from './world.ts';

/** Step 3 of a round: each unit decides on one action, and the action runs. */
export class TurnPhase {
  /** The slot whose action is running, for a crash report. */
  acting = NO_UNIT;
  private readonly world: World;
  private readonly order = new TurnOrder();
  private readonly scripted: ScriptedTurns;
  private readonly hasScripts: boolean;
  private readonly tracesPawns: boolean;
  private readonly probe: MatchOptions['probe'];
  private probed = NO_UNIT;

  constructor(world: World, level: TraceLevel, options: MatchOptions) {
    this.world = world;
    this.scripted = new ScriptedTurns(world, level, options);
    this.hasScripts = world.cast.strategies.some(Boolean);
    this.tracesPawns = level === 'full';
    this.probe = options.probe;
  }

  /** Returns the slots in the order of their turns, borrowed. */
  play(round: RoundDraft): Int32Array {
    const { stage, units } = this.world;
    const slots = this.order.arrange(stage.order, units, round.turns.count, round.key);
    if (this.hasScripts) this.scripted.startRound(slots.length);
    this.probed = this.probe?.round === round.number ? slotOf(units, this.probe.unit) : NO_UNIT;
    if (stage.turns === 'sequential') this.playInSequence(round, slots);
    else this.playAtOnce(round, slots);
    this.acting = NO_UNIT;
    return slots;
  }

  private playInSequence(round: RoundDraft, slots: Int32Array): void {
    const { units } = this.world;
    for (let turn = 0; turn < slots.length; turn++) {
      const slot = slots[turn];
      if (units.hp[slot] === 0) continue;
      this.acting = slot;
      const isScripted = !this.decideByRule(round, slot);
      if (isScripted) this.scripted.decide(round, slot);
      this.run(round, slot);
      if (isScripted) this.scripted.remember(round, slot);
    }
  }

  private playAtOnce(round: RoundDraft, slots: Int32Array): void {
    const { units } = this.world;
    const { turns } = round;
    const scripted: number[] = [];
    for (let slot = 0; slot < turns.count; slot++) {
      if (units.hp[slot] > 0 && !this.decideByRule(round, slot)) scripted.push(slot);
    }
    if (scripted.length > 0) this.scripted.decideAll(round, scripted);
    for (let turn = 0; turn < slots.length; turn++) {
      const slot = slots[turn];
      if (turns.action[slot] === NO_TURN) continue;
      this.acting = slot;
      if (units.hp[slot] > 0) this.run(round, slot);
      // A strategy's own fault stays on record, with its message.
      else if (round.details.get(slot)?.message === undefined) turns.result[slot] = ACTOR_DEAD;
      if (turns.result[slot] === CELL_TAKEN && this.isPawn(slot)) countBlocked(this.world, slot, 1);
    }
    for (const slot of scripted) this.scripted.remember(round, slot);
  }

  private isPawn(slot: number): boolean {
    return !this.hasScripts || this.world.cast.strategies[this.world.units.strategy[slot]] === undefined;
  }

  /** Decides for a unit that owes a forest a turn, or for a pawn. Returns false for any other. */
  private decideByRule(round: RoundDraft, slot: number): boolean {
    const { habits } = this.world;
    const isResting = habits.resting[slot] === 1;
    if (!isResting && !this.isPawn(slot)) return false;
    if (slot === this.probed) this.scripted.decider.show(this.scripted.questionFor(round, slot));
    if (isResting) {
      habits.resting[slot] = 0;
      intend(round.turns, slot, IDLE, DONE, WHY_FOREST, NO_DIRECTION, NO_UNIT);
    } else {
      decideAsPawn(this.world, round, slot);
      if (this.tracesPawns) round.traces.set(slot, { values: { blocked: habits.blocked[slot] } });
    }
    return true;
  }

  private run(round: RoundDraft, slot: number): void {
    if (round.turns.result[slot] !== DONE) return;
    const action = round.turns.action[slot];
    if (action === MOVE) runMove(this.world, round, slot);
    else if (action === ATTACK) runAttack(this.world, round, slot);
    else if (action === ABILITY) this.scripted.runAbility(round, slot);
  }
}
