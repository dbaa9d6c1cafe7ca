import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { explainDecision } from '../../words/decision.ts';
import { defineStrategy, defineTeamStrategy } from '../strategy.ts';
import { drawn, script, simulate, still } from './simulate.ts';

const IDLE = { type: 'idle' };
const BAND = { strategy: 'band' };
const ids = (units) => units.map(({ id }) => id);

/** What `look` finds in the first plan of the strategy `band`. */
function inPlan(scenario, look) {
  const found = [];
  const band = defineTeamStrategy({ plan: (team) => void found.push(look(team)), decide: () => IDLE });
  simulate(scenario, { strategies: { band, still } });
  return found[0];
}

test('plan and teamMemory mean nothing to defineStrategy', () => {
  const seen = [];
  const band = defineStrategy({
    plan: () => seen.push('plan'),
    teamMemory: () => seen.push('memory'),
    decide: (view) => (seen.push(view.teamMemory, view.fuel()), IDLE),
  });
  simulate(drawn(['A.a'], { A: BAND }), { strategies: { band } });
  expect(seen).toEqual([undefined, Infinity]);
});

test('each team has its own memory, and plans after the spawners and before any turn', () => {
  const log = [];
  const band = defineTeamStrategy({
    teamMemory: () => ({ calls: 0 }),
    plan: (team) => void log.push(`plan ${ids(team.units()).join()}: ${team.teamMemory.calls++}`),
    decide: (view) => (log.push(`${view.self.id}: ${view.teamMemory.calls++}`), IDLE),
  });
  const spawners = [{ at: [3, 0], delay: 0, unit: { team: 0, ...BAND } }];
  simulate(drawn(['AB....a'], { A: BAND, B: BAND, a: BAND }, { spawners }), { strategies: { band } });
  expect(log).toEqual(['plan 0,1,3: 0', 'plan 2: 0', '0: 1', '1: 2', '2: 1']);
});

test("a plan's dice leave the units' dice alone, and differ between teams", () => {
  const rolls = (draws) => {
    const [plans, units] = [[], []];
    const band = defineTeamStrategy({
      plan: ({ dice }) => void plans.push(...Array.from({ length: draws }, dice.random)),
      decide: ({ dice }) => (units.push(dice.random()), IDLE),
    });
    simulate(drawn(['A.a'], { A: BAND, a: BAND }), { strategies: { band } });
    return { plans, units };
  };
  const { plans, units } = rolls(2);
  expect(units).toEqual(rolls(0).units);
  expect(new Set([...plans, ...units]).size).toBe(6);
});

test('in a simultaneous round a team decides in order of id, and is never shared among threads', async () => {
  const order = [];
  const band = defineTeamStrategy({ decide: ({ self }) => (order.push(self.id), IDLE) });
  const shared = [];
  const share = ({ requests }, decide) => (shared.push(...requests.map(({ slot }) => slot)), requests.map(decide));
  const legend = { A: BAND, B: { ...BAND, speed: 3 }, C: BAND, a: { strategy: 'still' } };
  const rules = { turns: 'simultaneous', order: 'shuffled' };
  await play(drawn(['ABC.a'], legend, { rules }), { strategies: { band, still }, engine: { share } });
  expect({ order, shared }).toEqual({ order: [0, 1, 2], shared: [3] });
});

test.each([
  ['one of its own units', 'B', [1, 2, 3, 4]],
  ['a teammate with another strategy', 'C', [1, 2, 3, 2]],
  ['an enemy', 'a', [1, 2, 3, 2]],
])('team memory after a rewind by %s', (_, caster, counts) => {
  const seen = [];
  const rewind = { type: 'ability', name: 'rewind', rounds: 1 };
  const band = defineTeamStrategy({
    teamMemory: () => new Map([['plans', 0]]),
    plan: ({ teamMemory }) => void seen.push(teamMemory.set('plans', teamMemory.get('plans') + 1).get('plans')),
    decide: (view) => (view.round === 3 && view.ability('rewind') ? rewind : IDLE),
  });
  const legend = { A: BAND, B: BAND, C: { strategy: 'still' }, a: { strategy: 'still' } };
  legend[caster] = { strategy: caster === 'B' ? 'band' : 'late', abilities: ['rewind'], energy: 99 };
  const strategies = { band, still, late: script(IDLE, IDLE, rewind) };
  simulate(drawn(['ABC...a'], legend, { rules: { maxRounds: 4 } }), { strategies });
  expect(seen).toEqual(counts);
});

