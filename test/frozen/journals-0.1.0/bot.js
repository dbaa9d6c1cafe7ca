export default {
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle' };
    if (view.inRange(enemy)) return { type: 'attack', target: enemy };
    return { type: 'move', to: { x: view.self.x + Math.sign(enemy.x - view.self.x), y: view.self.y } };
  },
};
