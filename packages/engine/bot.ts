import { OUT_OF_FUEL, type ForfeitCause } from '../core/forfeit.ts';
import { deadSlots } from '../core/units.ts';
import type { DecisionContext, PlanContext } from './decision-context.ts';
import type { World } from './world.ts';

/**
 * All that the engine knows of the code that plays one strategy for one team in one match. Each place where such code
 * can run has an adapter with this interface, and the adapter keeps all of the memories. Units are named by id.
 *
 * Only `plan` and `decide` may throw. An adapter that fails in any other call throws at the next of those two.
 */
export interface Bot {
  /** Whether each decision stands alone, so that another thread's copy of the bot may make it. */
  readonly isShareable?: boolean;
  /** Called before the plan in each round in which the bot has a unit. `teamSize` counts all of the team's living units. */
  startRound?(round: number, teamSize: number): void;
  /** A team bot's plan for the round. It learns of the world through `TEAM_CALLS`. */
  plan?(context: PlanContext): void;
  /** Returns the action, which the engine checks, or throws. It learns of the world through `VIEW_CALLS`. */
  decide(context: DecisionContext): unknown;
  /** What is left of this round's fuel. Without this method, fuel is unlimited. */
  fuel?(): number;
  /** The line to record with a failure, as `my-bot.ts:12`. Without `error`, the action was illegal. */
  locate(error?: unknown): string | undefined;
  /** Plain data, which the caller must not change. Undefined if the unit has no memory yet. */
  memoryOf(unit: number): unknown;
  /** Hands `memory` over to the unit. Undefined forgets the unit. */
  setMemory(unit: number, memory: unknown): void;
  /** A team bot's shared memory as plain data, to be shown to a user. */
  teamMemory?(): unknown;
  /** A copy of every memory, the team's included, in any form, for a rewind. */
  saveMemories(): unknown;
  /**
   * Takes what `saveMemories` gave, once. Undefined makes all memories start anew. If one of the bot's own units cast
   * the rewind, `keepsTeamMemory` is set, and the team's memory stays as it is now.
   */
  restoreMemories(saved: unknown, keepsTeamMemory: boolean): void;
  /** Called once, when the bot forfeits or its match is over for any reason. No call follows it. */
  close?(): void;
}

/**
 * Thrown by an adapter whose bot cannot go on. Its team forfeits, or the match stops if it is played without forfeits.
 * The message is a whole sentence, and goes into the replay.
 */
export class BotFailure extends Error {
  override readonly cause: Exclude<ForfeitCause, 'fuel'>;
  /** What the failed decision had printed. It is recorded if the match stops. */
  logs: readonly string[] = [];

  constructor(cause: BotFailure['cause'], message: string) {
    super(message);
    this.cause = cause;
  }
}

/** Thrown by an adapter whose bot has used up this round's fuel. The engine asks it nothing more in that round. */
export class OutOfFuel extends Error {
  constructor() {
    super(OUT_OF_FUEL);
  }
}

/** Stands in for a bot that has forfeited, or that is not loaded. It is never asked. */
export const NO_BOT: Bot = {
  decide: () => undefined,
  locate: () => undefined,
  memoryOf: () => undefined,
  setMemory() {},
  saveMemories: () => undefined,
  restoreMemories() {},
};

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

  /** For each bot that has living units, their slots in ascending order. */
  slotsByBot(): Iterable<readonly number[]> {
    const { units, columns } = this.world;
    const groups = new Map<number, number[]>();
    for (let slot = 0; slot < units.count; slot++) {
      if (units.hp[slot] === 0 || !columns.isScripted[units.strategy[slot]]) continue;
      const slots = groups.get(this.keyOf(slot));
      if (slots) slots.push(slot);
      else groups.set(this.keyOf(slot), [slot]);
    }
    return groups.values();
  }

  memoryOf(slot: number): unknown {
    return this.byKey.get(this.keyOf(slot))?.memoryOf(this.world.units.id[slot]);
  }

  teamMemoryOf(slot: number): unknown {
    return this.byKey.get(this.keyOf(slot))?.teamMemory?.();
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

  /** `caster` is the bot whose unit cast the rewind. */
  restoreMemories(saved: ReadonlyMap<Bot, unknown>, caster: Bot): void {
    for (const bot of this.byKey.values()) bot.restoreMemories(saved.get(bot), bot === caster);
  }

  /** Closes the bot of the unit in `slot` for good. */
  retire(slot: number): void {
    this.byKey.get(this.keyOf(slot))?.close?.();
    this.byKey.set(this.keyOf(slot), NO_BOT);
  }

  close(): void {
    for (const bot of this.byKey.values()) bot.close?.();
    this.byKey.clear();
  }
}
