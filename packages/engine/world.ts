import type { NamedAbility } from '../core/ability.ts';
import { applyChange, creditKill, namedSlot } from '../core/apply-change.ts';
import { applyOpening, closeRound } from '../core/apply-round.ts';
import type { Change, Spawn } from '../core/changes.ts';
import { abilityNames } from '../core/figures.ts';
import { copyFrame, createFrame, type Crystal, type Frame } from '../core/frame.ts';
import { LIMITS } from '../core/limits.ts';
import type { Stage } from '../core/stage.ts';
import type { CrystalStat } from '../core/stats.ts';
import { NO_UNIT, UNIT_COLUMNS, type Units } from '../core/units.ts';
import { Board } from './board.ts';
import { canSplit, type MatchSetup } from './setup.ts';
import type { Columns } from './kernel-memory.ts';
import { startKernel, type Kernel } from './kernel.ts';
import { PlaceIndex } from './place-index.ts';
import { Regions } from './regions.ts';
import type { Point, View } from './strategy.ts';

/** The frame in play, with the kernel and the lookups kept in step with it. */
export class World {
  readonly setup: MatchSetup;
  readonly stage: Stage;
  /** Its units' columns lie in the kernel's memory. */
  readonly frame: Frame;
  readonly units: Units;
  readonly kernel: Kernel;
  readonly columns: Columns;
  readonly board: Board;
  readonly regions: Regions;
  /** Whether units' memories can be copied in this match: by a split, for a rewind, or to another thread. */
  readonly copiesMemories: boolean;
  readonly crystals = new PlaceIndex<Point & { readonly stat: CrystalStat }>();
  /** The spawners that are not spent. */
  readonly spawners = new PlaceIndex<Point & { readonly team: number }>();
  /** By unit id, from a unit's own rewind until its next decision. */
  rewound = new Map<number, View['rewound']>();
  /** The earliest round whose end a rewind may restore. */
  rewindFloor = 0;
  /** The living units. */
  private population = 0;
  /** By kind, then by strategy. */
  private readonly abilityLists: (readonly NamedAbility[])[][];

  constructor(setup: MatchSetup, onCrystal: (slot: number) => void = () => {}) {
    this.setup = setup;
    this.stage = setup.stage;
    this.frame = createFrame(setup.stage);
    const onKill = (killer: number, victim: number) => {
      creditKill(this.frame, killer, victim);
      this.population--;
    };
    ({ kernel: this.kernel, columns: this.columns } = startKernel(setup, { onKill, onCrystal }));
    this.units = Object.assign(this.frame.units, ...UNIT_COLUMNS.map((name) => ({ [name]: this.columns[name] })));
    this.board = new Board(setup.stage, this.units, this.columns.occupants);
    this.regions = new Regions(setup.stage);
    const { turns, abilities } = setup.stage;
    this.copiesMemories =
      turns === 'simultaneous' || canSplit(setup.stage) || abilities.some(({ effect }) => effect === 'rewind');
    this.abilityLists = setup.stage.kinds.map(() => []);
  }

  /** Makes a change and notes it in `log`. */
  apply(change: Change, log: Change[]): void {
    const { stage, frame, units, board, columns } = this;
    log.push(change);
    if (change.type === 'teleport' || change.type === 'split' || change.type === 'remove') {
      this.leave(namedSlot(frame, change.unit));
    }
    applyChange(stage, frame, change);
    if ('unit' in change) this.kernel.brief(namedSlot(frame, change.unit));
    switch (change.type) {
      case 'spawner':
        return this.addSpawner(change.spawner);
      case 'spent':
        this.spawners.remove(stage.spawners[change.spawner].at);
        return board.setSpawner(stage.spawners[change.spawner].at, false);
      case 'spawn':
        this.kernel.enlist(units.count - 1);
        return this.enter(units.count - 1);
      case 'teleport':
        return this.enter(namedSlot(frame, change.unit));
      case 'damage': {
        const target = namedSlot(frame, change.target);
        if (units.hp[target] === 0) this.leave(target);
        return;
      }
      case 'crystal':
        return this.addCrystal(change);
      case 'pickup':
        this.crystals.remove(change.at);
        columns.hasCrystal[board.cellAt(...change.at)] = 0;
    }
  }

  /** Does what `apply` would for each, and is far quicker for an army. */
  spawnAll(spawns: readonly Spawn[], log: Change[]): void {
    const first = this.units.count;
    applyOpening(this.stage, this.frame, spawns);
    for (let index = 0; index < spawns.length; index++) {
      log.push(spawns[index]);
      this.kernel.enlist(first + index);
      this.enter(first + index);
    }
  }

  /** False if `other` is `NO_UNIT`. */
  areEnemies(slot: number, other: number): boolean {
    return other !== NO_UNIT && this.units.team[other] !== this.units.team[slot];
  }

  abilitiesOf(slot: number): readonly NamedAbility[] {
    const { stage, frame, units, setup } = this;
    const ofKind = this.abilityLists[units.kind[slot]];
    return (ofKind[units.strategy[slot]] ??= abilityNames(stage, frame, slot).map((name) =>
      setup.abilities.get(name)!,
    ));
  }

  /** Whether the limits on living units and on ids leave room for a spawn or a split. */
  canGrow(): boolean {
    return this.population < LIMITS.livingUnits && this.frame.nextId < LIMITS.unitId - 1;
  }

  /** Ends a round in which the first `actors` slots took part. */
  close(actors: number): void {
    this.kernel.forgetDead(this.units.count);
    if (closeRound(this.frame, actors).length > 0) this.kernel.forgetRanks();
  }

  /** Replaces the frame with a copy of another. What the units remember is the caller's to replace. */
  show(frame: Frame): void {
    const { units, board, columns } = this;
    for (let slot = 0; slot < units.count; slot++) if (units.hp[slot] > 0) this.leave(slot);
    for (const { at } of this.frame.crystals) columns.hasCrystal[board.cellAt(...at)] = 0;
    copyFrame(frame, this.frame);
    this.crystals.clear();
    this.spawners.clear();
    for (const crystal of frame.crystals) this.addCrystal(crystal);
    this.stage.spawners.forEach(({ at }, spawner) => {
      if (frame.spawners.active[spawner] === 1) this.addSpawner(spawner);
      else board.setSpawner(at, false);
    });
    this.kernel.forgetRanks();
    for (let slot = 0; slot < units.count; slot++) {
      this.kernel.brief(slot);
      if (units.hp[slot] > 0) this.enter(slot);
    }
  }

  private addCrystal({ at: [x, y], stat }: Crystal): void {
    this.crystals.add({ x, y, stat });
    this.columns.hasCrystal[this.board.cellAt(x, y)] = 1;
  }

  private addSpawner(spawner: number): void {
    const { at, team } = this.stage.spawners[spawner];
    this.spawners.add({ x: at[0], y: at[1], team });
    this.board.setSpawner(at, true);
  }

  private enter(slot: number): void {
    this.kernel.enter(slot);
    this.population++;
  }

  private leave(slot: number): void {
    this.kernel.leave(slot);
    this.population--;
  }
}

/** The gain, reduced if it would take the stat past its limit. */
export function gainWithinLimit(value: number, gain: number): number {
  return value === Infinity ? gain : Math.max(0, Math.min(gain, Math.floor(LIMITS.stat - value)));
}
