import { beforeAll, describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { isTurnEvent } from '../../core/events.ts';
import { findEvents } from '../find.ts';
import { Matcher } from '../matcher.ts';
import { parseCondition } from '../parse.ts';

async function search({ replay }, condition, options) {
  const parsed = typeof condition === 'string' ? parseCondition(condition) : condition;
  const found = [];
  for await (const event of findEvents(replay, parsed, options)) found.push(event);
  return found;
}

const CROWD = `
map: { width: 9, height: 5 }
teams: [Red, Blue]
units:
  - { rect: { from: [0, 0], to: [3, 4] }, team: 0, name: Ada }
  - { rect: { from: [5, 0], to: [8, 4] }, team: 1 }
spawners: [{ at: [8, 0], count: 3, unit: { team: 1 } }]`;

let crowd;
let facts;

/** Each event with its unit's state, worked out from the events alone. */
function withUnits(events) {
  const units = new Map();
  return events.map((event) => {
    if (event.type === 'spawn') units.set(event.unit, { ...event, stuck: 0, kills: 0 });
    const [self, target] = [units.get(event.unit), units.get(event.target)];
    if (isTurnEvent(event)) self.stuck = event.type === 'fail' || event.type === 'idle' ? self.stuck + 1 : 0;
    if (event.type === 'move') self.at = event.to;
    if (event.type === 'attack') [target.hp, self.kills] = [event.hp, self.kills + Number(event.hp === 0)];
    return { event, self: { ...self }, target: { ...target } };
  });
}

beforeAll(async () => {
  crowd = await play(CROWD);
  facts = withUnits(crowd.events);
});

const apart = ({ at: [x, y] }, { at }) => Math.hypot(x - at[0], y - at[1]);

describe.each([
  ['type == "death" and team == 1', ({ event, self }) => event.type === 'death' && self.team === 1],
  ['type == "spent" and team == "blue"', ({ event }) => event.type === 'spent'],
  ['stuck >= 4', ({ self }) => self.stuck >= 4],
  ['stuck == 2 and reason == "blocked"', ({ event, self }) => self.stuck === 2 && event.reason === 'blocked'],
  ['stuck > x', ({ self }) => self.stuck > self.at?.[0]],
  ['damage >= 12 and hp == 0 and kills == 2', ({ event, self }) => event.hp === 0 && self.kills === 2],
  ['selfHp < targetHp and name == "ADA"', ({ self, target }) => self.hp < target.hp && self.team === 0],
  ['distance > 2 and targetTeam == 0', ({ self, target }) => target.team === 0 && apart(self, target) > 2],
  [
    'from.x < to.x and x == 4 and y >= 2',
    ({ event }) => event.from?.[0] === 3 && event.to[0] === 4 && event.to[1] >= 2,
  ],
  ['why != "in-range" and round <= 3', ({ event }) => event.why && event.why !== 'in-range' && event.round <= 3],
  ['not (why == "in-range" or round > 3)', ({ event }) => event.why !== 'in-range' && event.round <= 3],
  ['by or spawner', ({ event }) => 'by' in event || 'spawner' in event],
  ['target == 0 or type == "round"', ({ event }) => event.target === 0 || event.type === 'round'],
])('%s', (text, isMatch) => {
  const expected = () => facts.filter(isMatch).map(({ event }) => event);

  test('finds what a plain filter finds', async () => {
    expect(expected()).not.toEqual([]);
    expect(await search(crowd, text)).toEqual(expected());
  });

  test('a range gives the answers of a whole search', async () => {
    expect(await search(crowd, text, { from: 14, to: 20 })).toEqual(
      expected().filter(({ round }) => round >= 14 && round <= 20),
    );
  });

  test('live rounds give the same', async () => {
    const { stage, steps } = await crowd.runner.play(crowd.input);
    const matcher = new Matcher(parseCondition(text), stage);
    const found = [];
    for await (const { round } of steps) found.push(...matcher.feed(round));
    expect(found).toEqual(expected());
  });
});

test("with source ids, a condition names the source's units, and events keep their own", async () => {
  const sourceIds = { unit: (id) => (id === 2 ? 70 : undefined) };
  const matcher = new Matcher(parseCondition('unit == 70 or unit == 3'), crowd.stage, { sourceIds });
  const { round, before } = await crowd.replay.cursor().seek(0);
  expect(matcher.feed(round, before)).toEqual([crowd.events[3]]);
  expect(crowd.events[3].unit).toBe(2);
});

test('every type of event is found in a match of heroes', async () => {
  const contest = await play(10, { rounds: 60, set: ['units.*.energy=90'] });
  for (const type of new Set(contest.events.map((event) => event.type))) {
    expect(await search(contest, `type == "${type}"`)).toEqual(contest.events.filter((event) => event.type === type));
  }
});

describe('with a strategy that traces', () => {
  let walk;
  beforeAll(async () => {
    const walker = {
      decide({ self, trace }) {
        trace.value('cache hits', self.x * 10);
        trace.value('cost', 7);
        trace.value('afraid', self.x === 1);
        return self.x === 0 ? { type: 'move', to: { x: 1, y: 0 } } : { type: 'idle' };
      },
    };
    const scenario = 'map: { rows: [".f#."] }\nunits: [{ at: [0, 0], strategy: walker }, { at: [3, 0], team: 1 }]';
    walk = await play(scenario, { strategies: { walker }, rounds: 4, trace: 'full' });
  });

  test.each([
    ['cacheHits == 10', [3, 4]],
    ['afraid', [3, 4]],
    ['afraid == false and trace.cost == 7', [1]],
    ['cost == 7', [1, 3, 4]],
    ['strategy == "Walker" and terrain == "forest" and stuck == 0', [1, 2]],
    ['unit == 0 and stuck == 2', [4]],
    ['constructor or __proto__ or trace.toString', []],
  ])('%s', async (text, rounds) => {
    expect((await search(walk, text)).map(({ round }) => round)).toEqual(rounds);
  });

  test('a name is a typo only when no search has met it', async () => {
    const condition = parseCondition('type == "seed" and afraid');
    await search(crowd, condition);
    expect(() => condition.checkNames()).toThrow('column 20: Unknown name "afraid"');
    await search(walk, condition);
    expect(() => condition.checkNames()).not.toThrow();
  });

  test.each([
    ['cachHits > 0', 'Did you mean "cacheHits"?'],
    ['why == approach', 'write "approach" in quotes'],
    ['team == West', 'write "West" in quotes'],
    ['team == "Bleu"', 'No team is named "Bleu". Did you mean "Blue"?'],
    ['strategy == "wlaker"', 'No strategy is named "wlaker". Did you mean "walker"?'],
  ])('%s is reported after the search', async (text, message) => {
    const condition = parseCondition(`${text} and not trace.never`);
    for (const match of [walk, crowd]) await search(match, condition);
    expect(() => condition.checkNames()).toThrow(message);
  });
});
