// An army's bot as people write them: it looks at the nearest few enemies and finishes off the weakest.
import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  decide(view) {
    const enemies = view.enemies(12);
    const [nearest] = enemies;
    if (!nearest) return { type: 'idle', why: 'no-enemy' };
    const [weakest] = enemies.filter(view.inRange).sort((a, b) => a.hp - b.hp);
    if (weakest) return { type: 'attack', target: weakest, why: 'focus' };
    const [to] = view
      .neighbours()
      .filter(view.isFree)
      .sort((a, b) => view.distance(nearest, a) - view.distance(nearest, b));
    return to ? { type: 'move', to, target: nearest, why: 'advance' } : { type: 'idle', why: 'boxed-in' };
  },
});
