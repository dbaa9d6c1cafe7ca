import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import undo from '../../../test/cases/undo.ts';
import { play } from '../../../test/support/matches.ts';
import { UnitLife } from '../../../viewer/panels/models/unit-life.ts';
import { explainInReplay } from '../../words/explain.ts';
import { findUnits } from '../find-unit.ts';
import { LifeFinder } from '../life.ts';
import { RoundPlaces } from '../places.ts';

const caseText = (name) => readFileSync(new URL(`../../../test/cases/${name}`, import.meta.url), 'utf8');
const playUndo = (more = '') => play(caseText('undo.yaml') + more, { strategies: { undo } });
const finished = (life) => new Promise((done) => life.subscribe(() => life.status !== 'reading' && done(life)));

describe('a death that a rewind undid', () => {
  test.each([
    [4, 3],
    [7, 6],
    [12, 9],
  ])('in round %i the death that stands is that of round %i', async (round, died) => {
    const { reasons } = await explainInReplay((await playUndo()).replay, { round, unit: 1 });
    expect(reasons[0]).toBe(`It left the board in round ${died}.`);
    expect(reasons.at(-1)).toBe('Victim #1 was killed by Killer #2.');
  });

  test('save 10 with seed 15 names the killer that counts', async () => {
    const { replay } = await play(10, { seed: '15', rounds: 32 });
    const { reasons } = await explainInReplay(replay, { round: 30, unit: 1 });
    expect(reasons[0]).toBe('It left the board in round 26.');
    expect(reasons.at(-1)).toMatch(/#1 was killed by .*#2\.$/);
  });

  test('is said to be undone, whether it came in that round or before', async () => {
    const back = /back on the board with \d+ hp, because .* #0 then rewound the world to the end of round 1/;
    expect((await explainInReplay((await playUndo()).replay, { round: 4, unit: 1 })).results[0]).toMatch(back);
    const { replay } = await play(caseText('undo.yaml'), { strategies: { undo }, set: ['units.1.hp=40'] });
    const { results, later } = await explainInReplay(replay, { round: 4, unit: 1 });
    expect([...results, ...later].at(-1)).toMatch(back);
  });

  test('is not the end of a unit whose birth the rewind undid too', async () => {
    const { replay, events } = await playUndo('spawners: [{ at: [8, 1], delay: 2, count: 1, unit: { team: 1 } }]');
    const { unit, round } = events.find((event) => event.type === 'spawn' && event.spawner === 0);
    expect([2, 3, 4]).toContain(round);
    const { reasons } = await explainInReplay(replay, { round: 10, unit });
    expect(reasons[0]).toBe('A rewind in round 4 went back to before it was born.');
  });
});

test('the exit that is searched for is the one that a walk through every round finds', async () => {
  const { replay } = await play(10, { seed: '15', rounds: 60 });
  const lastSeen = new Map();
  for await (const { round, after } of replay.transitions()) {
    for (const unit of after.units.id.subarray(0, after.units.count)) lastSeen.set(unit, round.number);
    if (round.number % 3 > 0) continue;
    for (const [unit, seen] of lastSeen) {
      const exit = await new LifeFinder(replay, unit).exit(0, round.number);
      expect(exit?.round).toBe(seen === round.number ? undefined : seen + 1);
    }
  }
});

test('a death far beyond the rounds that the viewer holds is known as a death', async () => {
  const { exit } = await finished(new UnitLife((await play(caseText('long-life.yaml'))).replay, 0, 100));
  expect(exit).toMatchObject({ round: 5000, cause: { type: 'death', by: 1 } });
});

test('a unit that teleports and is then killed falls where it landed', async () => {
  const jumper = { abilities: ['hop'], decide: () => ({ type: 'ability', name: 'hop', at: { x: 4, y: 0 } }) };
  const { replay } = await play(
    `
map: { width: 6, height: 1 }
abilities: { hop: { effect: teleport, cost: 0, reach: 5 } }
units: [{ at: [0, 0], team: 0, strategy: jumper, hp: 1, speed: 9 }, { at: [5, 0], team: 1 }]`,
    { strategies: { jumper } },
  );
  const places = new RoundPlaces(await replay.cursor().seek(1));
  expect([places.lastCell(0), places.deathCells()]).toEqual([[4, 0], [[4, 0]]]);
});

test('a unit is found by id, name or strategy', async () => {
  const { replay, stage } = await playUndo();
  const { after } = await replay.cursor().seek(0);
  const found = ['＃２', ' vict ', 'UNDO', 'nobody'].map((text) => findUnits(stage, after, text));
  expect(found).toEqual([[2], [1], [0], []]);
});
