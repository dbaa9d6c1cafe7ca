import { type Action, defineStrategy, type Point } from '../../engine/strategy.ts';
import { cellOf, isNear, isSameCell, type Unit } from '../shared/cells.ts';
import { bestStrike, nearEnemies, selfCare, strikeAt } from '../shared/combat.ts';
import { type Course, setCourse } from '../shared/course.ts';
import { idleWhy } from '../shared/goal.ts';
import { hundredths } from '../shared/numbers.ts';
import { Model, type Move } from './model.ts';
import { PROPHET_PARAMS, PROPHET_RANGES, type ProphetMemory, type ProphetView } from './params.ts';
import { type Plan, Search } from './search.ts';

/** Dynamic programming: plays out every line of its own moves `depth` rounds deep, and begins the best. */
export const prophet = defineStrategy({
  icon: '卜',
  abilities: ['foresight'],
  params: PROPHET_PARAMS,
  ranges: PROPHET_RANGES,
  memory: (): ProphetMemory => ({ standoff: 0 }),

  decide(view) {
    const enemies = nearEnemies(view, view.params.foes);
    const care = selfCare(view, enemies[0]);
    if (care) return care;

    const foes = enemies.filter((enemy) => canMeet(view, enemy));
    const course = setCourse(view, enemies[0]);
    const model = new Model(view, course, foes);
    const search = new Search(model, view.params);
    const plans = model.moves(model.start).map((move) => search.planAfter(model.start, move, view.params.depth));
    plans.sort((a, b) => b.value - a.value);
    const { move } = plans[0];

    tracePlans(view, plans, foes);
    view.trace.value('statesSearched', search.statesSearched);
    view.trace.value('cacheHits', search.cacheHits);
    if (move.attack !== undefined) view.memory.standoff = 0;
    else if (foes.length > 0) view.memory.standoff++;
    return actionFor(view, move, course, foes);
  },
});

/** Whether the two could trade a blow within the search, if each walked straight at the other. */
function canMeet({ self, params }: ProphetView, enemy: Unit): boolean {
  return isNear(self, enemy, Math.max(self.range, enemy.range) + 2 * Math.SQRT2 * params.depth);
}

/** The model knows only plain attacks, so where it stands still, a granted ability may do better. */
function actionFor(view: ProphetView, { to, attack }: Move, course: Course, foes: readonly Unit[]): Action {
  const target = course.enemy?.id;
  if (!isSameCell(to, view.self)) {
    const isRetreat = course.remaining(to) > course.remaining(view.self);
    return { type: 'move', to: cellOf(to), why: isRetreat ? 'evade' : course.why, target };
  }
  const strike = attack === undefined ? bestStrike(view, foes) : strikeAt(view, foes[attack]);
  return strike?.action ?? { type: 'idle', why: idleWhy(view), target };
}

function tracePlans(view: ProphetView, plans: readonly Required<Plan>[], foes: readonly Unit[]): void {
  for (const [rank, { move, value, rest }] of plans.entries()) {
    const unit = move.attack === undefined ? undefined : foes[move.attack].id;
    const label = unit !== undefined ? 'attack' : isSameCell(move.to, view.self) ? 'wait' : 'step';
    const score = hundredths(value);
    const later = hundredths(view.params.discount * rest.value);
    view.trace.candidate({
      label,
      at: move.to,
      unit,
      score,
      terms: { now: hundredths(score - later), later },
      chosen: rank === 0,
    });
  }
  view.trace.path(lineOf(plans[0]), 'expected line');
  view.trace.value('bestValue', hundredths(plans[0].value));
}

function lineOf({ move, rest }: Plan): Point[] {
  return move && rest ? [move.to, ...lineOf(rest)] : [];
}
