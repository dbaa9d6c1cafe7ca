import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  icon: '☺',

  // A scenario can change these for each unit: `params: { woundedWeight: 0 }`.
  params: { woundedWeight: 5 },

  // Each unit has its own memory, kept from turn to turn.
  memory: () => ({ attacks: 0 }),

  // Called once a turn. It returns one action: move, attack, ability or idle.
  decide(view) {
    // The nearest few are enough. In an army, looking at every enemy would be slow.
    const options = view.enemies(8).map((enemy) => {
      const terms = {
        near: -view.distance(enemy),
        wounded: view.params.woundedWeight * (1 - enemy.hp / enemy.maxHp),
      };
      return { enemy, terms, score: terms.near + terms.wounded };
    });
    const best = options.toSorted((a, b) => b.score - a.score).at(0);

    // The trace, console.log included, shows in the viewer when you click the unit.
    for (const option of options) {
      view.trace.candidate({ unit: option.enemy.id, terms: option.terms, chosen: option === best });
    }

    if (best && view.inRange(best.enemy)) {
      view.memory.attacks += 1;
      view.trace.value('attacks', view.memory.attacks);
      return { type: 'attack', target: best.enemy, why: 'in-range' };
    }

    const path = best && view.pathTo(best.enemy, { within: view.self.range });
    if (path?.cells.length) {
      view.trace.path(path.cells);
      return { type: 'move', to: path.cells[0], target: best?.enemy, why: 'chase' };
    }

    // The dice are seeded, so the same seed gives the same match.
    const step = view.dice.pick(view.neighbours().filter((cell) => view.isFree(cell)));
    return step ? { type: 'move', to: step, why: 'wander' } : { type: 'idle', why: 'boxed-in' };
  },
});
