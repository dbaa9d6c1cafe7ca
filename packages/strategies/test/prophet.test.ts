import { expect, test } from 'vitest';
import { fight, fightOn, POST } from './fight.ts';

const withoutCounts = ({ trace, ...event }) => ({ ...event, candidates: trace?.candidates, paths: trace?.paths });
const total = (turns, name) => turns.reduce((sum, { trace }) => sum + (trace?.values?.[name] ?? 0), 0);

test.each([9, 10])('in save %i the cache saves work and changes no choice or value', (save) => {
  const [cached, plain] = [true, false].map((cache) =>
    fight(save, { rounds: 80, set: [`units.1.params.cache=${cache}`] }),
  );
  expect(cached.events.map(withoutCounts)).toEqual(plain.events.map(withoutCounts));
  expect(total(plain.turnsOf(1), 'cacheHits')).toBe(0);
  expect(total(cached.turnsOf(1), 'cacheHits')).toBeGreaterThan(0);
  expect(total(cached.turnsOf(1), 'statesSearched')).toBeLessThan(total(plain.turnsOf(1), 'statesSearched'));
});

test('depth 3 keeps out of a forest where depth 1 is caught and killed', () => {
  const lure = (depth) =>
    fightOn(
      ['......Af.a'],
      { A: { strategy: 'prophet', params: { depth, forestCost: 1 } }, a: { atk: 400, hp: 1000 } },
      { rounds: 3 },
    );
  expect(lure(1).turns[0]).toMatchObject({ type: 'move', to: [7, 0] });
  expect(lure(1).ofType('death')).toMatchObject([{ unit: 0 }]);
  expect(lure(3).turns[0]).not.toMatchObject({ to: [7, 0] });
  expect(lure(3).unitAfter(3, 0).hp).toBe(100);
});

test('it walks the line that it expected, and gives every first move a value', () => {
  const rows = ['A#.......', '.#.......', '........a'];
  const { turns } = fightOn(rows, { A: { strategy: 'prophet' }, a: { ...POST, range: 0 } }, { rounds: 3 });
  expect(turns[0].trace.paths[0].cells).toEqual(turns.map(({ to }) => to));
  expect(turns[0].trace.candidates.map(({ label }) => label)).toEqual(['step', 'wait']);
});

test.each(['sequential', 'simultaneous'])(
  'two prophets do not wait for each other for ever, with %s turns',
  (turns) => {
    const prophet = { strategy: 'prophet' };
    const { ending } = fightOn(
      ['A.....', '......', '.....a'],
      { A: prophet, a: prophet },
      { rounds: 200, rules: { turns } },
    );
    expect(ending.outcome).toBe('win');
  },
);
