import { deadSlots } from '../core/units.ts';
import type { DecisionContext } from './decision-context.ts';
import type { World } from './world.ts';

/**
 * All that the engine knows of the code that plays one strategy for one team. Each place where such code can run has
 * an adapter with this interface, and the adapter keeps its units' memories. Units are named by id.
 */
export interface Bot {
  /** Returns the action, which the engine checks, or throws. It learns of the world through `VIEW_CALLS`. */
  decide(context: DecisionContext): unknown;
  /** The line to record with a failure, as `my-bot.ts:12`. Without `error`, the action was illegal. */
  locate(error?: unknown): string | undefined;
  /** Plain data, which the caller must not change. Undefined if the unit has no memory yet. */
  memoryOf(unit: number): unknown;
  /** Hands `memory` over to the unit. Undefined forgets the unit. */
  setMemory(unit: number, memory: unknown): void;
  /** A copy of every memory, in any form, for a rewind. */
  saveMemories(): unknown;
  /** Takes what `saveMemories` gave, once. Undefined forgets every unit. */
  restoreMemories(saved: unknown): void;
}

/** A match's bots. Each is made when it is first needed. */
export class Bots {
  private readonly world: World;
  private readonly create: (strategy: number, team: number) => Bot;
  private readonly byKey = new Map<number, Bot>();

  constructor(world: World, create: (strategy: number, team: number) => Bot) {
    this.world = world;
    this.create = create;
  }

  /** A number that the units of one team with one strategy share. */
  keyOf(slot: number): number {
    const { units, stage } = this.world;
    return units.team[slot] * stage.strategies.length + units.strategy[slot];
  }

  /** The unit must not be a pawn. */
  of(slot: number): Bot {
    const { units } = this.world;
    const key = this.keyOf(slot);
    let bot = this.byKey.get(key);
    if (!bot) this.byKey.set(key, (bot = this.create(units.strategy[slot], units.team[slot])));
    return bot;
  }

  memoryOf(slot: number): unknown {
    return this.byKey.get(this.keyOf(slot))?.memoryOf(this.world.units.id[slot]);
  }

  setMemory(slot: number, memory: unknown): void {
    const bot = memory === undefined ? this.byKey.get(this.keyOf(slot)) : this.of(slot);
    bot?.setMemory(this.world.units.id[slot], memory);
  }

  /** To be called before the dead lose their slots. */
  forgetDead(): void {
    if (this.byKey.size > 0) for (const slot of deadSlots(this.world.units)) this.setMemory(slot, undefined);
  }

  saveMemories(): Map<Bot, unknown> {
    return new Map(Array.from(this.byKey.values(), (bot) => [bot, bot.saveMemories()]));
  }

  restoreMemories(saved: ReadonlyMap<Bot, unknown>): void {
    for (const bot of this.byKey.values()) bot.restoreMemories(saved.get(bot));
  }
}
