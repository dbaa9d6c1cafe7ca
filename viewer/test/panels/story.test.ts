import { expect, test } from 'vitest';
import { isTurnEvent } from '../../../packages/core/events.ts';
import { openReplay } from '../../../packages/replay/open.ts';
import { bytesSource } from '../../../packages/replay/sources.ts';
import { play } from '../../../test/support/matches.ts';
import { Sieve } from '../../panels/log/sieve.ts';
import { unitsIn } from '../../../packages/reading/event-facts.ts';
import { Story, STORY_ROUNDS } from '../../panels/models/story.ts';
import { endless, sage, stalemate, twoArmies } from './matches.ts';

const { signal } = new AbortController();

function finished(story) {
  return new Promise((resolve) => story.subscribe(() => story.status !== 'reading' && resolve(story)));
}

test.each([
  ['an army', twoArmies, [0, 40, 103, 208, 500]],
  ['heroes', () => play(10, { rounds: 150 }), [0, 1, 2, 3, 4, 5, 6]],
])('a story in %s holds just what a walk through every round finds', async (_, match, units) => {
  const { replay, events } = await match();
  for (const unit of units) {
    const story = await finished(new Story(replay, unit, 30));
    const isAimedAt = (event) => isTurnEvent(event) && event.type !== 'attack' && event.unit !== unit;
    const expected = events.filter((event) => unitsIn(event).includes(unit) && !isAimedAt(event));
    const withoutRewinds = (list) => list.filter(({ type }) => type !== 'rewind');
    expect(withoutRewinds(story.events)).toEqual(withoutRewinds(expected));
    expect(story.born).toBe(expected[0].round);
  }
});

test('a death that a rewind undoes does not end the story', async () => {
  const story = await finished(new Story((await sage()).replay, 1, 0));
  expect(story.life).toEqual({ from: 0, to: 40 });
  expect([19, 20, 21].map((round) => story.chapterAt(round).state.hp)).toEqual([10, 0, 10]);
});

test('a short life in a long match is found from afar, in a small part of the file', async () => {
  const { bytes } = await endless();
  const source = bytesSource(bytes);
  const offsets = new Map();
  const read = (offset, length) => source.read(offset, length).finally(() => offsets.set(offset, length));
  const replay = await openReplay({ sizeBytes: bytes.length, read });
  const story = await finished(new Story(replay, 20_001, 19_000));
  expect(story.events[0]).toMatchObject({ type: 'spawn', unit: 20_001, round: story.born });
  expect(story.events.at(-1)).toMatchObject({ type: 'death', unit: 20_001, round: story.exit.round });
  expect([...offsets.values()].reduce((sum, length) => sum + length)).toBeLessThan(bytes.length / 3);
});

test('of a long life only a stretch is held, and it follows the round', async () => {
  const replay = await openReplay(bytesSource((await stalemate()).bytes));
  const story = await finished(new Story(replay, 0, 0));
  expect([story.life, story.held]).toEqual([
    { from: 0, to: 6000 },
    { from: 0, to: STORY_ROUNDS },
  ]);
  story.attend(5900);
  await finished(story);
  expect([story.chapters[0].round, story.chapters.length]).toEqual([6000 - STORY_ROUNDS, STORY_ROUNDS + 1]);
});

test('a unit that never existed has no story', async () => {
  expect((await finished(new Story((await sage()).replay, 99, 0))).status).toBe('unknown-unit');
});

test('stuck is counted alike in whatever order rounds are searched', async () => {
  const { replay } = await twoArmies();
  const query = { where: 'stuck == 3', kinds: [] };
  const inOrder = new Sieve(replay, query);
  const expected = [];
  for await (const transition of replay.transitions()) expected.push(await inOrder.matches(transition, signal));
  expect(expected.flat().length).toBeGreaterThan(20);

  const jumping = new Sieve(replay, query);
  for (const round of [50, 20, 23, 22, 22, 60, 0, 35]) {
    expect(await jumping.matches(await replay.cursor().seek(round), signal)).toEqual(expected[round]);
  }
  const last = await jumping.find({ from: 0, to: replay.lastRound }, { direction: -1, signal, onRound() {} });
  expect(last).toEqual(expected.flat().at(-1));
});
