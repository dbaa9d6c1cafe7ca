import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { gifOf, MAX_GIF_FRAMES } from '../gif.ts';
import { BoardPainter } from '../picture/board.ts';
import { Sprites } from '../picture/sprites.ts';
import { pngOf } from '../png.ts';

async function gifBytes(replay, options) {
  const pieces = [];
  for await (const piece of gifOf(replay, options)) pieces.push(piece);
  return Buffer.concat(pieces);
}

const STANDOFF = { map: { rows: ['.#.'] }, units: [{ at: [0, 0] }, { at: [2, 0], team: 1 }] };

test('teams, kinds, wounds, spawners, crystals and terrains each look different', async () => {
  const kinds = Array.from({ length: 20 }, (_, x) => ({ at: [x, 1], hp: 10 + x }));
  const units = [...kinds, { at: [0, 2], hp: 10, team: 1 }, { at: [1, 2], hp: 10 }];
  const map = { rows: ['.f#+'.padEnd(20, '.'), '.'.repeat(20), '.'.repeat(20)] };
  const { replay, stage } = await play({ map, units, spawners: [{ at: [4, 0], unit: {} }] }, { rounds: 0 });
  const { after } = await replay.cursor().seek(0);
  after.units.hp[21] = 4;
  after.crystals = [
    { at: [5, 0], stat: 'atk' },
    { at: [6, 0], stat: 'vision' },
  ];
  const board = new BoardPainter(stage, new Sprites(stage), 16);
  board.drawPieces(after);

  const { pixels, width } = board.raster;
  const inside = ([x, y]) =>
    Array.from({ length: 15 }, (_, row) => (y * 16 + row + 1) * width + x * 16 + 1)
      .map((start) => pixels.subarray(start, start + 15).join())
      .join();
  const cells = [...units.map(({ at }) => at), ...[0, 1, 2, 3, 4, 5, 6].map((x) => [x, 0])];
  expect(new Set(cells.map(inside)).size).toBe(cells.length);
  expect(inside([10, 2])).toBe(inside([0, 0]));
});

test('a PNG follows its round, unit and scale', async () => {
  const { replay } = await play(9, { rounds: 10 });
  const pictures = await Promise.all(
    [{ round: 1 }, { round: 2 }, { round: 2, selection: { kind: 'unit', id: 0 } }].map((moment) =>
      pngOf(replay, { moment }),
    ),
  );
  expect(new Set(pictures.map((bytes) => Buffer.from(bytes).toString('base64'))).size).toBe(3);
  const [small, large] = await Promise.all([30, 40].map(async (scale) => decode(await pngOf(replay, { scale }))));
  expect(large.width - small.width).toBe(20 * 10);
  await expect(pngOf(replay, { scale: 205 })).rejects.toThrow('takes a scale from 1 to 204, not 205');
  await expect(pngOf(replay, { moment: { round: 11 } })).rejects.toThrow('There is no round 11');
});

test('the largest map gives a picture of modest size', async () => {
  const units = [{ at: [0, 0] }, { at: [4095, 4095], team: 1 }];
  const { replay } = await play({ map: { width: 4096, height: 4096 }, units }, { rounds: 1 });
  expect(decode(await pngOf(replay)).width).toBe(1024 + 24);
});

test('each frame of a GIF, read by another decoder, is the PNG of its round', async () => {
  const { replay } = await play(9, { rounds: 8 });
  const gif = new GifReader(await gifBytes(replay, { from: 3, fps: 5, scale: 12 }));
  expect([gif.numFrames(), gif.loopCount(), gif.frameInfo(0).delay, gif.frameInfo(5).delay]).toEqual([6, 0, 20, 200]);
  const shown = new Uint8Array(gif.width * gif.height * 4);
  for (let frame = 0; frame < 6; frame++) {
    gif.decodeAndBlitFrameRGBA(frame, shown);
    const { data } = decode(await pngOf(replay, { moment: { round: 3 + frame }, scale: 12 }));
    expect(
      Buffer.compare(
        shown.filter((_, index) => index % 4 < 3),
        data,
      ),
    ).toBe(0);
  }
});

test('save 5’s GIF has every round and is under 10 MB', async () => {
  const { replay } = await play(5);
  const bytes = await gifBytes(replay);
  expect(new GifReader(bytes).numFrames()).toBe(replay.lastRound + 1);
  expect(bytes.length).toBeLessThan(10_000_000);
});

test('a long match is thinned, and says so', async () => {
  const { replay } = await play(STANDOFF, { rounds: 1001 });
  const [steps, rounds] = [[], []];
  const bytes = await gifBytes(replay, {
    onThinned: (step) => steps.push(step),
    onRound: (round) => rounds.push(round),
  });
  expect(new GifReader(bytes).numFrames()).toBeLessThanOrEqual(MAX_GIF_FRAMES);
  expect([steps, rounds.slice(0, 2), rounds.slice(-2)]).toEqual([[4], [0, 4], [1000, 1001]]);
});

test('more teams than a GIF has colours', async () => {
  const units = [{ rect: { from: [0, 0], to: [19, 19] }, team: 'each' }];
  const { replay } = await play({ map: { width: 20, height: 20 }, units }, { rounds: 1 });
  expect(new GifReader(await gifBytes(replay, { scale: 8 })).numFrames()).toBe(2);
});
