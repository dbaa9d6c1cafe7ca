// An army's bot that keeps memory: it stays on one enemy, and waits for its nearest allies when it is ahead of them.
import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  memory: () => ({ prey: -1, waited: 0, trail: [] as { x: number; y: number }[] }),

  decide(view) {
    const { self, memory } = view;
    const prey = view.unit(memory.prey) ?? view.nearestEnemy();
    if (!prey) return { type: 'idle', why: 'no-enemy' };
    memory.prey = prey.id;
    if (view.inRange(prey)) return { type: 'attack', target: prey, why: 'in-range' };

    const isAhead = view.allies(4).every((ally) => view.distance(prey, ally) > view.distance(prey));
    if (isAhead && memory.waited++ % 4 === 0) return { type: 'idle', why: 'wait' };

    const ahead = { x: self.x + Math.sign(prey.x - self.x), y: self.y + Math.sign(prey.y - self.y) };
    const blocker = view.unitAt(ahead);
    if (blocker && blocker.team !== self.team) return { type: 'attack', target: blocker, why: 'in-the-way' };
    const to = view.isFree(ahead) ? ahead : view.dice.pick(view.neighbours().filter(view.isFree));
    if (!to) return { type: 'idle', why: 'boxed-in' };
    if (memory.trail.push(to) > 3) memory.trail.shift();
    return { type: 'move', to, target: prey, why: 'advance' };
  },
});
