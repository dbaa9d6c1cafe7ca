import { need } from './arithmetic.ts';

function unitOf({ units }, id: number) {
  const unit = units.find((each) => each.id === id);
  need(unit, 'a change names a unit that is not there');
  return unit;
}

function store(unit, stat: string, value: number): void {
  unit[stat] = stat === 'range' || stat === 'vision' ? value : value | 0;
}

export function wound(victim, damage: number): void {
  victim.hp = Math.max(0, victim.hp - damage);
}

export function credit({ teams }, killer, victim): void {
  killer.kills += 1;
  teams.kills[killer.team] += 1;
  teams.topKills[killer.team] = Math.max(teams.topKills[killer.team], killer.kills);
  teams.deaths[victim.team] += 1;
  teams.alive[victim.team] -= 1;
}

function spawn(stage, frame, { kind, team, at: [x, y], spawner, child }): void {
  const { strategy, stats } = stage.kinds[kind];
  const unit = { id: frame.nextId++, kind, strategy, team, x, y, ...stats, crystals: 0, kills: 0, lived: 0 };
  if (child) {
    const parent = unitOf(frame, child.parent);
    Object.assign(unit, child.stats, { strategy: parent.strategy, crystals: parent.crystals });
  }
  frame.units.push(unit);
  frame.teams.alive[team] += 1;
  if (spawner !== undefined) frame.spawners.made[spawner] += 1;
}

export function applyChange(stage, frame, change): void {
  const { type, unit: id, ability, stat, amount, at } = change;
  const unit = id === undefined ? undefined : unitOf(frame, id);
  switch (type) {
    case 'spawner':
    case 'spent':
      frame.spawners.active[change.spawner] = type === 'spawner' ? 1 : 0;
      return;
    case 'spawn':
      return spawn(stage, frame, change);
    case 'damage': {
      const victim = unitOf(frame, change.target);
      wound(victim, change.damage);
      if (victim.hp === 0) credit(frame, unit, victim);
      return;
    }
    case 'heal':
      return store(unit, 'hp', unit.hp + amount);
    case 'teleport':
      [unit.x, unit.y] = change.to;
      return;
    case 'buff':
      frame.buffs.push({ unit: id, ability, stat, amount, rounds: change.rounds + 1 });
      return store(unit, stat, unit[stat] + amount);
    case 'expire':
      return store(unit, stat, Math.max(0, unit[stat] - amount));
    case 'crystal':
      frame.crystals.push({ at, stat });
      return;
    case 'pickup':
      frame.crystals = frame.crystals.filter((crystal) => String(crystal.at) !== String(at));
      unit.crystals += 1;
      store(unit, 'energy', unit.energy + change.energy);
      return store(unit, stat, unit[stat] + amount);
    case 'split':
    case 'remove':
      unit.hp = 0;
      frame.teams.alive[unit.team] -= 1;
      return;
    case 'set':
      return store(unit, stat, change.value);
    case 'strategy':
      unit.strategy = change.strategy;
      return;
    default:
      need(type === 'seed', 'a change has an unknown type');
  }
}
