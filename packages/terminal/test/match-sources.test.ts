import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { eventsOf } from '../../core/round-events.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';
import { plainRounds } from '../plain.ts';
import { startLiveMatch } from '../live-match.ts';
import { replaySource } from '../match-source.ts';

const LONG_DUEL = `
map: { width: 6, height: 1 }
rules: { maxRounds: 400 }
units: [{ at: [0, 0], team: 0, hp: 99999 }, { at: [5, 0], team: 1, hp: 99999 }]`;

async function playTo(source, round) {
  while (!source.result && source.lastRound < round) await source.playOn();
}

describe('a match that is played as it is watched', () => {
  test.each([
    ['a long duel', LONG_DUEL],
    ['heroes', 10],
  ])('of %s shows what its replay does, forward and back, and saves the same bytes', async (_, scenario) => {
    const { runner, input, replay, stage, bytes } = await play(scenario);
    const source = await startLiveMatch(runner, input);
    const cursor = replay.cursor();
    expect(source.lastRound).toBe(0);
    for (const asked of [0, 1, 40, 39, 127, 128, 127, 3, 129, 300, 200, 5, 299, 400, 0]) {
      await playTo(source, asked);
      const round = Math.min(asked, source.lastRound);
      expect([...eventsOf(stage, await source.seek(round, 1))]).toEqual([...eventsOf(stage, await cursor.seek(round))]);
    }
    await playTo(source, Infinity);
    expect(Buffer.compare(await source.bytes(), bytes)).toBe(0);
  });

  test('can be saved half way, and goes on', async () => {
    const { runner, input, result } = await play(LONG_DUEL);
    const source = await startLiveMatch(runner, input);
    await playTo(source, 150);
    const saved = await openReplay(bytesSource(await source.bytes()));
    expect(saved).toMatchObject({ complete: true, lastRound: 150, result: { outcome: 'stopped' } });
    await playTo(source, Infinity);
    expect(source.result).toEqual(result);
  });
});

describe('a damaged replay', () => {
  async function withBrokenChunk(index) {
    const bytes = Buffer.from((await play(LONG_DUEL)).bytes);
    const chunks = [...bytes.toString('latin1').matchAll(/kind\xa5chunk/g)];
    bytes[chunks.at(index).index + 30] ^= 255;
    return replaySource(await openReplay(bytesSource(bytes)));
  }

  test('steps over its lost rounds both ways, with one warning', async () => {
    const source = await withBrokenChunk(1);
    expect((await source.seek(128, 1)).round.number).toBe(256);
    expect((await source.seek(255, -1)).round.number).toBe(127);
    expect([...source.warnings]).toEqual([expect.stringContaining('rounds 128 to 255')]);
  });

  test.each([
    [0, 128, 400],
    [-1, 0, 383],
  ])('with chunk %i broken prints rounds %i to %i', async (index, first, last) => {
    const rounds = [];
    for await (const text of plainRounds(await withBrokenChunk(index)))
      rounds.push(...(/(?<=^\nRound )\d+/.exec(text) ?? []));
    expect(rounds.map(Number)).toEqual(Array.from({ length: last - first + 1 }, (_, step) => first + step));
  });
});
