// Blinks from crystal to crystal, and goes hunting only once it has grown strong.
//   arena record --save 10 --strategy examples/hoarder.ts --use 0=hoarder -o hoarder.rpl
import { type Action, defineStrategy, type Point, type View } from 'arena-replay';

export default defineStrategy({
  icon: '藏',
  abilities: ['blink'],
  params: { enough: 6 },
  ranges: { enough: { min: 0, integer: true } },
  memory: (): { heading?: Point } => ({}),

  decide(view) {
    const { self, memory, rules, dice } = view;
    const enemy = view.nearestEnemy();
    const crystal = view.crystals().at(0);
    const isHunting = self.crystals >= view.params.enough;
    view.trace.value('hunting', isHunting);

    if (enemy && view.inRange(enemy)) return { type: 'attack', target: enemy, why: 'in-range' };
    const errand = (isHunting && enemy && goTo(view, enemy, 'hunt')) || (crystal && goTo(view, crystal, 'crystal'));
    if (errand) return errand;

    // Nothing in sight: keep to one random heading until it is reached or proves out of reach.
    memory.heading ??= { x: dice.below(rules.width), y: dice.below(rules.height) };
    const scouting = goTo(view, memory.heading, 'scout');
    if (!scouting) memory.heading = undefined;
    return scouting ?? { type: 'idle', why: 'wait' };
  },
});

/** Blinks as far along the path as it can, or else takes the first step. */
function goTo(view: View, goal: Point, why: string): Action | undefined {
  const cells = view.pathTo(goal)?.cells.filter((cell) => view.isFree(cell)) ?? [];
  if (cells.length === 0) return undefined;
  view.trace.path(cells, why);

  const blink = view.ability('blink');
  const at =
    blink?.ready && cells.slice(1).findLast((cell) => view.distance(cell) <= blink.reach && view.inSight(cell));
  return at ? { type: 'ability', name: 'blink', at, why } : { type: 'move', to: cells[0], why };
}
