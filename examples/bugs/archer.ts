import { defineStrategy } from 'arena-replay';

/** Walks up to the nearest enemy and shoots. It has a bug, which docs/bug-reports.md hunts down. */
export default defineStrategy({
  icon: '弓',
  decide(view) {
    const { self } = view;
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle', why: 'no-enemy' };

    const steps = Math.max(Math.abs(enemy.x - self.x), Math.abs(enemy.y - self.y));
    view.trace.value('steps', steps);
    if (steps <= self.range) return { type: 'attack', target: enemy, why: 'shoot' };

    const next = view.pathTo(enemy, { within: self.range })?.cells[0];
    return next ? { type: 'move', to: next, target: enemy, why: 'advance' } : { type: 'idle', why: 'no-way' };
  },
});
