// What each effect of an ability needs and does, in one table.
import type { AbilityOf, EffectName, NamedAbility } from '../core/ability.ts';
import { payForAbility } from '../core/apply-round.ts';
import type { Change } from '../core/changes.ts';
import { unitState } from '../core/figures.ts';
import { timersOf } from '../core/frame.ts';
import { isWithin, type Cell } from '../core/grid.ts';
import { BLOCKED, CELL_TAKEN, DONE, OUT_OF_RANGE, type TurnDetail } from '../core/round.ts';
import { damageOf, type BuffStat, type Stats } from '../core/stats.ts';
import { NO_UNIT } from '../core/units.ts';
import type { Bots } from './bot.ts';
import type { Decision } from './decision.ts';
import { unplainPart } from './plain-data.ts';
import type { RoundDraft } from './round-draft.ts';
import { cellOfPoint, formatCell, type Fields } from './untrusted.ts';
import { gainWithinLimit, type World } from './world.ts';

/** One use of an ability. `slot` is the user's, and `target` a slot too. */
export interface AbilityUse<Ability = NamedAbility> {
  readonly world: World;
  readonly ability: Ability;
  readonly slot: number;
  readonly target: number;
  at?: Cell;
  rounds?: number;
  memories?: Decision['memories'];
}

interface Effect<Ability> {
  /**
   * Copies the effect's own fields from a bot's action into `use`. If they are illegal, it returns the end of a
   * sentence that starts with the ability's name.
   */
  read?(use: AbilityUse<Ability>, action: Fields): string | undefined;
  /** `DONE`, or why it cannot work as the world stands. It is asked at the decision, and again when the action runs. */
  check(use: AbilityUse<Ability>): number;
  /** `make` applies a change to the world, and records it with the turn. */
  apply(use: AbilityUse<Ability>, make: (change: Change) => void, bots: Bots): void;
}

const EFFECT_TABLE: { readonly [Name in EffectName]: Effect<AbilityOf<Name> & { readonly name: string }> } = {
  teleport: {
    read(use, { at }) {
      const cell = cellOfPoint(at);
      if (!cell || !use.world.board.contains(...cell)) return 'needs "at": a cell of the map as { x, y }';
      use.at = cell;
      const isSeen = isAimedWithin(use, use.world.units.vision[use.slot]);
      return isSeen ? undefined : `needs a cell in sight, and ${formatCell(cell)} is not`;
    },
    check(use) {
      if (!isAimedWithin(use, use.ability.reach)) return OUT_OF_RANGE;
      return use.world.board.isFree(...use.at!) ? DONE : BLOCKED;
    },
    apply({ world, slot, at }, make) {
      make({ type: 'teleport', unit: world.units.id[slot], to: at!, cause: 'ability' });
      world.kernel.arrive(slot);
    },
  },

  damage: {
    read: ({ world, slot, target }) => (world.areEnemies(slot, target) ? undefined : 'needs an enemy as its target'),
    check: ({ world, slot, target, ability }) => world.kernel.checkReach(slot, target, ability.reach),
    apply({ world, slot, target, ability }, make) {
      const { id, def } = world.units;
      for (const victim of world.board.around(target, ability.radius)) {
        if (!world.areEnemies(slot, victim)) continue;
        make({ type: 'damage', unit: id[slot], target: id[victim], damage: damageOf(ability.amount, def[victim]) });
      }
    },
  },

  heal: {
    check: checkReceiver,
    apply(use, make) {
      const { id, hp, maxHp } = use.world.units;
      const receiver = receiverOf(use);
      const amount = Math.min(use.ability.amount, maxHp[receiver] - hp[receiver]);
      if (amount > 0) make({ type: 'heal', unit: id[receiver], amount, by: id[use.slot] });
    },
  },

  buff: {
    check: checkReceiver,
    apply(use, make) {
      const { units } = use.world;
      const { name, stat, rounds } = use.ability;
      const receiver = receiverOf(use);
      const amount = gainWithinLimit(units[stat][receiver], use.ability.amount);
      make({ type: 'buff', unit: units.id[receiver], ability: name, stat, amount, by: units.id[use.slot], rounds });
    },
  },

  split: {
    read(use, { memories }) {
      if (memories === undefined) return undefined;
      if (!Array.isArray(memories) || memories.length !== 2 || unplainPart(memories)) {
        return 'needs "memories" to be two pieces of plain data';
      }
      use.memories = [memories[0], memories[1]];
      return undefined;
    },
    check: (use) => (use.world.units.hp[use.slot] > 1 && use.world.canGrow() && secondCellOf(use) ? DONE : BLOCKED),
    apply(use, make, bots) {
      const { world, slot, memories } = use;
      const { units, frame } = world;
      const [parent, kind, team] = [units.id[slot], units.kind[slot], units.team[slot]];
      const cells: Cell[] = [[units.x[slot], units.y[slot]], secondCellOf(use)!];
      const stats = halfStats(world, slot);
      make({ type: 'split', unit: parent, children: [frame.nextId, frame.nextId + 1] });
      cells.forEach((at, nth) => {
        make({ type: 'spawn', kind, team, at, child: { parent, stats } });
        bots.setMemory(units.count - 1, structuredClone(memories ? memories[nth] : bots.memoryOf(slot)));
      });
    },
  },

  rewind: {
    read(use, action) {
      const most = use.ability.rounds;
      const rounds = action.rounds ?? most;
      if (typeof rounds !== 'number' || !Number.isInteger(rounds) || rounds < 1 || rounds > most) {
        return `needs "rounds" from 1 to ${most}`;
      }
      use.rounds = rounds;
      return undefined;
    },
    check: () => DONE,
    // `History` puts the world back at the end of the round.
    apply() {},
  },
};

