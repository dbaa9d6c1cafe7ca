// Collects crystals between fights. It has a bug: it takes for granted that there is always one.
import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  abilities: ['bolt'],

  decide(view) {
    const enemy = view.nearestEnemy();
    if (enemy && view.inRange(enemy)) return { type: 'attack', target: enemy, why: 'in-range' };
    const [crystal] = view.crystals();
    const to = view.pathTo({ x: crystal.x, y: crystal.y })?.cells[0];
    return to ? { type: 'move', to, why: 'crystal' } : { type: 'idle', why: 'no-path' };
  },
});
