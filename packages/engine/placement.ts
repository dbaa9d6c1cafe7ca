import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** Round 0: the spawners, then the units. */
export function place(world: World, { opening }: RoundDraft): void {
  const { layout, kindOfGroup } = world.cast;
  const { count, group, team, x, y } = layout.units;
  world.stage.spawners.forEach((_, spawner) => world.apply({ type: 'spawner', spawner }, opening));
  for (let id = 0; id < count; id++) {
    world.apply({ type: 'spawn', kind: kindOfGroup[group[id]], team: team[id], at: [x[id], y[id]] }, opening);
  }
}
