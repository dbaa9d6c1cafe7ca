// The steps of a round that the rules take by themselves, in the order of docs/rules.md.
import { namedSlot } from '../core/apply-change.ts';
import type { Spawn } from '../core/changes.ts';
import { below, draw, SPAWNER_STREAM } from '../core/draws.ts';
import { SPRING } from '../core/grid.ts';
import type { Ending } from '../core/round.ts';
import { dropCrystals } from './crystals.ts';
import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** Round 0: the spawners, then the units. */
export function place(world: World, { opening }: RoundDraft): void {
  const { layout, kindOfGroup } = world.setup;
  const { count, group, team, x, y } = layout.units;
  world.stage.spawners.forEach((_, spawner) => world.apply({ type: 'spawner', spawner }, opening));
  const spawns: Spawn[] = [];
  for (let id = 0; id < count; id++) {
    spawns.push({ type: 'spawn', kind: kindOfGroup[group[id]], team: team[id], at: [x[id], y[id]] });
  }
  world.spawnAll(spawns, opening);
}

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

/** Step 4 of a round, up to the rewind. */
export function endRound(world: World, round: RoundDraft): void {
  if (world.setup.springs.length > 0) healAtSprings(world, round);
  expireBuffs(world, round);
  dropCrystals(world, round);
}

function healAtSprings(world: World, { closing }: RoundDraft): void {
  const { units, board, stage, setup } = world;
  for (let slot = 0; slot < units.count; slot++) {
    if (units.hp[slot] === 0 || stage.terrain[board.cellOf(slot)] !== SPRING) continue;
    const amount = Math.min(setup.scenario.rules.springHeal, units.maxHp[slot] - units.hp[slot]);
    if (amount > 0) world.apply({ type: 'heal', unit: units.id[slot], amount }, closing);
  }
}

function expireBuffs(world: World, { closing }: RoundDraft): void {
  const { frame } = world;
  for (const { unit, ability, stat, amount, rounds } of frame.buffs) {
    if (rounds === 1 && frame.units.hp[namedSlot(frame, unit)] > 0) {
      world.apply({ type: 'expire', unit, ability, stat, amount }, closing);
    }
  }
}

/** Step 5 of a round. */
export function endingOf(world: World, round: number): Ending | undefined {
  const { count, team } = world.units;
  // The dead are gone by now, so the first unit and the last usually show that two teams are left.
  if (count === 0 || team[0] === team[count - 1]) {
    const [first, second] = teamsOnBoard(world, 2);
    if (first === undefined) return { outcome: 'draw', winner: null };
    if (second === undefined) return { outcome: 'win', winner: first };
  }
  return round >= world.setup.scenario.rules.maxRounds ? { outcome: 'limit', winner: null } : undefined;
}

/** Up to `most` teams that still have a unit or a spawner. It looks at those, so teams that are gone cost nothing. */
export function teamsOnBoard({ stage, frame, units }: World, most: number): number[] {
  const teams = new Set<number>();
  for (let spawner = 0; spawner < stage.spawners.length && teams.size < most; spawner++) {
    if (frame.spawners.active[spawner] === 1) teams.add(stage.spawners[spawner].team);
  }
  for (let slot = 0, previous = -1; slot < units.count; slot++) {
    if (units.team[slot] === previous || units.hp[slot] === 0) continue;
    if (teams.size === most) break;
    teams.add((previous = units.team[slot]));
  }
  return [...teams];
}
