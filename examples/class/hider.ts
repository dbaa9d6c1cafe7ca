// Keeps away from the enemy and waits for the round limit, which does not pay.
import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy || view.distance(enemy) > 5) return { type: 'idle', why: 'hiding' };
    const free = view.neighbours().filter(view.isFree);
    const to = free.sort((a, b) => view.distance(enemy, b) - view.distance(enemy, a)).at(0);
    return to ? { type: 'move', to, why: 'flee' } : { type: 'idle', why: 'cornered' };
  },
});
