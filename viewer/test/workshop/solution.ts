// One bot that follows every lesson of the ladder, to show that each challenge can be won.
import { defineTeamStrategy } from 'arena-replay';

export default defineTeamStrategy({
  memory: () => ({ goal: undefined }),
  teamMemory: () => ({ hp: new Map() }),

  plan(team) {
    team.teamMemory.hp = new Map(team.enemies().map(({ id, hp }) => [id, hp]));
  },

  decide(view) {
    const { self } = view;
    const enemies = view.enemies();
    const walk = (goal, within, why) => {
      const to = view.pathTo(goal, { within })?.cells[0];
      return to && { type: 'move', to, why };
    };
    const danger = (enemy) => (enemy.atk * (enemy.range > 2 ? 2 : 1)) / view.teamMemory.hp.get(enemy.id);
    const [target] = enemies.filter(view.inRange).sort((a, b) => danger(b) - danger(a));

    const [crystal] = view.crystals();
    const [spring] = view.springs();
    const isNear = enemies[0] && view.distance(enemies[0]) < 3;
    if (view.ability('blink')?.ready && isNear && self.hp < enemies[0].hp && crystal) {
      const cells = view.neighbours(crystal).filter((at) => view.isFree(at) && view.distance(at) <= 4);
      const at = cells.find((cell) => view.inSight(cell) && view.distance(cell, enemies[0]) > 3);
      if (at) return { type: 'ability', name: 'blink', at, why: 'escape' };
    }
    if (target) return { type: 'attack', target, why: 'dangerous' };
    if (spring && self.hp < self.maxHp) return walk(spring, 0, 'heal') ?? { type: 'idle', why: 'heal' };
    const gathering = crystal && walk(crystal, 0, 'gather');
    if (gathering) return gathering;
    if (enemies[0] && !view.ability('blink')) {
      const isComing = enemies[0].vision > 0 && view.round < 100;
      return (!isComing && walk(enemies[0], self.range, 'chase')) || { type: 'idle', why: 'hold' };
    }
    const scouting = view.memory.goal && walk(view.memory.goal, 1, 'scout');
    if (scouting) return scouting;
    view.memory.goal = { x: view.dice.below(view.rules.width), y: view.dice.below(view.rules.height) };
    return { type: 'idle', why: 'think' };
  },
});
