import { decode, decodeMulti, type ExtensionCodecType } from '@msgpack/msgpack';
import { readFileSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../core/versions.ts';
import { deflate, inflate } from '../container/deflate.ts';
import { packRecord, unpackRecord } from '../container/records.ts';
import { closedWith, joined, tailFor, withBlock, withFields, zipped } from './files.ts';
import { diceOf, generateMatch, HEADER, open, readAll, STAGE, writeRecords } from './generated.ts';

const match = generateMatch(5, 29);
const records = writeRecords(match.rounds, [10, 20]);

/** Stands in for the decoder's own, which would accept timestamps. */
const extensionCodec: ExtensionCodecType<undefined> = {
  tryToEncode: () => null,
  decode: (_, type) => expect.unreachable(`an extension of type ${type}`),
};

/** Decodes a file, down to its blocks and their traces, with nothing of arena's. */
function walk(file: Uint8Array) {
  const values = [...decodeMulti(file, { extensionCodec })];
  for (const record of values) {
    for (const key of ['data', 'extras', 'traces'].filter((each) => each in record)) {
      const [sizeBytes, deflated] = record[key];
      const bytes = inflateRawSync(deflated);
      expect(bytes.length).toBe(sizeBytes);
      record[key] = decode(bytes, { extensionCodec });
    }
    record.traces &&= record.traces.map(([round, packed]) => [round, decode(packed, { extensionCodec })]);
  }
  return values;
}

test('another MessagePack decoder walks the file, reads the header and meets no extension', () => {
  const values = walk(joined(records));
  expect(values.map(({ kind }) => kind)).toEqual(['header', 'stage', 'chunk', 'chunk', 'chunk', 'footer', 'tail']);
  const [header, stage, chunk] = values;
  expect(header).toMatchObject(HEADER);
  expect(stage.data.kinds).toEqual(STAGE.kinds);
  const traced = match.rounds.slice(0, 10).filter(({ traces }) => traces.size > 0);
  expect(chunk.traces).toEqual(traced.map(({ number, traces }) => [number, [...traces]]));
});

test('it does the same for a recorded match', async () => {
  const file = readFileSync(new URL('../../../replays/grand-contest.rpl', import.meta.url));
  const [values, replay] = [walk(file), await open(file)];
  expect(values[0]).toMatchObject(replay.header);
  expect(values.at(-2).result.hash).toBe(replay.result.hash);
});

const NOVELTY = { novelty: { list: [1, 'two', null], bytes: new Uint8Array(3) } };

/** Adds a field to every map, at any depth. */
function withNovelties(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withNovelties);
  if (value?.constructor !== Object) return value;
  return { ...Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withNovelties(each)])), ...NOVELTY };
}

function grownRecord(record: Uint8Array): Uint8Array {
  const { arena: _seal, kind: _kind, scenario: _unchecked, ...fields } = unpackRecord(record);
  const grown = withFields(record, withNovelties(fields));
  const block = ['data', 'extras'].find((key) => key in fields);
  return block ? withBlock(grown, block, withNovelties) : grown;
}

test.each([
  ['unknown fields', (record: Uint8Array) => [grownRecord(record)], grownRecord],
  ['unknown kinds of record', (record: Uint8Array) => [record, packRecord('novelty', NOVELTY)], undefined],
])('%s are skipped, with the index and without', async (_, grow, growFooter) => {
  const body = records.slice(0, -2).flatMap(grow);
  const footer = growFooter?.(records.at(-2)!) ?? records.at(-2)!;
  const [plain, indexed, unfinished] = await Promise.all(
    [records, closedWith(footer, body), body].map((pieces) => open(...pieces)),
  );
  for (const replay of [indexed, unfinished]) {
    expect([replay.header, replay.stage]).toEqual([HEADER, STAGE]);
    expect([...(await readAll(replay)).events.values()]).toEqual(match.events);
  }
  expect([indexed.result, await indexed.summary()]).toEqual([plain.result, await plain.summary()]);
  expect(await indexed.checkIntegrity()).toEqual({ intact: true, lost: [], problems: [] });
  expect(unfinished.damage.problems).toEqual([expect.stringContaining('no footer')]);
});

test('an unknown type of timeline mark is skipped', async () => {
  const known = { round: 3, type: 'fork' };
  const footer = withBlock(records.at(-2)!, 'data', (data) => {
    return { ...data, summary: { ...data.summary, marks: [{ round: 1, type: 'novelty' }, known] } };
  });
  const replay = await open(...records.slice(0, -2), footer, tailFor(footer));
  expect((await replay.summary()).marks).toEqual([known]);
});

test('a block that does not compress comes back', () => {
  const roll = diceOf(1);
  const noise = Uint8Array.from({ length: 300_000 }, () => roll(256));
  for (const deflated of [deflate(noise), deflateRawSync(noise, { level: 0 })]) {
    expect(Buffer.compare(inflate(deflated, noise.length), noise)).toBe(0);
  }
});

test('a newer format is refused with both versions, however it seals its records', async () => {
  const header = withFields(records[0], { format: FORMAT_VERSION + 1 });
  const file = joined(records.with(0, header));
  for (const bytes of [file, zipped(file), file.slice().fill(0, 9, 17)]) {
    await expect(open(bytes)).rejects.toMatchObject({
      code: 'newer-format',
      message: expect.stringMatching(`has format ${FORMAT_VERSION + 1}, .* up to format ${FORMAT_VERSION}\\.`),
    });
  }
});
