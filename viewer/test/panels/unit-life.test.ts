import { expect, test } from 'vitest';
import { isTurnEvent } from '../../../packages/core/events.ts';
import { openReplay } from '../../../packages/replay/open.ts';
import { bytesSource } from '../../../packages/replay/sources.ts';
import { play } from '../../../test/support/matches.ts';
import { EventFilter } from '../../panels/log/event-filter.ts';
import { unitsIn } from '../../../packages/reading/event-facts.ts';
import { UnitLife, HELD_ROUNDS } from '../../panels/models/unit-life.ts';
import { endless, sage, stalemate, twoArmies } from './matches.ts';

const { signal } = new AbortController();

function finished(life) {
  return new Promise((resolve) => life.subscribe(() => life.status !== 'reading' && resolve(life)));
}

test.each([
  ['an army', twoArmies, [0, 40, 103, 208, 500]],
  ['heroes', () => play(10, { rounds: 150 }), [0, 1, 2, 3, 4, 5, 6]],
])('a life in %s holds just what a walk through every round finds', async (_, match, units) => {
  const { replay, events } = await match();
  for (const unit of units) {
    const life = await finished(new UnitLife(replay, unit, 30));
    const isAimedAt = (event) => isTurnEvent(event) && event.type !== 'attack' && event.unit !== unit;
    const expected = events.filter((event) => unitsIn(event).includes(unit) && !isAimedAt(event));
    const withoutRewinds = (list) => list.filter(({ type }) => type !== 'rewind');
    expect(withoutRewinds(life.events)).toEqual(withoutRewinds(expected));
    expect(life.born).toBe(expected[0].round);
  }
});

test('a death that a rewind undoes does not end the life', async () => {
  const life = await finished(new UnitLife((await sage()).replay, 1, 0));
  expect(life.span).toEqual({ from: 0, to: 40 });
  expect([19, 20, 21].map((round) => life.snapshotAt(round).state.hp)).toEqual([10, 0, 10]);
});

test('a short life in a long match is found from afar, in a small part of the file', async () => {
  const { bytes } = await endless();
  const source = bytesSource(bytes);
  const offsets = new Map();
  const read = (offset, length) => source.read(offset, length).finally(() => offsets.set(offset, length));
  const replay = await openReplay({ sizeBytes: bytes.length, read });
  const life = await finished(new UnitLife(replay, 20_001, 19_000));
  expect(life.events[0]).toMatchObject({ type: 'spawn', unit: 20_001, round: life.born });
  expect(life.events.at(-1)).toMatchObject({ type: 'death', unit: 20_001, round: life.exit.round });
  expect([...offsets.values()].reduce((sum, length) => sum + length)).toBeLessThan(bytes.length / 3);
});

test('of a long life only a stretch is held, and it follows the round', async () => {
  const replay = await openReplay(bytesSource((await stalemate()).bytes));
  const life = await finished(new UnitLife(replay, 0, 0));
  expect([life.span, life.held]).toEqual([
    { from: 0, to: 6000 },
    { from: 0, to: HELD_ROUNDS },
  ]);
  life.holdRound(5900);
  await finished(life);
  expect([life.snapshots[0].round, life.snapshots.length]).toEqual([6000 - HELD_ROUNDS, HELD_ROUNDS + 1]);
});

test('a unit that never existed has no life', async () => {
  expect((await finished(new UnitLife((await sage()).replay, 99, 0))).status).toBe('unknown-unit');
});

test('stuck is counted alike in whatever order rounds are searched', async () => {
  const { replay } = await twoArmies();
  const query = { where: 'stuck == 3', kinds: [] };
  const inOrder = new EventFilter(replay, query);
  const expected = [];
  for await (const transition of replay.transitions()) expected.push(await inOrder.matches(transition, signal));
  expect(expected.flat().length).toBeGreaterThan(20);

  const jumping = new EventFilter(replay, query);
  for (const round of [50, 20, 23, 22, 22, 60, 0, 35]) {
    expect(await jumping.matches(await replay.cursor().seek(round), signal)).toEqual(expected[round]);
  }
  const last = await jumping.find({ from: 0, to: replay.lastRound }, { direction: -1, signal, onRound() {} });
  expect(last).toEqual(expected.flat().at(-1));
});
