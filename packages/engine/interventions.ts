import { ArenaError } from '../core/errors.ts';
import type { Cell } from '../core/grid.ts';
import type { Intervention } from '../core/intervention.ts';
import { LIMITS } from '../core/limits.ts';
import type { StatName } from '../core/stats.ts';
import { formatCount } from '../core/text.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { Bots } from './bot.ts';
import type { RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'fork-cell-not-free': { readonly unit: number; readonly at: Cell };
  }
}

/** Makes one of a fork's changes, at the start of its round. */
export function intervene(world: World, bots: Bots, { number, opening }: RoundDraft, change: Intervention): void {
  const { units, board, stage } = world;
  world.rewindFloor = number;
  if (change.type === 'seed') return world.apply({ type: 'seed', seed: change.seed }, opening);

  const { unit } = change;
  const slot = slotOf(units, unit);
  if (slot === NO_UNIT || units.hp[slot] === 0) {
    throw new ArenaError('usage', `Unit ${unit} is not on the board after round ${number - 1}.`);
  }
  switch (change.type) {
    case 'remove':
      return world.apply({ type: 'remove', unit }, opening);
    case 'place':
      if (board.slotAt(...change.at) !== slot && !board.isFree(...change.at)) {
        const cell = `[${change.at.join(', ')}]`;
        const problem = `Unit ${unit} cannot go to ${cell}: it is not a free cell after round ${number - 1}.`;
        throw new ArenaError('usage', problem, undefined, { kind: 'fork-cell-not-free', unit, at: change.at });
      }
      return world.apply({ type: 'teleport', unit, to: change.at, cause: 'fork' }, opening);
    case 'strategy': {
      const strategy = stage.strategies.findIndex(({ name }) => name === change.strategy);
      bots.setMemory(slot, undefined);
      world.rewound.delete(unit);
      world.kernel.forgetPast(slot);
      return world.apply({ type: 'strategy', unit, strategy }, opening);
    }
    case 'set': {
      const { stat } = change;
      const value = checkedValue(stat, change.value ?? Infinity);
      const set = (name: StatName) => world.apply({ type: 'set', unit, stat: name, value }, opening);
      // Hp is never above its maximum, so setting one may change the other.
      if (stat === 'hp' && value > units.maxHp[slot]) set('maxHp');
      if (stat === 'maxHp' && value < units.hp[slot]) set('hp');
      return set(stat);
    }
  }
}

function checkedValue(stat: StatName, value: number): number {
  if (stat === 'vision' && value === Infinity) return value;
  const least = stat === 'hp' || stat === 'maxHp' ? 1 : 0;
  const isWhole = stat !== 'range' && stat !== 'vision';
  if (value >= least && value <= LIMITS.stat && (!isWhole || Number.isInteger(value))) return value + 0;
  const expected = `${isWhole ? 'a whole number' : 'a number'} from ${least} to ${formatCount(LIMITS.stat)}`;
  throw new ArenaError('usage', `A unit's ${stat} must be ${expected}, not ${value}.`);
}
