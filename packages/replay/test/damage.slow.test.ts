import { describe, expect, test } from 'vitest';
import { ArenaError } from '../../core/errors.ts';
import { hashFrame } from '../../core/hash.ts';
import { clipReplay } from '../copy.ts';
import type { ReplayReader, RoundRange } from '../replay.ts';
import { ReplayWriter } from '../writer.ts';
import { closedWith, joined, orRefusal, repaired, zipped } from './files.ts';
import { generateMatch, HEADER, open, readAll, STAGE, writeRecords } from './generated.ts';

const CHUNKS = [
  { from: 0, to: 1 },
  { from: 2, to: 3 },
  { from: 4, to: 5 },
];
// The seed gives a small file that still has traces and extras.
const match = generateMatch(186, 5);
const records = writeRecords(match.rounds, [2, 4]);
const file = joined(records);
const whole = await open(file);
/** Where each record ends: the header, the stage, three chunks, the footer and the tail. */
const ends = records.map((_, index) => joined(records.slice(0, index + 1)).length);
const [stageEnd, footerEnd] = [ends[1], ends[5]];
const chunkEnds = ends.slice(2, 5);
const trueEvents = (await readAll(whole)).events;

function flipped(bytes: Uint8Array, at: number, mask = at % 2 ? 0xff : 1 << ((at >> 1) % 8)): Uint8Array {
  return bytes.with(at, bytes[at] ^ mask);
}

async function expectRounds(replay: ReplayReader, chunks: readonly RoundRange[], label: string) {
  const kept = chunks.flatMap(({ from, to }) => [from, to]);
  const { events } = await readAll(replay);
  const truth = kept.map((round) => [round, trueEvents.get(round)]);
  const hash = hashFrame(STAGE, match.frames[replay.result.rounds + 1]);
  // Comparing as text is many times quicker, and there are thousands of cases.
  expect(JSON.stringify([replay.header, replay.stage, replay.result.hash, [...events]]), label).toBe(
    JSON.stringify([whole.header, whole.stage, hash, truth]),
  );
}

async function expectRefusal(bytes: Uint8Array, label: string) {
  const refusal = await orRefusal(open(bytes));
  expect((refusal as ArenaError).code, label).toMatch(/^(damaged|not-a-replay|newer-format)$/);
}

/** `bytes` holds the replay's first `length` bytes. */
async function expectCut(bytes: Uint8Array, length: number) {
  const label = `cut at ${length}`;
  const kept = CHUNKS.filter((_, index) => chunkEnds[index] <= length);
  if (kept.length === 0) return expectRefusal(bytes, label);
  const replay = await open(bytes);
  await expectRounds(replay, kept, label);
  const { complete, result, damage } = replay;
  expect([damage.intact, complete, result.outcome], label).toEqual([
    length >= file.length,
    length >= footerEnd,
    length >= footerEnd ? 'limit' : 'stopped',
  ]);
  if (!complete) expect(damage.problems[0], label).toContain(`cut off after round ${kept.at(-1)!.to}`);
}

/** `bytes` holds the replay with its byte `at` flipped. */
async function expectFlip(bytes: Uint8Array, at: number) {
  const label = `flipped at ${at}`;
  if (at < stageEnd) return expectRefusal(bytes, label);
  const hit = CHUNKS[chunkEnds.findIndex((end) => at < end)];
  const replay = await open(bytes);
  await expectRounds(
    replay,
    CHUNKS.filter((chunk) => chunk !== hit),
    label,
  );
  const { intact, lost, problems } = await replay.checkIntegrity();
  expect([intact, lost, problems.length > 0], label).toEqual([false, hit ? [hit] : [], true]);
  if (replay.complete) expect(replay.result, label).toEqual(whole.result);
}

describe('a replay', () => {
  test('undamaged gives the match', () => {
    expect([...trueEvents.values()]).toEqual(match.events);
    expect(whole.header).toEqual(HEADER);
    expect(records).toHaveLength(7);
  });

  test('cut at any length gives every whole chunk, and says that it is cut', async () => {
    for (let length = 0; length <= file.length; length++) await expectCut(file.subarray(0, length), length);
  });

  test('with any byte flipped gives every other chunk, and names the lost rounds', async () => {
    for (let at = 0; at < file.length; at++) await expectFlip(flipped(file, at), at);
  });

  test.each([
    ['missing', [file.subarray(0, ends[2] + 30), file.subarray(ends[2] + 40)]],
    ['added', [file.subarray(0, ends[2] + 30), new Uint8Array(10_000), file.subarray(ends[2] + 30)]],
  ])('with bytes %s in a chunk gives those before and after it', async (label, pieces) => {
    const replay = await open(...pieces);
    await expectRounds(replay, [CHUNKS[0], CHUNKS[2]], label);
    expect(replay.damage).toMatchObject({ intact: false, lost: [CHUNKS[1]] });
    await expect(replay.cursor().seek(3)).rejects.toThrow('Cannot read rounds 2 to 3.');
  });

  test('with a chunk of another match is not taken for one match', async () => {
    const foreign = writeRecords(generateMatch(4, 5).rounds, [2, 4])[3];
    const replay = await open(...closedWith(records[5], records.slice(0, 5).with(3, foreign)));
    await expect(clipReplay(replay, { from: 0, to: 5 }, () => {})).rejects.toThrow('Cannot read rounds 2 to 3.');
    await expectRounds((await repaired(replay)).replay, [CHUNKS[0], CHUNKS[2]], 'repaired');
  });
});

