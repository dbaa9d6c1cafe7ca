import { below, draw, SPAWNER_STREAM } from '../core/draws.ts';
import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** Step 2 of a round. */
export function tickSpawners(world: World, { number, key, opening }: RoundDraft): void {
  const { active, made } = world.frame.spawners;
  for (let spawner = 0; spawner < active.length; spawner++) {
    if (active[spawner] === 0) continue;
    const { at, team, kind, delay, count } = world.stage.spawners[spawner];
    if (made[spawner] === count) {
      world.apply({ type: 'spent', spawner }, opening);
    } else if (number % (delay + 1) === 0 && world.canGrow()) {
      const free = world.board.freeAround(at[0], at[1], 8);
      if (free.length === 0) continue;
      const cell = free[below(draw(key, SPAWNER_STREAM, spawner, 0), free.length)];
      world.apply({ type: 'spawn', kind, team, at: cell, spawner }, opening);
    }
  }
}
