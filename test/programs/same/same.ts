// Makes every call of the view and of the team, and traces a sum of the answers. same.py and raw.mjs do likewise.
import { defineTeamStrategy } from 'arena-replay';

const sumOf = (places) => places.reduce((sum, { x, y }, index) => sum + (index + 1) * (x + 31 * y), 0);
const some = (value) => (value ? [value] : []);

export default defineTeamStrategy({
  icon: 'S',
  params: { splitRound: 2, rewindRound: 6 },
  abilities: ['split', 'rewind', 'ward'],
  memory: () => ({ turns: 100 }),
  teamMemory: () => ({ plans: 0, orders: 0, goal: null }),

  plan(team) {
    const [first] = team.units();
    const goal = team.enemies()[0] ?? team.dice.pick(team.springs());
    const search = team.searchPath(goal, first, { within: 1, maxCells: 30 });
    const lists = [
      team.units(),
      team.enemies(),
      team.allies(),
      team.crystals(),
      team.spawners(),
      team.neighbours(first),
    ];
    lists.push(some(team.unit(first.id)), some(team.unitAt(goal)), team.pathTo(goal, first)?.cells ?? []);
    team.trace.value('places', sumOf(lists.flat()));
    team.trace.value('facts', `${search.outcome} ${search.cellsSearched} ${+team.isFree(goal)} ${+team.inSight(goal)}`);
    team.trace.value('distance', team.distance(goal, first));
    team.teamMemory.plans++;
    team.teamMemory.goal = { x: goal.x, y: goal.y };
  },

  decide(view) {
    const { self, memory, teamMemory, trace } = view;
    const { goal } = teamMemory;
    const enemy = view.nearestEnemy();
    const around = view.neighbours();
    const lists = [view.enemies(), view.allies(2), view.crystals(), view.springs(), view.spawners(), around];
    lists.push(view.neighbours(goal), some(view.unit(0)), some(view.unitAt(goal)), around.filter(view.isFree));
    trace.value('places', sumOf(lists.flat()));
    trace.value(
      'cell',
      `${view.terrainAt(goal)} ${+view.isFree(goal)} ${+view.inSight(goal)} ${view.rules.springHeal}`,
    );
    trace.value(
      'state',
      `${view.abilities().length} ${view.buffs().length} ${view.damage(self.atk, self.def)} ${self.maxHp}`,
    );
    trace.value('past', `${view.last?.action ?? '-'} ${view.last?.failure ?? '-'} ${view.rewound?.toRound ?? '-'}`);
    trace.value('counts', `${++memory.turns} ${teamMemory.plans} ${++teamMemory.orders}`);
    trace.value('dice', Math.random() + view.dice.below(10) + +view.dice.chance(0.5));
    trace.value('search', view.searchPath(goal, { throughUnits: true, maxCells: 9 }).outcome);
    trace.candidate({ label: 'goal', at: goal, terms: { near: -view.distance(goal), never: -Infinity }, chosen: true });
    trace.mark(goal, { label: '目标', value: 1 });
    trace.note('a note');
    console.log(`round ${view.round}`);

    const isReady = (name) => view.ability(name)?.ready;
    if (view.round === 1 && isReady('ward')) return { type: 'ability', name: 'ward' };
    if (view.round === view.params.splitRound && isReady('split'))
      return { type: 'ability', name: 'split', ...(self.team === 0 && { memories: [{ turns: 200 }, { turns: 300 }] }) };
    if (view.round === view.params.rewindRound + 4 * self.team && isReady('rewind'))
      return { type: 'ability', name: 'rewind' };
    if (enemy && view.inRange(enemy)) return { type: 'attack', target: enemy, why: 'in-range' };
    const path = view.pathTo(enemy ?? goal, { within: 1 });
    if (path?.cells.length) trace.path(path.cells, 'way');
    const to = path?.cells[0] ?? view.dice.pick(around);
    return { type: 'move', to, target: enemy, why: 'go' };
  },
});
