import type { NamedAbility } from '../core/ability.ts';
import { payForAbility } from '../core/apply-round.ts';
import type { Change } from '../core/changes.ts';
import { unitState } from '../core/figures.ts';
import { isWithin, type Cell } from '../core/grid.ts';
import { BLOCKED, CELL_TAKEN, DONE, OUT_OF_RANGE } from '../core/round.ts';
import { damageOf, type BuffStat, type Stats } from '../core/stats.ts';
import { NO_UNIT } from '../core/units.ts';
import type { RoundDraft } from './round-draft.ts';
import { gainWithinLimit, type World } from './world.ts';

/** One use of an ability. `target` is a slot. */
export interface Use {
  readonly ability: NamedAbility;
  readonly slot: number;
  readonly target: number;
  readonly at?: Cell;
  readonly memories?: readonly [unknown, unknown];
}

/** `DONE`, or why the ability cannot work as the world stands. */
export function checkUse(world: World, use: Use): number {
  const { units, board } = world;
  const { ability, slot } = use;
  switch (ability.effect) {
    case 'teleport': {
      const [x, y] = use.at!;
      if (!isWithin(x - units.x[slot], y - units.y[slot], ability.reach)) return OUT_OF_RANGE;
      return board.isFree(x, y) ? DONE : BLOCKED;
    }
    case 'damage':
      return world.kernel.checkReach(slot, use.target, ability.reach);
    case 'heal':
    case 'buff':
      return world.kernel.checkReach(slot, receiverOf(world, use), ability.reach);
    case 'split':
      return units.hp[slot] > 1 && world.canGrow() && secondCellOf(world, slot) ? DONE : BLOCKED;
    case 'rewind':
      return DONE;
  }
}

export function runAbility(world: World, round: RoundDraft, use: Use): void {
  const { ability, slot } = use;
  const result = checkUse(world, use);
  if (result !== DONE) {
    round.turns.result[slot] = result === BLOCKED ? CELL_TAKEN : result;
    return;
  }
  round.addDetail(slot, { cost: ability.cost, cooldown: ability.cooldown });
  payForAbility(world.frame, slot, round.details.get(slot)!);
  const changes: Change[] = [];
  takeEffect(world, use, changes);
  if (changes.length > 0) round.addDetail(slot, { changes });
  if (ability.effect === 'teleport') world.kernel.arrive(slot);
}

function takeEffect(world: World, use: Use, log: Change[]): void {
  const { units } = world;
  const { ability, slot } = use;
  const by = units.id[slot];
  switch (ability.effect) {
    case 'teleport':
      return world.apply({ type: 'teleport', unit: by, to: use.at!, cause: 'ability' }, log);
    case 'damage':
      for (const victim of world.board.around(use.target, ability.radius)) {
        if (units.team[victim] === units.team[slot]) continue;
        const damage = damageOf(ability.amount, units.def[victim]);
        world.apply({ type: 'damage', unit: by, target: units.id[victim], damage }, log);
      }
      return;
    case 'heal':
      return heal(world, receiverOf(world, use), ability.amount, log, by);
    case 'buff': {
      const receiver = receiverOf(world, use);
      const { name, stat, rounds } = ability;
      const amount = gainWithinLimit(units[stat][receiver], ability.amount);
      return world.apply({ type: 'buff', unit: units.id[receiver], ability: name, stat, amount, by, rounds }, log);
    }
    case 'split':
      return split(world, use, log);
    case 'rewind':
    // It takes effect at the end of the round.
  }
}

export function heal(world: World, slot: number, most: number, log: Change[], by?: number): void {
  const { id, hp, maxHp } = world.units;
  const amount = Math.min(most, maxHp[slot] - hp[slot]);
  if (amount > 0) world.apply({ type: 'heal', unit: id[slot], amount, ...(by !== undefined && { by }) }, log);
}

/** A heal or a buff goes to the target if that is a teammate. An enemy there only says whom the unit is after. */
function receiverOf({ units }: World, { slot, target }: Use): number {
  return target !== NO_UNIT && units.team[target] === units.team[slot] ? target : slot;
}

function secondCellOf({ board, units, stage }: World, slot: number): Cell | undefined {
  return board.freeAround(units.x[slot], units.y[slot], stage.moves)[0];
}

function split(world: World, { slot, memories }: Use, log: Change[]): void {
  const { units, frame, minds } = world;
  const [parent, kind, team] = [units.id[slot], units.kind[slot], units.team[slot]];
  const cells: Cell[] = [[units.x[slot], units.y[slot]], secondCellOf(world, slot)!];
  const children = [frame.nextId, frame.nextId + 1] as const;
  const stats = halfStats(world, slot);
  world.apply({ type: 'split', unit: parent, children }, log);
  children.forEach((child, nth) => {
    world.apply({ type: 'spawn', kind, team, at: cells[nth], child: { parent, stats } }, log);
    minds.set(child, { memory: structuredClone(memories ? memories[nth] : minds.get(parent)?.memory) });
  });
}

/** Buffs end with the parent. Range, speed and vision stay whole: half the default range would reach no cell. */
function halfStats({ stage, frame }: World, slot: number): Stats {
  const unit = unitState(stage, frame, slot);
  const unbuffed = (stat: BuffStat) =>
    frame.buffs
      .filter((buff) => buff.unit === unit.id && buff.stat === stat)
      .reduce((value, { amount }) => Math.max(0, value - amount), unit[stat]);
  return {
    hp: unit.hp >> 1,
    maxHp: unit.maxHp >> 1,
    atk: unbuffed('atk') >> 1,
    def: unbuffed('def') >> 1,
    range: unbuffed('range'),
    speed: unbuffed('speed'),
    vision: unbuffed('vision'),
    energy: unit.energy >> 1,
  };
}
