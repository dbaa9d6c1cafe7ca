import type { TurnEvent } from '../core/events.ts';
import type { UnitState } from '../core/figures.ts';
import type { Frame } from '../core/frame.ts';
import { directionAlong, isWithin, MOUNTAIN, squaredLength, STEP_X, STEP_Y, type Cell } from '../core/grid.ts';
import { heroReasons } from './heroes.ts';
import type { Values, Voice } from './voice.ts';

/** A turn with the board as the unit saw it. */
export interface TurnScene {
  readonly turn: TurnEvent;
  readonly seen: Frame;
  readonly self: UnitState;
  readonly target: UnitState | undefined;
  /** False for a user's strategy, even one that has taken a built-in strategy's name. */
  readonly isBuiltIn: boolean;
}

export function distanceBetween([x, y]: Cell, other: UnitState): number {
  return Math.sqrt(squaredLength(other.x - x, other.y - y));
}

/** Why the unit chose as it did. A pawn's rules are known, so its reasons are read off the board. */
export function reasonsFor(voice: Voice, scene: TurnScene): string[] {
  const { turn, self, target, isBuiltIn } = scene;
  if (turn.why === 'forest') return [voice.say('why.forest')];
  if (self.strategy === 'pawn') return pawnReasons(voice, scene);
  if (turn.type === 'fail' && turn.reason === 'error') return [];
  const stated = (isBuiltIn ? heroReasons(voice, turn, self) : undefined) ?? [
    voice.say(turn.why === 'unstated' ? 'why.unstated' : 'why.own', { strategy: self.strategy, why: turn.why }),
  ];
  return target && turn.type === 'attack' ? [...stated, rangeReason(voice, self, target)] : stated;
}

function pawnReasons(voice: Voice, { turn, seen, self, target }: TurnScene): string[] {
  if (!target) return [voice.say(self.vision === Infinity ? 'why.no-enemy' : 'why.no-enemy.vision', { ...self })];
  const reasons = [targetReason(voice, seen, self, target), rangeReason(voice, self, target)];
  if (turn.why !== 'sidestep') return reasons;
  const ahead = directionAlong(target.x - self.x, target.y - self.y, voice.stage.moves);
  const obstacle = obstacleAt(voice, seen, [self.x + STEP_X[ahead], self.y + STEP_Y[ahead]]);
  if (obstacle) reasons.push(voice.say('obstacle.ahead', { obstacle }));
  return [...reasons, voice.say('why.sidestep')];
}

function targetReason(voice: Voice, { units }: Frame, self: UnitState, target: UnitState): string {
  let nearest = target.id;
  let least = squaredLength(target.x - self.x, target.y - self.y);
  for (let slot = 0; slot < units.count; slot++) {
    if (units.team[slot] === self.team || units.hp[slot] === 0) continue;
    const squared = squaredLength(units.x[slot] - self.x, units.y[slot] - self.y);
    if (squared < least) [nearest, least] = [units.id[slot], squared];
  }
  const names = { target: voice.unit(target.id), nearer: voice.unit(nearest) };
  return voice.say(nearest === target.id ? 'why.nearest' : 'why.kept', names);
}

function rangeReason(voice: Voice, self: UnitState, target: UnitState): string {
  const isNear = isWithin(target.x - self.x, target.y - self.y, self.range);
  return voice.say(isNear ? 'why.in-range' : 'why.out-of-range', rangeValues(voice, self, target));
}

export function rangeValues(voice: Voice, self: UnitState, target: UnitState): Values {
  return {
    target: voice.unit(target.id),
    at: [target.x, target.y],
    distance: distanceBetween([self.x, self.y], target),
    range: self.range,
  };
}

/** What keeps a unit out of a cell, if anything does. */
export function obstacleAt(voice: Voice, { units, spawners }: Frame, at: Cell): string | undefined {
  const { stage } = voice;
  const [x, y] = at;
  if (x < 0 || y < 0 || x >= stage.width || y >= stage.height) return voice.say('obstacle.edge', { at });
  if (stage.terrain[y * stage.width + x] === MOUNTAIN) return voice.say('obstacle.mountain', { at });
  const spawner = stage.spawners.findIndex((it, id) => spawners.active[id] && it.at[0] === x && it.at[1] === y);
  if (spawner >= 0) return voice.say('obstacle.spawner', { at, spawner: voice.spawner(spawner) });
  for (let slot = 0; slot < units.count; slot++) {
    if (units.x[slot] === x && units.y[slot] === y && units.hp[slot] > 0) {
      return voice.say('obstacle.unit', { at, unit: voice.unit(units.id[slot]) });
    }
  }
  return undefined;
}