export function effectOf({ effect }: NamedAbility): Effect<NamedAbility> {
  return EFFECT_TABLE[effect];
}

/** The result that a decided ability would have if it ran now. */
export function tryAbility(world: World, slot: number, target: number, { ability: name, at, rounds }: TurnDetail) {
  const use: AbilityUse = { world, ability: world.setup.abilities.get(name!)!, slot, target, at, rounds };
  const result = effectOf(use.ability).check(use);
  return { use, result: result === BLOCKED ? CELL_TAKEN : result };
}

/** Runs the ability that a unit's recorded decision names. */
export function runAbility(world: World, bots: Bots, round: RoundDraft, slot: number, memories: Decision['memories']) {
  const { use, result } = tryAbility(world, slot, round.turns.target[slot], round.details.get(slot)!);
  const { ability } = use;
  round.turns.result[slot] = result;
  if (result !== DONE) return;
  use.memories = memories;
  round.addDetail(slot, { cost: ability.cost, cooldown: ability.cooldown });
  payForAbility(world.frame, slot, round.details.get(slot)!);
  effectOf(ability).apply(use, (change) => world.apply(change, round.changesOf(slot)), bots);
}

function isAimedWithin({ world: { units }, slot, at }: AbilityUse, distance: number): boolean {
  return isWithin(at![0] - units.x[slot], at![1] - units.y[slot], distance);
}

/** A heal or a buff goes to the target if that is a teammate. An enemy target is only kept for the record. */
function receiverOf({ world, slot, target }: AbilityUse): number {
  return target === NO_UNIT || world.areEnemies(slot, target) ? slot : target;
}

function checkReceiver(use: AbilityUse): number {
  return use.world.kernel.checkReach(use.slot, receiverOf(use), use.ability.reach);
}

function secondCellOf({ world: { board, units, stage }, slot }: AbilityUse): Cell | undefined {
  return board.freeAround(units.x[slot], units.y[slot], stage.moves)[0];
}

/** Buffs end with the parent. Range, speed and vision stay whole: half the default range would reach no cell. */
function halfStats({ stage, frame }: World, slot: number): Stats {
  const unit = unitState(stage, frame, slot);
  const unbuffed = (stat: BuffStat) =>
    timersOf(frame.buffs, unit.id)
      .filter((buff) => buff.stat === stat)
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
