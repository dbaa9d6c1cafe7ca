// Keeps its distance and shoots. It needs a long bow:
//   arena record --save 9 --strategy examples/archer.ts --use 0=archer --set units.0.range=4 -o archer.rpl
import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  icon: '弓',
  params: { margin: 1, shotsBetweenSteps: 2 },
  ranges: { margin: { min: 0 }, shotsBetweenSteps: { min: 1, integer: true } },
  memory: () => ({ shots: 0 }),

  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle', why: 'no-enemy' };

    if (!view.inRange(enemy)) {
      const path = view.pathTo(enemy, { within: view.self.range });
      if (!path) return { type: 'idle', why: 'no-path', target: enemy };
      view.trace.path(path.cells, 'into range');
      return { type: 'move', to: path.cells[0], why: 'approach', target: enemy };
    }

    const gap = view.distance(enemy) - enemy.range;
    view.trace.value('gap', gap);
    if (gap < view.params.margin && view.memory.shots >= view.params.shotsBetweenSteps) {
      const ways = view
        .neighbours()
        .filter((cell) => view.isFree(cell))
        .map((at) => {
          const terms = { room: view.distance(enemy, at), forest: view.terrainAt(at) === 'forest' ? -2 : 0 };
          return { at, terms, score: terms.room + terms.forest };
        })
        .sort((a, b) => b.score - a.score);
      for (const way of ways) view.trace.candidate({ ...way, label: 'retreat', chosen: way === ways[0] });
      if (ways.length > 0 && ways[0].score > view.distance(enemy)) {
        view.memory.shots = 0;
        return { type: 'move', to: ways[0].at, why: 'retreat', target: enemy };
      }
    }

    view.memory.shots++;
    return { type: 'attack', target: enemy, why: 'in-range' };
  },
});
