// Fights, and goes to a spring when it is badly hurt. A bot in a folder of its own may have several files.
import { defineStrategy } from 'arena-replay';
import { stepTowards } from './steps.ts';

export default defineStrategy({
  decide(view) {
    const { hp, maxHp, range } = view.self;
    const enemy = view.nearestEnemy();
    const spring = view.springs().at(0);
    if (enemy && view.inRange(enemy)) return { type: 'attack', target: enemy, why: 'in-range' };
    if (spring && hp < maxHp / 2) return stepTowards(view, spring, 0, 'heal');
    return enemy ? stepTowards(view, enemy, range, 'approach') : { type: 'idle', why: 'no-enemy' };
  },
});
