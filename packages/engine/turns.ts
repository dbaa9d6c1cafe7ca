import { arrangeTurns } from '../core/order.ts';
import { ABILITY, ACTOR_DEAD, DONE, NO_TURN, WHY_FOREST } from '../core/round.ts';
import type { TraceLevel } from '../core/trace.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { MatchOptions } from './match-input.ts';
import type { RoundDraft } from './round-draft.ts';
import { ScriptedTurns } from './scripted-turns.ts';
import type { World } from './world.ts';

/** Step 3 of a round. The kernel plays the pawns, and stops for each unit that has a strategy. */
export class TurnPhase {
  /** The slot whose strategy has its turn, for a crash report. */
  acting = NO_UNIT;
  private readonly world: World;
  private readonly scripted: ScriptedTurns;
  private readonly level: TraceLevel;
  private readonly probe: MatchOptions['probe'];

  constructor(world: World, level: TraceLevel, options: MatchOptions) {
    this.world = world;
    this.scripted = new ScriptedTurns(world, level, options);
    this.level = level;
    this.probe = options.probe;
  }

  /** Returns the slots in the order of their turns, borrowed. */
  play(round: RoundDraft): Int32Array {
    const { stage, units, columns, kernel, cast } = this.world;
    const { count } = round.turns;
    const slots = arrangeTurns(stage.order, units, columns.order.subarray(0, count), () =>
      kernel.shuffleTurns(count, round.key),
    );
    if (cast.strategies.some(Boolean)) this.scripted.startRound(count);
    const probed = this.probe?.round === round.number ? slotOf(units, this.probe.unit) : NO_UNIT;
    if (stage.turns === 'sequential') {
      const pause = probed === NO_UNIT ? 0 : Math.max(0, slots.indexOf(probed));
      this.playInSequence(round, slots, 0, pause);
      this.scripted.report(round, probed);
      this.playInSequence(round, slots, pause, count);
    } else {
      this.scripted.report(round, probed);
      this.playAtOnce(round, slots);
    }
    kernel.writeTurns(count);
    if (this.level === 'full') this.tracePawns(round);
    return slots;
  }

  private playInSequence(round: RoundDraft, slots: Int32Array, start: number, end: number): void {
    const { kernel } = this.world;
    for (let turn = start; (turn = kernel.playInSequence(turn, end, round.key)) < end; turn++) {
      this.acting = slots[turn];
      this.scripted.decide(round, slots[turn]);
      this.run(round, slots[turn]);
      this.scripted.remember(round, slots[turn]);
    }
  }

  private playAtOnce(round: RoundDraft, slots: Int32Array): void {
    const { kernel } = this.world;
    const end = slots.length;
    const asked: number[] = [];
    for (let slot = 0; (slot = kernel.decideAtOnce(slot, end, round.key)) < end; slot++) asked.push(slot);
    if (asked.length > 0) this.scripted.decideAll(round, asked);
    for (let turn = 0; (turn = kernel.runDecided(turn, end)) < end; turn++) this.run(round, slots[turn]);
    for (const slot of asked) this.scripted.remember(round, slot);
  }

  private run(round: RoundDraft, slot: number): void {
    const { action, result, direction, target } = round.turns;
    this.acting = slot;
    if (this.world.units.hp[slot] === 0) {
      // A strategy's own fault stays on record, with its message.
      if (round.details.get(slot)?.message === undefined) result[slot] = ACTOR_DEAD;
    } else if (result[slot] === DONE) {
      if (action[slot] === ABILITY) this.scripted.runAbility(round, slot);
      else result[slot] = this.world.kernel.run(slot, action[slot], direction[slot], target[slot]);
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
