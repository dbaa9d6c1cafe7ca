// An army that plays as a team. Its plan keeps the strongest units back until the enemy comes to them, and shares
// out the targets so that the most dangerous enemies fall first:
//   arena record --save 5 --strategy examples/captain.ts --use West=captain --use East=soldier -o captain.rpl
import { defineTeamStrategy, type Action, type Team, type UnitState, type View } from 'arena-replay';

interface Orders {
  /** By the id of a unit: the id of the enemy that it is to attack in this round. */
  targets: Map<number, number>;
  /** The ids of the units that are to stay where they are. */
  reserve: Set<number>;
}

export default defineTeamStrategy({
  icon: '将',
  params: { holdRounds: 30, holdMargin: 2 },
  ranges: { holdRounds: { min: 0, integer: true }, holdMargin: { min: 0 } },
  teamMemory: (): Orders => ({ targets: new Map(), reserve: new Set() }),

  plan(team) {
    const units = team.units();
    const averageAtk = units.reduce((sum, { atk }) => sum + atk, 0) / units.length;
    const reserve = team.round < team.params.holdRounds ? units.filter(({ atk }) => atk > averageAtk) : [];
    const targets = assignTargets(team, units);
    team.teamMemory = { targets, reserve: new Set(reserve.map(({ id }) => id)) };

    team.trace.note(reserve.length > 0 ? 'The strongest units wait for the enemy to come.' : 'All units advance.');
    if (targets.size > 0) team.trace.note('Strike the marked enemies, the most dangerous first.');
    team.trace.value('reserve', reserve.length);
    team.trace.value('attackers', targets.size);
  },

  decide(view) {
    const { self, teamMemory } = view;
    const ordered = view.unit(teamMemory.targets.get(self.id) ?? -1);
    if (ordered && view.inRange(ordered)) return { type: 'attack', target: ordered, why: 'ordered' };

    // The plan had no target for this unit, or the board has changed since.
    const nearest = view.nearestEnemy();
    if (!nearest) return { type: 'idle', why: 'no-enemy' };
    if (view.inRange(nearest)) {
      const inRange = view.enemies(8).filter(view.inRange);
      return { type: 'attack', target: inRange.sort((a, b) => dangerOf(b) - dangerOf(a))[0], why: 'in-range' };
    }
    const isHolding = teamMemory.reserve.has(self.id) && view.distance(nearest) > self.range + view.params.holdMargin;
    return isHolding ? { type: 'idle', why: 'reserve', target: nearest } : stepTowards(view, nearest);
  },
});

/** The attack that the enemy loses with this unit, for each point of attack that it takes to kill it. */
function dangerOf({ atk, def, hp }: UnitState): number {
  return (atk * 25) / (hp * (def + 25));
}

/** Gives each enemy in range just enough attackers to kill it. The weakest go first, which spares the strong for others. */
function assignTargets(team: Team, units: readonly UnitState[]): Orders['targets'] {
  const targets: Orders['targets'] = new Map();
  const weakestFirst = units.toSorted((a, b) => a.atk - b.atk);
  for (const enemy of team.enemies().sort((a, b) => dangerOf(b) - dangerOf(a))) {
    let hp = enemy.hp;
    for (const unit of weakestFirst) {
      const dx = enemy.x - unit.x;
      const dy = enemy.y - unit.y;
      if (dx * dx + dy * dy > unit.range * unit.range || targets.has(unit.id)) continue;
      targets.set(unit.id, enemy.id);
      hp -= team.damage(unit.atk, enemy.def);
      if (hp <= 0) break;
    }
    if (hp < enemy.hp) team.trace.mark(enemy, { label: hp <= 0 ? 'kill' : 'wound' });
  }
  return targets;
}

function stepTowards(view: View, enemy: UnitState): Action {
  const free = view.neighbours().filter(view.isFree);
  const to = free.sort((a, b) => view.distance(enemy, a) - view.distance(enemy, b)).at(0);
  return to ? { type: 'move', to, why: 'approach', target: enemy } : { type: 'idle', why: 'wait', target: enemy };
}