describe('a plan knows what any of its units sees', () => {
  const near = { ...BAND, vision: 2 };
  const scenario = drawn(['A.a.b.c.B', '#####.##C'], { A: near, B: near, C: { strategy: 'still' } });

  test('and no more', () => {
    const look = (team) => [ids(team.units()), ids(team.enemies()), ids(team.allies()), team.unit(4), team.unit(5).x];
    expect(inPlan(scenario, look)).toEqual([[0, 1], [3, 5], [2], undefined, 6]);
    const hidden = { x: 4, y: 0 };
    expect(inPlan(scenario, (team) => [team.isFree(hidden), team.unitAt(hidden)])).toEqual([true, undefined]);
  });

  test('a path goes through what none of them sees, and the board is left as it was', () => {
    const [from, goal] = [3, 5].map((x) => ({ x, y: 0 }));
    const look = (team) => [team.pathTo(goal, from).cost, team.searchPath(goal, team.unit(0)).outcome];
    expect(inPlan(scenario, look)).toEqual([2, 'no-way']);
    const band = defineTeamStrategy({ plan: look, decide: () => IDLE });
    const pawnsWith = (strategy) => simulate(scenario, { strategies: { band: strategy, still }, rounds: 4 }).events;
    expect(pawnsWith(band)).toEqual(pawnsWith(still));
  });

  test('cell for cell', () => {
    const unit = fc.record({ at: fc.tuple(fc.nat(11), fc.nat(7)), vision: fc.nat(60).map((tenths) => tenths / 10) });
    const cells = Array.from({ length: 96 }, (_, cell) => ({ x: cell % 12, y: Math.floor(cell / 12) }));
    fc.assert(
      fc.property(fc.array(unit, { minLength: 1, maxLength: 4 }), (own) => {
        const units = [...own.map((each) => ({ ...each, ...BAND, team: 0 })), { at: [12, 0], team: 1 }];
        const world = { map: { width: 13, height: 8 }, rules: { maxRounds: 1 }, units };
        const [seen, watchers] = inPlan(world, (team) => [cells.filter(team.inSight), team.units()]);
        const sees = (cell) =>
          watchers.some(({ x, y, vision }) => (x - cell.x) ** 2 + (y - cell.y) ** 2 <= vision ** 2);
        expect(seen).toEqual(cells.filter(sees));
      }),
      { numRuns: 30 },
    );
  });
});

describe('a plan on record', () => {
  const army = {
    map: { width: 50, height: 3 },
    rules: { maxRounds: 2 },
    units: [
      { line: { from: [0, 0], to: [39, 0] }, team: 0, ...BAND },
      { at: [49, 2], team: 1 },
    ],
  };
  const band = defineTeamStrategy({
    plan(team) {
      team.trace.note('Hold the line.');
      team.trace.value('odds', Infinity);
      if (team.round === 2) throw new Error('no plan');
    },
    decide: ({ trace }) => (trace.note('Yes, captain.'), IDLE),
  });

  test('is kept once a round, even in an army, and shows with each of its units', async () => {
    const { replay, stage } = await play(army, { strategies: { band } });
    const transition = await replay.cursor().seek(1);
    const trace = { notes: ['Hold the line.'], values: { odds: Infinity } };
    expect(transition.round.plans).toEqual([{ team: 0, strategy: 0, trace }]);
    expect(transition.round.traces.size).toBe(0);
    const plans = [0, 39, 40].map((unit) => explainDecision(stage, transition, unit).plan);
    expect(plans).toEqual([['Hold the line.', 'odds = Infinity'], ['Hold the line.', 'odds = Infinity'], []]);
  });

  test('keeps a throw at every level of tracing, and the units still decide', async () => {
    const { replay, events } = await play(army, { strategies: { band }, trace: 'basic' });
    expect((await replay.cursor().seek(1)).round.plans).toBeUndefined();
    expect((await replay.cursor().seek(2)).round.plans).toEqual([{ team: 0, strategy: 0, message: 'Error: no plan' }]);
    expect(events.filter(({ round, type }) => round === 2 && type === 'idle')).toHaveLength(40);
  });

  test('says when the team memory held what cannot be kept', async () => {
    const careless = defineTeamStrategy({ decide: (view) => ((view.teamMemory.call = () => {}), IDLE) });
    const scenario = drawn(['A.a'], { A: { ...BAND, abilities: ['rewind'] } }, { rules: { maxRounds: 2 } });
    const { replay } = await play(scenario, { strategies: { band: careless } });
    expect((await replay.cursor().seek(2)).round.plans[0].message).toMatch(/team's memory holds a function/);
  });
});
