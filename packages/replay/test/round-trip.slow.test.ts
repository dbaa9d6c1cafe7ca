import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashFrame } from '../../core/hash.ts';
import { eventsOf } from '../../core/round-events.ts';
import { turnsTaken } from '../../core/round.ts';
import { generateMatch, HEADER, open, readAll, STAGE, writeRecords } from './generated.ts';
import { BIRTH, BUFF, quietRound } from './hostile-files.ts';

test('the header, the stage and the result come back as written', async () => {
  const { rounds, frames } = generateMatch(1, 20);
  const replay = await open(...writeRecords(rounds));
  expect(replay.header).toEqual(HEADER);
  expect(replay.stage).toEqual(STAGE);
  expect(replay).toMatchObject({ firstRound: 0, lastRound: 20, complete: true });
  expect(replay.result).toMatchObject({
    outcome: 'limit',
    rounds: 20,
    hash: hashFrame(STAGE, frames[21]),
    unitRounds: rounds.reduce((sum, round) => sum + turnsTaken(round), 0),
  });
  expect(await replay.checkIntegrity()).toEqual({ intact: true, lost: [], problems: [] });
});

test('any rounds come back with the same events', async () => {
  const property = fc.asyncProperty(fc.integer(), fc.array(fc.nat(40)), async (seed, breaks) => {
    const { rounds, events } = generateMatch(seed, 40);
    const read = await readAll(await open(...writeRecords(rounds, breaks)));
    expect([...read.events.values()]).toEqual(events);
  });
  await fc.assert(property, { numRuns: 40 });
});

test('seeks in any order give what playing from round 0 gives', async () => {
  const { rounds, events, frames } = generateMatch(2, 300);
  const replay = await open(...writeRecords(rounds));
  const property = fc.asyncProperty(fc.array(fc.nat(300)), async (targets) => {
    const cursor = replay.cursor();
    for (const round of targets.flatMap((target) => [target, Math.max(0, target - 1), target, target])) {
      const transition = await cursor.seek(round);
      expect([...eventsOf(STAGE, transition)]).toEqual(events[round]);
      expect(hashFrame(STAGE, transition.after)).toBe(hashFrame(STAGE, frames[round + 1]));
    }
  });
  await fc.assert(property, { numRuns: 15 });
});

test('the writer closes a chunk before it has more buffs to tick than readers accept', async () => {
  const first = quietRound(0, 0, { opening: [BIRTH], closing: Array(140_000).fill(BUFF) });
  const rest = Array.from({ length: 17 }, (_, index) => quietRound(index + 1, 1));
  const replay = await open(...writeRecords([first, ...rest]));
  expect((await replay.cursor().seek(17)).after.buffs).toHaveLength(140_000);
});
