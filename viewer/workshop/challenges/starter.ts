import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  icon: '☺',
  // Called once a turn. It returns one action.
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle', why: 'alone' };
    if (view.inRange(enemy))
      return { type: 'attack', target: enemy };
    const steps = view.neighbours().map((at) => {
      // Take this minus away, and watch the board.
      const score = -view.distance(enemy, at);
      view.trace.candidate({ at, score });
      return { at, score };
    });
    steps.sort((a, b) => b.score - a.score);
    const to = steps[0].at;
    return { type: 'move', to, why: 'best-step' };
  },
});
