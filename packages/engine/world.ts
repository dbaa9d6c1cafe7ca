import { applyChange, namedSlot } from '../core/apply-change.ts';
import { closeRound } from '../core/apply-round.ts';
import type { Change } from '../core/changes.ts';
import { copyFrame, createFrame, type Crystal, type Frame } from '../core/frame.ts';
import { LIMITS } from '../core/limits.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT, slotOf, type Units } from '../core/units.ts';
import { Board } from './board.ts';
import type { Cast } from './cast.ts';
import { Habits } from './habits.ts';
import type { Mind } from './mind.ts';

/** The frame in play, with the lookups and memories that the engine keeps in step with it. */
export class World {
  readonly cast: Cast;
  readonly stage: Stage;
  readonly frame: Frame;
  readonly units: Units;
  readonly board: Board;
  readonly habits = new Habits();
  /** By unit id. */
  minds = new Map<number, Mind>();
  readonly crystalByCell = new Map<number, Crystal>();
  /** The earliest round whose end a rewind may restore. */
  rewindFloor = 0;

  constructor(cast: Cast) {
    this.cast = cast;
    this.stage = cast.stage;
    this.frame = createFrame(cast.stage);
    this.units = this.frame.units;
    this.board = new Board(cast.stage, this.units);
  }

  /** Makes a change and notes it in `log`. */
  apply(change: Change, log: Change[]): void {
    const { stage, frame, units, board } = this;
    log.push(change);
    if (change.type === 'teleport' || change.type === 'split' || change.type === 'remove') {
      board.leave(namedSlot(frame, change.unit));
    }
    applyChange(stage, frame, change);
    switch (change.type) {
      case 'spawner':
      case 'spent':
        return board.setSpawner(stage.spawners[change.spawner].at, change.type === 'spawner');
      case 'spawn':
        this.habits.add(units.count - 1);
        return board.enter(units.count - 1);
      case 'teleport':
        return board.enter(namedSlot(frame, change.unit));
      case 'damage': {
        const target = namedSlot(frame, change.target);
        if (units.hp[target] === 0) board.leave(target);
        return;
      }
      case 'crystal':
        this.crystalByCell.set(board.cellAt(...change.at), change);
        return;
      case 'pickup':
        this.crystalByCell.delete(board.cellAt(...change.at));
    }
  }

  /** Whether the limits on living units and on ids leave room for a spawn or a split. */
  canGrow(): boolean {
    return this.board.population < LIMITS.livingUnits && this.frame.nextId < LIMITS.unitId - 1;
  }

  /** Ends a round in which the first `actors` slots took part. */
  close(actors: number): void {
    const { count } = this.units;
    const dead = closeRound(this.frame, actors);
    if (dead.length === 0) return;
    this.board.renumber(dead[0]);
    this.habits.drop(dead, count);
    for (const id of this.minds.keys()) if (slotOf(this.units, id) === NO_UNIT) this.minds.delete(id);
  }

  /** Replaces the frame with a copy of another. Habits and minds are the caller's to replace. */
  show(frame: Frame): void {
    const { units, board } = this;
    for (let slot = 0; slot < units.count; slot++) if (units.hp[slot] > 0) board.leave(slot);
    copyFrame(frame, this.frame);
    this.stage.spawners.forEach(({ at }, spawner) => board.setSpawner(at, frame.spawners.active[spawner] === 1));
    for (let slot = 0; slot < units.count; slot++) if (units.hp[slot] > 0) board.enter(slot);
    this.crystalByCell.clear();
    for (const crystal of frame.crystals) this.crystalByCell.set(board.cellAt(...crystal.at), crystal);
  }
}

/** As much of a gain as keeps a stat within its limit. */
export function gainWithinLimit(value: number, gain: number): number {
  return value === Infinity ? gain : Math.max(0, Math.min(gain, Math.floor(LIMITS.stat - value)));
}
