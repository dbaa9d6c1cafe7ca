import { below, CRYSTAL_STREAM, draw, fractionOf } from '../core/draws.ts';
import type { Cell } from '../core/grid.ts';
import type { RoundDraft } from './round-draft.ts';
import { gainWithinLimit, type World } from './world.ts';

/** Random cells to try before counting the free ones, which takes a pass over the map. */
const BLIND_TRIES = 32;

/** For a unit that has just entered a crystal's cell. */
export function takeCrystal(world: World, round: RoundDraft, slot: number): void {
  const { units, frame, setup } = world;
  const { at, stat } = frame.crystals.find(({ at: [x, y] }) => x === units.x[slot] && y === units.y[slot])!;
  const energy = gainWithinLimit(units.energy[slot], setup.scenario.crystals.energy);
  const amount = gainWithinLimit(units[stat][slot], setup.scenario.crystals[stat]);
  world.apply({ type: 'pickup', unit: units.id[slot], at, energy, stat, amount }, round.changesOf(slot));
}

export function dropCrystals(world: World, { key, closing }: RoundDraft): void {
  const { rate, max } = world.setup.scenario.crystals;
  if (rate === 0) return;
  const due = Math.floor(rate) + Number(fractionOf(draw(key, CRYSTAL_STREAM, 0, 0)) < rate % 1);
  for (let crystal = 1; crystal <= due && world.frame.crystals.length < max; crystal++) {
    let nth = 0;
    const roll = (bound: number) => below(draw(key, CRYSTAL_STREAM, crystal, nth++), bound);
    // Where everybody sees the whole map, more vision would be no gain.
    const stat = roll(2) === 1 && world.stage.kinds.some(({ stats }) => stats.vision < Infinity) ? 'vision' : 'atk';
    const at = randomEmptyCell(world, roll);
    if (!at) return;
    world.apply({ type: 'crystal', at, stat }, closing);
  }
}

function randomEmptyCell({ stage, board, columns }: World, roll: (bound: number) => number): Cell | undefined {
  const { width, terrain } = stage;
  const placeOf = (cell: number): Cell => [cell % width, Math.floor(cell / width)];
  const isEmpty = (cell: number) => board.isFree(cell % width, Math.floor(cell / width)) && !columns.hasCrystal[cell];
  for (let tries = 0; tries < BLIND_TRIES; tries++) {
    const cell = roll(terrain.length);
    if (isEmpty(cell)) return placeOf(cell);
  }
  const empty: number[] = [];
  for (let cell = 0; cell < terrain.length; cell++) if (isEmpty(cell)) empty.push(cell);
  return empty.length > 0 ? placeOf(empty[roll(empty.length)]) : undefined;
}
