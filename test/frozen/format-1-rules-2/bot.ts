import { defineStrategy } from 'arena-replay';

/** Uses every kind of action and trace, and fails in both ways. */
export default defineStrategy({
  icon: '试',
  params: { nerve: 0.5 },
  memory: () => ({ turns: 0 }),
  decide(view) {
    const { self, trace, memory } = view;
    memory.turns++;
    if (memory.turns === 3) throw new Error('A planned failure');
    if (memory.turns === 5) return { type: 'move', to: { x: -1, y: -1 } };
    console.log('turn', memory.turns);
    trace.value('brave', view.dice.chance(view.params.nerve));
    if (view.ability('rage')?.ready) return { type: 'ability', name: 'rage' };
    if (self.hp < self.maxHp && view.ability('mend')?.ready) return { type: 'ability', name: 'mend' };
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle', why: 'alone' };
    trace.candidate({ unit: enemy.id, terms: { near: -view.distance(enemy), weak: 1 / enemy.hp }, chosen: true });
    trace.mark(enemy, { label: 'enemy', value: enemy.hp });
    trace.note(`After #${enemy.id}`);
    if (view.ability('burst')?.ready && view.distance(enemy) <= 3) return { type: 'ability', name: 'burst', target: enemy };
    if (view.inRange(enemy)) return { type: 'attack', target: enemy };
    const path = view.pathTo(enemy);
    if (!path) return { type: 'idle', why: 'no-way' };
    trace.path(path.cells, 'way');
    return { type: 'move', to: path.cells[0], target: enemy };
  },
});
