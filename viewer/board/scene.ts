import type { Change } from '../../packages/core/changes.ts';
import { cloneFrame, type Frame } from '../../packages/core/frame.ts';
import { squaredLength, type Cell } from '../../packages/core/grid.ts';
import type { Selection } from '../../packages/core/moment.ts';
import type { Transition, Round } from '../../packages/core/round.ts';
import type { Stage } from '../../packages/core/stage.ts';
import { NO_UNIT, slotOf } from '../../packages/core/units.ts';
import type { RoundView } from '../playback/round-view.ts';

/** One step of the world: a round, a single turn or a rewind. A unit has the same slot in both frames. */
export interface Scene {
  readonly stage: Stage;
  readonly round: Round;
  /** The world as the round found it. */
  readonly before: Frame;
  readonly from: Frame;
  readonly to: Frame;
  /** The slots whose turns lie between the two. */
  readonly actors: Int32Array;
  readonly changes: readonly Change[];
  readonly kind: 'round' | 'turn' | 'rewind';
}

const NOBODY = new Int32Array(0);

export function sceneOf(transition: RoundView, turn: number | undefined): Scene {
  const { round } = transition;
  const still = stillOf(transition);
  if (turn !== undefined) {
    const actors = transition.turnSlots.subarray(turn, turn + 1);
    const changes = round.details.get(actors[0])?.changes ?? [];
    return {
      ...still,
      from: transition.afterTurns(turn),
      to: transition.afterTurns(turn + 1),
      actors,
      changes,
      kind: 'turn',
    };
  }
  if (round.rewind) return { ...still, from: undoneFrame(transition), kind: 'rewind' };
  if (round.number === 0) return still;
  const ofTurns = [...round.details.values()].flatMap(({ changes }) => changes ?? []);
  const changes = [...round.opening, ...ofTurns, ...round.closing];
  return { ...still, from: transition.before, to: transition.played, actors: transition.actors, changes };
}

/** A scene of only the world after the round, which is cheap to make. */
export function stillOf({ stage, before, round, after }: Transition & { readonly stage: Stage }): Scene {
  return { stage, round, before, from: after, to: after, actors: NOBODY, changes: [], kind: 'round' };
}

/** The restored units, each where it stood just before the rewind, or at 0 hp if it had died. */
function undoneFrame({ stage, after, played }: RoundView): Frame {
  const frame = cloneFrame(stage, after);
  const { units } = frame;
  for (let slot = 0; slot < units.count; slot++) {
    const old = slotOf(played.units, units.id[slot]);
    if (old === NO_UNIT) units.hp[slot] = 0;
    else for (const column of ['x', 'y', 'hp'] as const) units[column][slot] = played.units[column][old];
  }
  return frame;
}

/** Where a unit is drawn when the scene is this far along, from 0 to 1. */
export function placeOf({ from, to }: Scene, slot: number, progress: number): Cell {
  const [x, y] = [to.units.x[slot], to.units.y[slot]];
  if (progress === 1 || slot >= from.units.count) return [x, y];
  const left = 1 - ease(progress);
  return [x + (from.units.x[slot] - x) * left, y + (from.units.y[slot] - y) * left];
}

export function placeOfUnit(scene: Scene, id: number, progress: number): Cell | undefined {
  const slot = slotOf(scene.to.units, id);
  return slot === NO_UNIT ? undefined : placeOf(scene, slot, progress);
}

export function ease(progress: number): number {
  return progress * progress * (3 - 2 * progress);
}

/** The slots of the units that were killed. Those that split or were removed leave without a death. */
export function victimsOf({ from, to, changes }: Scene): number[] {
  const left = new Set(
    changes.flatMap((change) => (change.type === 'split' || change.type === 'remove' ? change.unit : [])),
  );
  const victims: number[] = [];
  const { hp, id, count } = to.units;
  for (let slot = 0; slot < count; slot++) {
    if (hp[slot] === 0 && (slot >= from.units.count || from.units.hp[slot] > 0) && !left.has(id[slot]))
      victims.push(slot);
  }
  return victims;
}

export interface Pick {
  readonly selection: Selection;
  readonly at: Cell;
}

/**
 * What is at a cell: a unit, else a spawner, else a unit that has just died there, else the cell itself.
 * `slack` also takes the nearest unit within that many cells, for when cells are too small to aim at.
 */
export function pickAt(stage: Stage, { units, spawners }: Frame, at: Cell, slack = 0): Pick | undefined {
  const [x, y] = at;
  if (x < 0 || y < 0 || x >= stage.width || y >= stage.height) return undefined;
  let [nearest, nearestGap] = [-1, slack * slack + 1];
  for (let slot = 0; slot < units.count; slot++) {
    const gap = squaredLength(units.x[slot] - x, units.y[slot] - y) + (units.hp[slot] > 0 ? 0 : 0.5);
    if (gap < nearestGap) [nearest, nearestGap] = [slot, gap];
  }
  const spawner = stage.spawners.findIndex(
    ({ at: [column, row] }, id) => column === x && row === y && spawners.active[id],
  );
  if (spawner >= 0) return { selection: { kind: 'spawner', id: spawner }, at };
  if (nearest < 0) return { selection: { kind: 'cell', at }, at };
  return { selection: { kind: 'unit', id: units.id[nearest] }, at: [units.x[nearest], units.y[nearest]] };
}
