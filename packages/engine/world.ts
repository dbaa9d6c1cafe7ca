import { applyChange, creditKill, namedSlot } from '../core/apply-change.ts';
import { closeRound } from '../core/apply-round.ts';
import type { Change } from '../core/changes.ts';
import { copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { LIMITS } from '../core/limits.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT, slotOf, UNIT_COLUMNS, type Units } from '../core/units.ts';
import { Board } from './board.ts';
import type { MatchSetup } from './cast.ts';
import type { Columns } from './kernel-memory.ts';
import { startKernel, type Kernel } from './kernel.ts';
import type { Mind } from './mind.ts';

/** The frame in play, with the kernel's lookups and the units' minds kept in step with it. */
export class World {
  readonly cast: MatchSetup;
  readonly stage: Stage;
  /** Its units' columns lie in the kernel's memory. */
  readonly frame: Frame;
  readonly units: Units;
  readonly kernel: Kernel;
  readonly columns: Columns;
  readonly board: Board;
  /** By unit id. */
  minds = new Map<number, Mind>();
  /** The earliest round whose end a rewind may restore. */
  rewindFloor = 0;
  /** The living units. */
  private population = 0;

  constructor(cast: MatchSetup, onCrystal: (slot: number) => void = () => {}) {
    this.cast = cast;
    this.stage = cast.stage;
    this.frame = createFrame(cast.stage);
    const onKill = (killer: number, victim: number) => {
      creditKill(this.frame, killer, victim);
      this.population--;
    };
    ({ kernel: this.kernel, columns: this.columns } = startKernel(cast, { onKill, onCrystal }));
    this.units = Object.assign(this.frame.units, ...UNIT_COLUMNS.map((name) => ({ [name]: this.columns[name] })));
    this.board = new Board(cast.stage, this.units, this.columns.occupants);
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
      case 'spent':
        return board.setSpawner(stage.spawners[change.spawner].at, change.type === 'spawner');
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
      case 'pickup':
        columns.hasCrystal[board.cellAt(...change.at)] = change.type === 'crystal' ? 1 : 0;
    }
  }

  /** Whether the limits on living units and on ids leave room for a spawn or a split. */
  canGrow(): boolean {
    return this.population < LIMITS.livingUnits && this.frame.nextId < LIMITS.unitId - 1;
  }

  /** Ends a round in which the first `actors` slots took part. */
  close(actors: number): void {
    this.kernel.forgetDead(this.units.count);
    if (closeRound(this.frame, actors).length === 0) return;
    for (const id of this.minds.keys()) if (slotOf(this.units, id) === NO_UNIT) this.minds.delete(id);
  }

  /** Replaces the frame with a copy of another. The fighters' habits and the minds are the caller's to replace. */
  show(frame: Frame): void {
    const { units, board, columns } = this;
    for (let slot = 0; slot < units.count; slot++) if (units.hp[slot] > 0) this.leave(slot);
    for (const { at } of this.frame.crystals) columns.hasCrystal[board.cellAt(...at)] = 0;
    copyFrame(frame, this.frame);
    for (const { at } of frame.crystals) columns.hasCrystal[board.cellAt(...at)] = 1;
    this.stage.spawners.forEach(({ at }, spawner) => board.setSpawner(at, frame.spawners.active[spawner] === 1));
    for (let slot = 0; slot < units.count; slot++) {
      this.kernel.brief(slot);
      if (units.hp[slot] > 0) this.enter(slot);
    }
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

/** As much of a gain as keeps a stat within its limit. */
export function gainWithinLimit(value: number, gain: number): number {
  return value === Infinity ? gain : Math.max(0, Math.min(gain, Math.floor(LIMITS.stat - value)));
}
