import { type Action, defineStrategy, type Point, type View } from '../engine/strategy.ts';
import { cellOf, isSameCell, type Unit } from './shared/cells.ts';
import { nearEnemies, selfCare, strikesAt } from './shared/combat.ts';
import { hundredths } from './shared/numbers.ts';
import { type Option, ranked, SCORE_PARAMS, SCORE_RANGES, Scorer, traceOptions } from './shared/options.ts';
import type { ScoutMemory } from './shared/scouting.ts';

const PARAMS = {
  /** It rewinds when it has lost this share of its maximum hp within the rewind's reach. */
  lossShare: 0.15,
  /** For how many rounds after a rewind the undone choices stay ruled out. */
  banRounds: 3,
  ...SCORE_PARAMS,
  /** Crystals pay for rewinds, so it walks further for one than other heroes do. */
  crystalWeight: 9,
};

/** A branch taken in the search: what the thief chose, where, and with how much hp. */
interface Choice {
  readonly round: number;
  readonly hp: number;
  readonly from: Point;
  readonly name: string;
}

interface Memory extends ScoutMemory {
  /** The choices that a rewind could still undo, oldest first. */
  trail: Choice[];
  /** Dead ends. `round` is when each was ruled out. */
  ruledOut: Choice[];
}

type ThiefView = View<typeof PARAMS, Memory>;

/** Backtracking: takes the best-looking branch, and when that goes badly, undoes it and takes the next best. */
export const thief = defineStrategy({
  icon: '盗',
  abilities: ['rewind', 'backstab'],
  params: PARAMS,
  ranges: { lossShare: { min: 0, max: 1 }, banRounds: { min: 1, max: 100, integer: true }, ...SCORE_RANGES },
  memory: (): Memory => ({ trail: [], ruledOut: [] }),

  decide(view) {
    updateMemory(view);
    const enemies = nearEnemies(view);
    return backtrack(view) ?? selfCare(view, enemies[0]) ?? advance(view, enemies);
  },
});

function updateMemory(view: ThiefView): void {
  const { memory, round, rewound } = view;
  // Only now does it know that the rewind took place, and how far back it went.
  if (rewound) {
    const undone = memory.trail.filter((choice) => choice.round > rewound.toRound);
    memory.ruledOut.push(...undone.map((choice) => ({ ...choice, round })));
    memory.trail = [];
    view.trace.note(`Back at the end of round ${rewound.toRound}.`);
  }
  const rewind = view.ability('rewind');
  const reach = rewind?.effect === 'rewind' ? rewind.rounds : 0;
  memory.trail = memory.trail.filter((choice) => round - choice.round <= reach);
  memory.ruledOut = memory.ruledOut.filter((choice) => round - choice.round < view.params.banRounds);
}

/** Goes back to the latest choice since which it has lost too much. */
function backtrack(view: ThiefView): Action | undefined {
  const { self, memory, trace } = view;
  const lossLimit = Math.max(1, hundredths(view.params.lossShare * self.maxHp));
  const mistake = memory.trail.findLast((choice) => choice.hp - self.hp >= lossLimit);
  trace.value('loss', Math.max(0, ((mistake ?? memory.trail.at(0))?.hp ?? 0) - self.hp));
  trace.value('lossLimit', lossLimit);
  if (!mistake || !view.ability('rewind')?.ready) return undefined;

  const rounds = view.round - mistake.round;
  trace.value('undone', rounds);
  traceRuledOut(view, [...memory.ruledOut, ...memory.trail.slice(memory.trail.indexOf(mistake))]);
  return { type: 'ability', name: 'rewind', rounds, why: 'backtrack' };
}

function advance(view: ThiefView, enemies: readonly Unit[]): Action {
  const { self, memory, round } = view;
  const scorer = new Scorer(view, enemies);
  const strikes = strikesAt(view, enemies).sort((a, b) => b.damage / b.enemy.hp - a.damage / a.enemy.hp);
  // Waiting where it could strike would repeat the mistake and only give up the blow.
  const standing = strikes.length > 0 ? strikes.map((strike) => scorer.stay(strike)) : [scorer.stay()];
  const options = ranked([...standing, ...scorer.steps()]);

  const banned = memory.ruledOut.filter((choice) => isSameCell(choice.from, self)).map((choice) => choice.name);
  const open = options.filter((option) => !banned.includes(nameOf(option)));
  const chosen = open.at(0) ?? options[0];

  const labelled = (option: Option) =>
    open.includes(option) ? option : { ...option, label: `ruled out: ${option.label}` };
  traceOptions(
    view,
    options.map((option) => (option === chosen ? option : labelled(option))),
    chosen,
  );
  traceRuledOut(view, memory.ruledOut);
  memory.trail.push({ round, hp: self.hp, from: cellOf(self), name: nameOf(chosen) });
  return chosen.action;
}

function nameOf({ label, at, unit, action }: Option): string {
  if (action.type === 'move') return `step to ${at.x},${at.y}`;
  return unit === undefined ? label : `${label} #${unit}`;
}

function traceRuledOut(view: ThiefView, choices: readonly Choice[]): void {
  if (choices.length > 0) view.trace.value('ruledOut', [...new Set(choices.map(({ name }) => name))].join('; '));
}
