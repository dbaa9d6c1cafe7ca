import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../../test/support/cli.ts';
import { Seeds } from '../../batch/seeds.ts';
import { drawSittings } from '../fixtures.ts';
import { TournamentJournal } from '../journal.ts';
import { outcomeOf } from '../outcome.ts';
import { TournamentSchedule } from '../schedule.ts';
import { seatMattersMore } from '../seat-effect.ts';
import { Sprt } from '../sprt.ts';

const entrant = (name, hash = name) => ({ name, strategy: name, source: { hash, kind: 'quickjs', sources: [] } });

function openJournal(name = join(folderWith(), 'journal'), salt?) {
  const journal = new TournamentJournal(name, salt);
  onTestFinished(() => journal.close());
  return journal;
}

function sittingsOf(entrants, { seats = 2, seeds = '1', journal = openJournal(undefined, 'salt') } = {}) {
  const maps = [{ hash: 'map', teams: Array.from({ length: seats }, (_, team) => ({ team })) }];
  return drawSittings({ entrants, maps, seeds: new Seeds(seeds), rules: [] }, journal);
}

/** Each team is its place, kills and damage. */
const recordOf = (id, teams, extras = {}) => ({
  id,
  outcome: 'win',
  rounds: 9,
  hash: '',
  teams: teams.map(([place, kills = 0, dealt = 0]) => ({ place, kills, strategies: [{ dealt, turns: 1 }] })),
  conduct: teams.map(() => ({ rounds: 9, failures: [] })),
  ...extras,
});

test('at the round limit those who are left go by kills, then by damage, and only equals draw', () => {
  const teams = [
    [1, 0, 90],
    [1, 1, 10],
    [1, 0, 90],
    [1, 0, 0],
    [5, 9, 999],
  ];
  const placesOf = (outcome) => outcomeOf(recordOf('m', teams, { outcome })).seats.map(({ place }) => place);
  expect(placesOf('limit')).toEqual([2, 1, 2, 4, 5]);
  expect(placesOf('draw')).toEqual([1, 1, 1, 1, 5]);
});

describe('the draw', () => {
  test('everybody at a table takes every seat, with the same dice', () => {
    const [sitting, ...others] = sittingsOf([entrant('a'), entrant('b'), entrant('c')], { seats: 5 });
    expect(others).toEqual([]);
    for (const name of 'abc')
      expect(sitting.map(({ seats }) => seats.findIndex((each) => each?.name === name)).sort((a, b) => a - b)).toEqual([
        0, 1, 2, 3, 4,
      ]);
    expect(new Set(sitting.map(({ dice }) => dice)).size).toBe(1);
  });

  test("the dice follow the salt, the seed and the bots' sources, and not their names", () => {
    const diceOf = (entrants, options?) => sittingsOf(entrants, options)[0][0].dice;
    const pair = [entrant('a'), entrant('b')];
    expect(diceOf(pair)).toMatch(/^[\da-f]{32}$/);
    expect(diceOf([entrant('z', 'a'), entrant('b')])).toBe(diceOf(pair));
    const others = [
      diceOf([entrant('a', 'new'), entrant('b')]),
      diceOf(pair, { seeds: '2' }),
      diceOf(pair, { journal: openJournal() }),
    ];
    expect(others).not.toContain(diceOf(pair));
  });
});

test('a journal keeps its salt and its matches, and outlasts a torn line', () => {
  const first = openJournal();
  first.addOutcomes([outcomeOf(recordOf('one', [[1], [2]]))]);
  appendFileSync(first.name, '{"id":"torn","outco');
  first.addOutcomes([
    outcomeOf(recordOf('two', [[2], [1]])),
    outcomeOf(recordOf('stopped', [], { outcome: 'stopped' })),
  ]);
  const again = openJournal(first.name);
  expect(again.salt).toMatch(/^[\da-f]{32}$/);
  expect(again.salt).toBe(first.salt);
  expect(['one', 'torn', 'two', 'stopped'].map((id) => again.outcomeOf(id)?.seats[0].place)).toEqual([
    1,
    undefined,
    2,
    undefined,
  ]);
  openJournal(first.name, 'chosen');
  expect(openJournal(first.name).salt).toBe('chosen');
});

describe('the schedule', () => {
  const entrants = [entrant('a'), entrant('b')];

  test.each([
    ['hang', 2],
    ['fuel', 1],
    ['crash', 1],
  ])('a forfeit for %s counts at attempt %i', (cause, attempts) => {
    const journal = openJournal();
    const schedule = new TournamentSchedule(sittingsOf(entrants, { journal }), journal, () => {});
    let played = 0;
    for (let group; (group = schedule.nextGroup()).length > 0; played += group.length)
      schedule.save(
        group.map(({ id }) => ({ record: recordOf(id, [[1], [2]], { forfeits: [{ cause }] }) })),
        1,
      );
    expect([played, schedule.isComplete]).toEqual([2 * attempts, true]);
  });

  test('a test ends at the same pair in whatever order the matches come back', () => {
    const run = (arrange) => {
      const journal = openJournal();
      const sprt = new Sprt(0, 100);
      const sittings = sittingsOf(entrants, { journal, seeds: '1..200' });
      const schedule = new TournamentSchedule(sittings, journal, () => {}, { sprt, first: entrants[0] });
      for (const { id, seed, seats } of arrange(sittings.flat())) {
        const winner = seed % 4 === 0 ? 'b' : 'a';
        schedule.save(
          [
            {
              record: recordOf(
                id,
                seats.map(({ name }) => [name === winner ? 1 : 2]),
              ),
            },
          ],
          1,
        );
      }
      return { ...sprt.result, counted: schedule.counted.length };
    };
    const inOrder = run((matches) => matches);
    expect(inOrder).toMatchObject({ verdict: 'better', counted: inOrder.pairs });
    expect(run((matches) => matches.toReversed())).toEqual(inOrder);
  });
});

describe('whether the seat matters more than the bot', () => {
  const judge = (entrants, options, firstSeat) =>
    seatMattersMore(
      sittingsOf(entrants, options).map((sitting) =>
        sitting.map((match) => ({
          ...match,
          result: { rounds: 9, seats: match.seats.map((_, seat) => ({ place: seat === firstSeat(match) ? 1 : 2 })) },
        })),
      ),
    );
  const four = 'abcd'.split('').map((name) => entrant(name));
  const copies = 'abcdefg'.split('').map((name) => entrant(name, 'same'));
  const strongest = ({ seats }) => Number(seats[1].name < seats[0].name);

  test('it does where one seat nearly always wins', () => {
    expect(judge(four, { seeds: '1..4' }, (match) => (match.seed === 1 ? strongest(match) : 0))).toBe(true);
    expect(judge(copies, { seats: 7, seeds: '1..6' }, ({ seed }) => (seed === 1 ? 0 : 3))).toBe(true);
  });

  test('it does not where the bots decide more, or where luck could explain it', () => {
    expect(judge(four, { seeds: '1..40' }, (match) => (match.seed % 4 ? strongest(match) : 0))).toBe(false);
    expect(judge(copies, { seats: 7, seeds: '1' }, () => 3)).toBe(false);
    expect(judge(four, { seeds: '1..4' }, () => -1)).toBe(false);
  });
});
