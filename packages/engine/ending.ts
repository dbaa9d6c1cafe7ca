import type { Ending } from '../core/round.ts';
import type { World } from './world.ts';

/** Step 5 of a round. */
export function endingOf(world: World, round: number): Ending | undefined {
  const [first, second] = firstTwoTeams(world);
  if (first === undefined) return { outcome: 'draw', winner: null };
  if (second === undefined) return { outcome: 'win', winner: first };
  return round >= world.cast.scenario.rules.maxRounds ? { outcome: 'limit', winner: null } : undefined;
}

/** Of those that have units or spawners. Going by these, not by teams, costs nothing for the teams that are gone. */
function firstTwoTeams({ stage, frame, units }: World): number[] {
  let first = -1;
  for (let spawner = 0; spawner < stage.spawners.length; spawner++) {
    if (frame.spawners.active[spawner] === 0) continue;
    const { team } = stage.spawners[spawner];
    if (first < 0) first = team;
    else if (team !== first) return [first, team];
  }
  for (let slot = 0; slot < units.count; slot++) {
    if (first < 0) first = units.team[slot];
    else if (units.team[slot] !== first) return [first, units.team[slot]];
  }
  return first < 0 ? [] : [first];
}