test('a writer that is never closed has handed over all but its open chunk', async () => {
  const written: Uint8Array[] = [];
  const writer = new ReplayWriter((record) => written.push(record), HEADER, STAGE);
  const closedAt: number[] = [];
  for (const round of generateMatch(1, 255).rounds) {
    writer.add(round);
    if (written.length === 2 + closedAt.length) continue;
    closedAt.push(round.number);
    expect((await open(...written)).lastRound).toBe(round.number);
  }
  expect(closedAt.length).toBeGreaterThanOrEqual(2);
});

describe("a report's zip", () => {
  const zip = zipped(file);
  const replayStart = Buffer.from(zip).indexOf(file);
  const inReplay = (at: number) => at >= replayStart && at < replayStart + file.length;
  // Within the replay, the tests above have tried every place.
  const places = [...zip.keys()].filter((at) => !inReplay(at) || at % 29 === 0 || ends.includes(at - replayStart));

  /** For damage that may cost any of the rounds. */
  async function expectNothingWrong(bytes: Uint8Array, label: string) {
    const replay = await orRefusal(open(bytes));
    if (replay instanceof ArenaError) return;
    const { events } = await readAll(replay);
    await expectRounds(
      replay,
      CHUNKS.filter(({ from }) => events.has(from)),
      label,
    );
    if (events.size < match.rounds.length) expect((await replay.checkIntegrity()).intact, label).toBe(false);
  }

  test('cut at any length gives every whole chunk', async () => {
    for (const length of places) await expectCut(zip.subarray(0, length), length - replayStart);
  });

  test('with a byte of its replay flipped gives every other chunk', async () => {
    for (const at of places.filter(inReplay)) await expectFlip(flipped(zip, at), at - replayStart);
  });

  test('with a byte before its replay flipped gives nothing wrong', async () => {
    for (let at = 0; at < replayStart; at++) await expectNothingWrong(flipped(zip, at), `flipped at ${at}`);
  });

  test('with a byte after its replay flipped gives every round', async () => {
    for (let at = replayStart + file.length; at < zip.length; at++) {
      await expectRounds(await open(flipped(zip, at)), CHUNKS, `flipped at ${at}`);
    }
  });

  test('zipped again with compression opens, and cut or flipped gives nothing wrong', async () => {
    const packed = zipped(file, 6);
    await expectRounds(await open(packed), CHUNKS, 'whole');
    for (let at = 0; at < packed.length; at += 17) {
      await expectNothingWrong(packed.subarray(0, at), `cut at ${at}`);
      await expectNothingWrong(flipped(packed, at), `flipped at ${at}`);
    }
  });
});

describe.each([
  ['a replay', (bytes: Uint8Array) => bytes],
  ['a zip', zipped],
])('repairing %s', (_, wrap) => {
  const [first, middle, last] = CHUNKS;

  test.each([
    ['a bad first chunk', flipped(file, ends[2] - 1), [middle, last], [first], 'limit'],
    ['a bad middle chunk', flipped(file, ends[3] - 1), [first, last], [middle], 'limit'],
    ['a bad last chunk', flipped(file, ends[4] - 1), [first, middle], [last], 'stopped'],
    ['a bad footer', flipped(file, footerEnd - 1), CHUNKS, [], 'stopped'],
    ['a bad tail', flipped(file, file.length - 1), CHUNKS, [], 'limit'],
    ['a cut in a chunk', file.subarray(0, ends[4] - 1), [first, middle], [], 'stopped'],
    ['a bad chunk and no footer', flipped(file, ends[3] - 1).subarray(0, ends[4]), [first, last], [middle], 'stopped'],
  ])('with %s saves the rest, and names what is lost', async (label, bytes, kept, lost, outcome) => {
    const repair = await repaired(await open(wrap(bytes)));
    expect(repair).toMatchObject({ keptRounds: 2 * kept.length, lost, result: { outcome } });
    await expectRounds(repair.replay, kept, label);
    expect(await repair.replay.checkIntegrity()).toEqual({ intact: true, lost, problems: [] });
  });
});
