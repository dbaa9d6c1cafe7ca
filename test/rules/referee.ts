// Checks an army battle's exported events against the rules, by plain scans and with nothing of the product.
import assert from 'node:assert/strict';

const squaredDistance = (a, b) => (a.at[0] - b.at[0]) ** 2 + (a.at[1] - b.at[1]) ** 2;
const isNeighbour = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) === 1;

export class Referee {
  units = new Map();
  spawners = [];
  taken = new Set();
  teams = new Map();
  due = new Set();
  nextId = 0;

  constructor(scenario) {
    this.scenario = scenario;
  }

  isFree([x, y]) {
    const { width, height } = this.scenario.map;
    return x >= 0 && y >= 0 && x < width && y < height && !this.taken.has(y * width + x);
  }

  hold(at, isHeld) {
    assert.equal(this.isFree(at), isHeld);
    this.taken[isHeld ? 'add' : 'delete'](at[1] * this.scenario.map.width + at[0]);
  }

  figuresOf(team) {
    if (!this.teams.has(team)) this.teams.set(team, { team, alive: 0, kills: 0, deaths: 0, topKills: 0 });
    return this.teams.get(team);
  }

  check(event) {
    if (this.dying !== undefined) assert.deepEqual([event.type, event.unit], ['death', this.dying]);
    const isTurn = ['move', 'attack', 'idle', 'fail'].includes(event.type);
    this[isTurn ? 'turn' : event.type](event);
  }

  spawner({ spawner, team, at }) {
    const rule = this.scenario.spawners.find((written) => written.at.join() === at.join());
    this.spawners[spawner] = { ...rule, team, made: 0 };
    this.figuresOf(team);
    this.hold(at, true);
  }

  spent({ spawner }) {
    assert.equal(this.spawners[spawner].made, this.spawners[spawner].count);
    this.hold(this.spawners[spawner].at, false);
  }

  spawn(event) {
    assert.equal(event.unit, this.nextId++);
    if (event.round > 0) {
      const spawner = this.spawners[event.spawner];
      assert(
        isNeighbour(spawner.at, event.at) && event.round % (spawner.delay + 1) === 0 && event.team === spawner.team,
      );
      assert.notEqual(spawner.made++, spawner.count);
    }
    this.units.set(event.unit, { ...event, kills: 0, blocked: 0 });
    this.figuresOf(event.team).alive++;
    this.hold(event.at, true);
  }

  nearestEnemy(unit) {
    let nearest;
    for (const other of this.units.values()) {
      if (other.team === unit.team) continue;
      if (!nearest || squaredDistance(unit, other) < squaredDistance(unit, nearest)) nearest = other;
    }
    return nearest;
  }

  turn(event) {
    assert(this.due.delete(event.unit), 'a living unit takes one turn a round');
    const unit = this.units.get(event.unit);
    if (!this.units.has(unit.target)) Object.assign(unit, { target: this.nearestEnemy(unit)?.unit, blocked: 0 });
    assert.equal(event.target, unit.target);
    const target = this.units.get(unit.target);
    if (!target) return assert.deepEqual([event.type, event.why], ['idle', 'no-enemy']);
    if (squaredDistance(unit, target) <= unit.range ** 2) return this.attack(event, unit, target);

    const straight = unit.at.map((own, axis) => own + Math.sign(target.at[axis] - own));
    if (this.isFree(straight)) {
      assert.deepEqual([event.type, event.why, event.to], ['move', 'approach', straight]);
    } else {
      assert.equal(event.why, 'sidestep');
      assert(isNeighbour(unit.at, event.to ?? event.at));
      if (event.type === 'fail') assert(event.reason === 'blocked' && !this.isFree(event.at));
      unit.blocked += event.type === 'move' ? 1 : 2;
      if (unit.blocked >= this.scenario.rules.patience) unit.target = undefined;
    }
    if (event.type !== 'move') return;
    assert.deepEqual(event.from, unit.at);
    this.hold(unit.at, false);
    this.hold((unit.at = event.to), true);
  }

  attack(event, unit, target) {
    const damage = Math.max(1, Math.floor((unit.atk * 25) / (target.def + 25)));
    target.hp = Math.max(0, target.hp - damage);
    assert.deepEqual([event.type, event.why, event.damage, event.hp], ['attack', 'in-range', damage, target.hp]);
    if (target.hp === 0) this.dying = target.unit;
  }

  death({ unit, by }) {
    const [victim, killer] = [this.units.get(unit), this.units.get(by)];
    assert.equal(victim.hp, 0);
    const [losers, winners] = [this.figuresOf(victim.team), this.figuresOf(killer.team)];
    losers.alive--;
    losers.deaths++;
    winners.kills++;
    winners.topKills = Math.max(winners.topKills, ++killer.kills);
    this.hold(victim.at, false);
    this.units.delete(unit);
    this.due.delete(unit);
    this.dying = undefined;
  }

  round({ teams }) {
    assert.deepEqual([...this.due], []);
    const counted = [...this.teams.values()].map((row) => ({ ...row, kd: row.kills / Math.max(1, row.deaths) }));
    assert.deepEqual(
      teams,
      counted.sort((a, b) => a.team - b.team),
    );
    this.due = new Set(this.units.keys());
  }
}
