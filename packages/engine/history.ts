import { cloneFrame, type Frame } from '../core/frame.ts';
import { ABILITY, DONE } from '../core/round.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { Bot, Bots } from './bot.ts';
import { FIGHTER_BYTES } from './kernel-memory.ts';
import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** The world at the end of a round. */
interface Snapshot {
  readonly round: number;
  readonly frame: Frame;
  /** The kernel's state: pawns' targets, and which units lose their next turn to a forest. */
  readonly fighters: Uint8Array;
  readonly lastTurn: Uint8Array;
  readonly rewound: World['rewound'];
  readonly memories: Map<Bot, unknown>;
  /** By unit id: the energy spent in the rounds since. */
  readonly spentSince: Map<number, number>;
}

/** A rewind that has been paid for, and waits for the end of its round. */
export interface RewindRequest {
  readonly unit: number;
  readonly rounds: number;
}

/** The last few rounds' worlds, kept in matches where somebody can rewind. */
export class History {
  private readonly world: World;
  private readonly bots: Bots;
  private readonly depth: number;
  private snapshots: Snapshot[] = [];

  static of(world: World, bots: Bots): History | undefined {
    const depths = world.stage.abilities.map((ability) => (ability.effect === 'rewind' ? ability.rounds : 0));
    return depths.some(Boolean) ? new History(world, bots, Math.max(...depths)) : undefined;
  }

  private constructor(world: World, bots: Bots, depth: number) {
    this.bots = bots;
    this.world = world;
    this.depth = depth;
  }

  /** Notes the energy spent in a round, and finds the first living unit that cast a rewind. Call it before `World.close`. */
  noteAbilities({ turns, details }: RoundDraft, order: Int32Array): RewindRequest | undefined {
    const { id, hp } = this.world.units;
    let request: RewindRequest | undefined;
    for (const slot of order) {
      if (turns.action[slot] !== ABILITY || turns.result[slot] !== DONE) continue;
      const { cost = 0, rounds } = details.get(slot)!;
      for (const { spentSince } of this.snapshots) spentSince.set(id[slot], (spentSince.get(id[slot]) ?? 0) + cost);
      if (rounds !== undefined && hp[slot] > 0) request ??= { unit: id[slot], rounds };
    }
    return request;
  }

  /** Undoes the current round and `rounds` more. */
  rewind(round: RoundDraft, { unit, rounds }: RewindRequest): void {
    const { world, bots } = this;
    const { frame, units } = world;
    const to = Math.max(round.number - 1 - rounds, world.rewindFloor);
    const earlier = this.snapshots.find((snapshot) => snapshot.round === to)!;
    const { nextId } = frame;
    const ownCooldowns = frame.cooldowns.filter((cooldown) => cooldown.unit === unit);
    const ownBot = bots.of(slotOf(units, unit));
    const ownMemory = bots.memoryOf(slotOf(units, unit));
    const ownLastTurn = world.columns.lastTurn[slotOf(units, unit)];

    world.show(earlier.frame);
    world.columns.fighters.set(earlier.fighters);
    world.columns.lastTurn.set(earlier.lastTurn);
    world.rewound = earlier.rewound;
    bots.restoreMemories(earlier.memories, ownBot);
    frame.nextId = nextId;
    for (const [id, spent] of earlier.spentSince) {
      const slot = slotOf(units, id);
      const canRewind = slot !== NO_UNIT && world.abilitiesOf(slot).some(({ effect }) => effect === 'rewind');
      if (canRewind) units.energy[slot] = Math.max(0, units.energy[slot] - spent);
    }
    const ownSlot = slotOf(units, unit);
    if (ownSlot !== NO_UNIT) {
      bots.setMemory(ownSlot, ownMemory);
      world.columns.lastTurn[ownSlot] = ownLastTurn;
      world.rewound.set(unit, { round: round.number, toRound: to });
      frame.cooldowns = [...frame.cooldowns.filter((cooldown) => cooldown.unit !== unit), ...ownCooldowns];
    }
    world.rewindFloor = round.number;
    this.snapshots = [];
    round.rewind = { unit, to, frame: cloneFrame(world.stage, frame) };
  }

  saveSnapshot(round: number): void {
    const { stage, frame, columns, rewound } = this.world;
    if (this.snapshots.length > this.depth) this.snapshots.shift();
    this.snapshots.push({
      round,
      frame: cloneFrame(stage, frame),
      fighters: columns.fighters.slice(0, frame.units.count * FIGHTER_BYTES),
      lastTurn: columns.lastTurn.slice(0, frame.units.count),
      rewound: new Map(rewound),
      memories: this.bots.saveMemories(),
      spentSince: new Map(),
    });
  }
}
