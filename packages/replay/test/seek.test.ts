import decoderBinary from '#coder-binary/decoder';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFrame } from '../../core/frame.ts';
import { hashFrame } from '../../core/hash.ts';
import { eventsOf } from '../../core/round-events.ts';
import { createTurns, type Transition } from '../../core/round.ts';
import { ChunkReader } from '../chunk-reader.ts';
import { Coder } from '../codec/coder.ts';
import { unpackChunk } from '../container/chunk.ts';
import { packHeader } from '../container/header.ts';
import { unpackRecord } from '../container/records.ts';
import { packStage } from '../container/stage.ts';
import { openReplay } from '../open.ts';
import { FIRST_READ_BYTES } from '../sources.ts';
import { closedWith, joined, withFields, zipped } from './files.ts';
import { generateMatch, HEADER, open, STAGE, writeRecords } from './generated.ts';
import { chunkOf, WIDE_STAGE } from './hostile-files.ts';

function contentsOf(transition: Transition) {
  return [hashFrame(STAGE, transition.before), [...eventsOf(STAGE, transition)], hashFrame(STAGE, transition.after)];
}

test('in any match, however it is chunked, any seek gives what playing from round 0 gives', async () => {
  const rounds = fc.array(fc.nat(30), { minLength: 4 });
  const property = fc.asyncProperty(fc.integer(), rounds, rounds, async (seed, breaks, targets) => {
    const replay = await open(...writeRecords(generateMatch(seed, 30).rounds, breaks));
    const played = [];
    for await (const transition of replay.transitions()) played.push(contentsOf(transition));
    const cursor = replay.cursor();
    for (const round of targets) expect(contentsOf(await cursor.seek(round))).toEqual(played[round]);
  });
  await fc.assert(property, { numRuns: 12 });
});

test('seeks that come back to a chunk give the same rounds, before and past where they left it', async () => {
  const starts = Array.from({ length: 20 }, (_, chunk) => 5 * chunk);
  const replay = await open(...writeRecords(generateMatch(3, 99).rounds, starts));
  const played = [];
  for await (const transition of replay.transitions()) played.push(contentsOf(transition));
  const cursor = replay.cursor();
  // The sweep at the end leaves more chunks than the cursor keeps.
  const targets = [2, 52, 1, 53, 2, 4, 5, 51, 54, 55, 3, ...starts.toReversed().map((start) => start + 1), 96, 97, 6];
  for (const round of targets) expect(contentsOf(await cursor.seek(round))).toEqual(played[round]);
});

test('seeks go both ways in a chunk whose rewinds are too large to keep', async () => {
  const rewinds = Array.from({ length: 40 }, (_, to) => {
    return { rewind: { unit: 0, to, frame: { ...createFrame(WIDE_STAGE), nextId: to + 1 } } };
  });
  const replay = await open(packHeader(HEADER), packStage(WIDE_STAGE), chunkOf(WIDE_STAGE, [{}, ...rewinds]));
  const cursor = replay.cursor();
  for (const round of [20, 10, 39, 38, 5, 40]) {
    const { before, after } = await cursor.seek(round);
    expect([before.nextId, after.nextId]).toEqual([round - 1, round]);
  }
});

test('room for turns passes from chunk to chunk, until it is more than a chunk can use', () => {
  const chunk = unpackChunk(unpackRecord(chunkOf(STAGE, Array(9).fill({}))));
  const sparesLeftOf = (count: number) => {
    const spares = Array(count).fill(createTurns(1e6));
    const buffers = { keyframe: createFrame(STAGE), turns: spares };
    expect(new ChunkReader(STAGE, new Coder(decoderBinary, STAGE), chunk, buffers).keepsRounds).toBe(true);
    return spares.length;
  };
  expect([sparesLeftOf(3), sparesLeftOf(9)]).toEqual([3, 0]);
});

describe('reading a long replay', () => {
  const CHUNK_COUNT = 200;
  const starts = Array.from({ length: CHUNK_COUNT }, (_, chunk) => 3 * chunk);
  const records = writeRecords(generateMatch(6, 3 * CHUNK_COUNT - 1).rounds, starts);

  /** Opens a file, and notes the offset and length of each read. */
  async function watch(file: Uint8Array) {
    const reads: [number, number][] = [];
    const read = async (offset: number, length: number) => {
      reads.push([offset, length]);
      return file.subarray(offset, offset + length);
    };
    const replay = await openReplay({ sizeBytes: file.length, read });
    const opening = reads.splice(0);
    const readsToSeek = async (round: number) => {
      await replay.cursor().seek(round);
      return reads.splice(0);
    };
    return { replay, reads, opening, readsToSeek };
  }

  test('opening, with the summary, reads only its two ends', async () => {
    const file = joined(records);
    const { replay, reads, opening } = await watch(file);
    expect((await replay.summary()).rounds.at(-1)).toBe(599);
    expect(reads).toEqual([]);
    expect(file.length).toBeGreaterThan(8 * FIRST_READ_BYTES);
    expect(opening.filter(([, length]) => length > 64)).toEqual([
      [0, FIRST_READ_BYTES],
      [file.length - FIRST_READ_BYTES, FIRST_READ_BYTES],
    ]);
    expect(opening.length).toBeLessThanOrEqual(3);
  });

  test('opening needs no chunk', async () => {
    const blanked = records.map((each) => (unpackRecord(each).kind === 'chunk' ? new Uint8Array(each.length) : each));
    expect((await open(...blanked)).result).toEqual((await open(...records)).result);
  });

  test.each([
    ['a file', (bytes: Uint8Array) => bytes],
    ["a report's zip", zipped],
  ])('a seek in %s reads just the chunk of its round, once', async (_, wrap) => {
    const file = wrap(joined(records));
    const { readsToSeek } = await watch(file);
    for (const chunk of [199, 0, 77]) {
      const record = records[2 + chunk];
      expect(await readsToSeek(3 * chunk + 2)).toEqual([[Buffer.from(file).indexOf(record), record.length]]);
      expect(await readsToSeek(3 * chunk)).toEqual([]);
    }
  });

  test.each([
    [64, 0],
    [7, 2 ** 20],
  ])('the cache keeps the last %i chunks, when each has %i more bytes', async (kept, paddingBytes) => {
    const padding = new Uint8Array(paddingBytes);
    const body = records.slice(0, -2).map((each, at) => (at >= 2 && at < 12 ? withFields(each, { padding }) : each));
    const { readsToSeek } = await watch(joined(closedWith(records.at(-2)!, body)));
    for (let chunk = 0; chunk <= kept; chunk++) await readsToSeek(3 * chunk);
    for (let chunk = 1; chunk <= kept; chunk++) expect(await readsToSeek(3 * chunk)).toEqual([]);
    expect(await readsToSeek(0)).toHaveLength(1);
  });
});
