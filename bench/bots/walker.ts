// A beginner's bot: it asks for a whole path in every turn, and takes the first step.
import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle', why: 'no-enemy' };
    if (view.inRange(enemy)) return { type: 'attack', target: enemy, why: 'in-range' };
    const to = view.pathTo(enemy, { within: view.self.range, throughUnits: true })?.cells[0];
    return to && view.isFree(to) ? { type: 'move', to, target: enemy, why: 'approach' } : { type: 'idle', why: 'wait' };
  },
});
