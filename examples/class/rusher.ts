// Runs at the nearest enemy.
import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle', why: 'no-enemy' };
    if (view.inRange(enemy)) return { type: 'attack', target: enemy, why: 'in-range' };
    const to = view.pathTo(enemy, { within: view.self.range, throughUnits: true })?.cells[0];
    return to ? { type: 'move', to, why: 'approach' } : { type: 'idle', why: 'no-path' };
  },
});
