import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  icon: '☺',

  // Called once a turn for each of your units.
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle' };

    // The trace shows in the inspector.
    view.trace.value('distance', view.distance(enemy));
    if (view.inRange(enemy)) {
      return { type: 'attack', target: enemy };
    }

    // Change a + below to a -, and watch the board.
    const { x, y } = view.self;
    const to = {
      x: x + Math.sign(enemy.x - x),
      y: y + Math.sign(enemy.y - y),
    };
    return { type: 'move', to, why: 'chase' };
  },
});
