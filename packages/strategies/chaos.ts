import { type Action, defineStrategy, type View } from '../engine/strategy.ts';
import { freeNeighbours, isNear } from './shared/cells.ts';
import { selfCare } from './shared/combat.ts';
import { setCourse } from './shared/course.ts';
import { entryCost } from './shared/flood.ts';
import { HERO_PARAMS, HERO_RANGES, WEIGHT } from './shared/goal.ts';
import { highest, hundredths, landOn } from './shared/numbers.ts';
import type { ScoutMemory } from './shared/scouting.ts';

const PARAMS = {
  /** The three odds count in proportion to their sum. */
  stepOdds: 50,
  boltOdds: 30,
  buffOdds: 20,
  /** The extra weight of a step towards a crystal, a spring or a place to scout. Other steps weigh 1. */
  drift: 8,
  ...HERO_PARAMS,
};

type ChaosView = View<typeof PARAMS, ScoutMemory>;

/** Chance: one roll picks a step, a bolt or a buff, and more dice pick which. */
export const chaos = defineStrategy({
  icon: '乱',
  abilities: ['bolt', 'ward', 'haste', 'farsight', 'storm'],
  params: PARAMS,
  ranges: { stepOdds: WEIGHT, boltOdds: WEIGHT, buffOdds: WEIGHT, drift: WEIGHT, ...HERO_RANGES },
  memory: (): ScoutMemory => ({}),

  decide(view) {
    const care = selfCare(view, undefined);
    if (care) return care;

    const { stepOdds, boltOdds, buffOdds } = view.params;
    const faces = [
      { label: 'step', weight: stepOdds, act: randomStep },
      { label: 'bolt', weight: boltOdds, act: randomBolt },
      { label: 'buff', weight: buffOdds, act: randomBuff },
    ];
    const roll = view.dice.random();
    const rolled = landOn(faces, roll);
    view.trace.value('roll', roll);
    if (!rolled) return { type: 'idle', why: 'wait' };

    view.trace.value('rolled', rolled.label);
    for (const { label, weight } of faces) {
      const score = weight / (stepOdds + boltOdds + buffOdds);
      view.trace.candidate({ label, score, chosen: label === rolled.label });
    }
    const action = rolled.act(view);
    if (action) return action;
    view.trace.note(`No ${rolled.label} is possible, so it takes a step.`);
    return randomStep(view);
  },
});

/** The dice are biased: a step into a forest is less likely, and one towards a goal other than an enemy more likely. */
function randomStep(view: ChaosView): Action {
  const course = setCourse(view, view.nearestEnemy());
  const pull = course.enemy ? 0 : view.params.drift;
  const here = course.remaining(view.self);
  const steps = freeNeighbours(view).map((to) => ({
    to,
    weight: (course.remaining(to) <= here - 1 ? 1 + pull : 1) / entryCost(view, to),
  }));
  for (const { to, weight } of steps) view.trace.mark(to, { value: hundredths(weight) });
  const step = landOn(steps, view.dice.random());
  return step ? { type: 'move', to: step.to, why: 'chance' } : { type: 'idle', why: 'wait' };
}

function randomBolt(view: ChaosView): Action | undefined {
  const spells = view.abilities().flatMap((ability) => (ability.effect === 'damage' && ability.ready ? ability : []));
  const spell = highest(spells, ({ amount }) => amount);
  const enemy = spell && view.dice.pick(view.enemies().filter((unit) => isNear(view.self, unit, spell.reach)));
  return enemy && { type: 'ability', name: spell.name, target: enemy.id, why: 'chance' };
}

function randomBuff(view: ChaosView): Action | undefined {
  const buff = view.dice.pick(view.abilities().filter((ability) => ability.effect === 'buff' && ability.ready));
  return buff && { type: 'ability', name: buff.name, why: 'chance' };
}
