import { cloneFrame, type Frame } from '../core/frame.ts';
import { ABILITY, DONE } from '../core/round.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { abilitiesOfUnit } from './ability-state.ts';
import { FIGHTER_BYTES } from './kernel-memory.ts';
import type { Mind } from './mind.ts';
import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** The world at the end of a round. */
interface Snapshot {
  readonly round: number;
  readonly frame: Frame;
  /** The kernel's records: pawns' targets, and who owes a forest a turn. */
  readonly fighters: Uint8Array;
  readonly minds: Map<number, Mind>;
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
  private readonly depth: number;
  private snapshots: Snapshot[] = [];

  static of(world: World): History | undefined {
    const depths = world.stage.abilities.map((ability) => (ability.effect === 'rewind' ? ability.rounds : 0));
    return depths.some(Boolean) ? new History(world, Math.max(...depths)) : undefined;
  }

  private constructor(world: World, depth: number) {
    this.world = world;
    this.depth = depth;
  }

  /** Notes the round's spending, and finds the first living unit in its order that cast a rewind. Slots must still hold. */
  review({ turns, details }: RoundDraft, order: Int32Array): RewindRequest | undefined {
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

  /** Undoes the round in hand and `rounds` more. */
  rewind(round: RoundDraft, { unit, rounds }: RewindRequest): void {
    const { world } = this;
    const { frame, units } = world;
    const to = Math.max(round.number - 1 - rounds, world.rewindFloor);
    const earlier = this.snapshots.find((snapshot) => snapshot.round === to)!;
    const { nextId } = frame;
    const ownCooldowns = frame.cooldowns.filter((cooldown) => cooldown.unit === unit);
    const mind = { ...world.minds.get(unit), rewound: { round: round.number, toRound: to } };

    world.show(earlier.frame);
    world.columns.fighters.set(earlier.fighters);
    world.minds = earlier.minds;
    frame.nextId = nextId;
    for (const [id, spent] of earlier.spentSince) {
      const slot = slotOf(units, id);
      const isThief = slot !== NO_UNIT && abilitiesOfUnit(world, slot).some(({ effect }) => effect === 'rewind');
      if (isThief) units.energy[slot] = Math.max(0, units.energy[slot] - spent);
    }
    if (slotOf(units, unit) !== NO_UNIT) {
      world.minds.set(unit, mind);
      frame.cooldowns = [...frame.cooldowns.filter((cooldown) => cooldown.unit !== unit), ...ownCooldowns];
    }
    world.rewindFloor = round.number;
    this.snapshots = [];
    round.rewind = { unit, to, frame: cloneFrame(world.stage, frame) };
  }

  keep(round: number): void {
    const { stage, frame, columns, minds } = this.world;
    if (this.snapshots.length > this.depth) this.snapshots.shift();
    this.snapshots.push({
      round,
      frame: cloneFrame(stage, frame),
      fighters: columns.fighters.slice(0, frame.units.count * FIGHTER_BYTES),
      minds: structuredClone(minds),
      spentSince: new Map(),
    });
  }
}
