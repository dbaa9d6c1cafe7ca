import fc from 'fast-check';
import { isDeepStrictEqual } from 'node:util';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { ArenaError } from '../../core/errors.ts';
import { unitState } from '../../core/figures.ts';
import { fromBlock, pack, toBlock, unpack, type Block } from '../container/plain.ts';
import { packRecord, seal, unpackRecord } from '../container/records.ts';
import { closedWith, joined, orRefusal, repaired, tailFor, withFields, zipped } from './files.ts';
import { generateMatch, open, readAll, STAGE, writeRecords } from './generated.ts';

/** A case here costs far more than one of the other fuzz tests. */
const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns! / 3);

const FOOTER = 4;
/** Each has a header, a stage, two chunks, a footer and a tail. */
const samples = Array.from({ length: 8 }, (_, seed) => {
  const stage = { ...STAGE, turns: seed % 2 ? 'simultaneous' : 'sequential' } as const;
  const records = writeRecords(generateMatch(seed, 11).rounds, [7], stage);
  return { records, file: joined(records), [fc.toStringMethod]: () => `samples[${seed}]` };
});

const sample = fc.constantFrom(...samples);
const choice = fc.noBias(fc.nat());
const pick = <Item>(items: readonly Item[], nth: number) => items[nth % items.length];

const byteEdits = fc.array(
  fc.record({ at: choice, dropped: fc.constantFrom(1, 1, 0, 2, 40), added: fc.uint8Array({ maxLength: 2 }) }),
  { minLength: 1, maxLength: 3 },
);

function edited(bytes: Uint8Array, edits: { at: number; dropped: number; added: Uint8Array }[]): Uint8Array {
  for (const { at, dropped, added } of edits) {
    const place = at % (bytes.length + 1);
    const overwrites = dropped === 1 && added.length > 0;
    bytes = joined([bytes.subarray(0, place), added, bytes.subarray(place + (overwrites ? added.length : dropped))]);
  }
  return bytes;
}

const hostileValue = fc.oneof(
  { weight: 4, arbitrary: fc.nat(13) },
  { weight: 3, arbitrary: fc.constantFrom(-1, 0.5, 255, 4096, 65_534, 1e6, 2 ** 31 - 1, 2 ** 32, Infinity, NaN) },
  fc.constantFrom(null, true, '', '__proto__', 'spawn', 'remove', 'split', 'damage', 'heal', 'hp', 'range', 'chunk'),
  fc.constantFrom([], {}, [0, 0], [[]], new Uint8Array(), undefined),
);
const valueEdits = fc.array(fc.tuple(choice, hostileValue), { minLength: 1, maxLength: 3 });

function placesIn(holder: unknown): [holder: object, key: string][] {
  if (typeof holder !== 'object' || holder === null || ArrayBuffer.isView(holder)) return [];
  return Object.entries(holder).flatMap(([key, value]) => [[holder, key], ...placesIn(value)]);
}

/** Replaces values at any depth, within blocks and traces too, and seals the record again. */
function withValues(record: Uint8Array, edits: [number, unknown][]): Uint8Array {
  const { arena: _seal, kind, ...fields } = unpackRecord(record);
  const blocks = ['data', 'extras', 'traces'].filter((key) => key in fields);
  for (const key of blocks) fields[key] = fromBlock(fields[key] as Block);
  const traces = (fields.traces ?? []).slice(0, 1);
  for (const entry of traces) entry[1] = unpack(entry[1]);
  const places = placesIn(fields);
  for (const [nth, value] of edits) {
    const [holder, key] = pick(places, nth);
    if (value === undefined && !Array.isArray(holder)) delete holder[key];
    else holder[key] = value;
  }
  for (const entry of traces) entry[1] = pack(entry[1]);
  for (const key of blocks) if (key in fields) fields[key] = toBlock(fields[key], key);
  return packRecord(kind, fields);
}

/** Puts `record` in its place, under an index that leads to it or in a file that has none. */
function fileWith(records: Uint8Array[], place: number, record: Uint8Array, isClosed: boolean): Uint8Array {
  const body = records.slice(0, FOOTER);
  if (place === FOOTER) return joined([...body, record, tailFor(record)]);
  return joined(isClosed ? closedWith(records[FOOTER], body.with(place, record)) : body.with(place, record));
}

/** The cases of the current test whose file opened and gave rounds. A reader that refused everything would have none. */
let readCases = 0;
beforeEach(() => void (readCases = 0));
afterEach(() => expect(readCases, 'cases that gave rounds').toBeGreaterThan(numRuns / 10));

/** Whatever the file, only an `ArenaError` may come of it, and the rounds that it gives survive a repair. */
async function expectSoundOrRefused(file: Uint8Array): Promise<void> {
  const replay = await orRefusal(open(file));
  if (replay instanceof ArenaError) return;
  const { stage } = replay;
  await replay.checkIntegrity();
  await replay.summary();
  for await (const { after } of replay.transitions({ onLost: () => {} })) {
    for (let slot = 0; slot < after.units.count; slot++) {
      const unit = unitState(stage, after, slot);
      const hasTeam = stage.teams.some(({ team }) => team === unit.team);
      if (!(unit.id >= 0 && unit.x < stage.width && unit.y < stage.height && unit.hp > 0 && hasTeam)) {
        expect.unreachable(`an impossible unit: ${JSON.stringify(unit)}`);
      }
    }
  }
  const { events } = await readAll(replay);
  if (events.size === 0) return;
  readCases++;
  const saved = await readAll((await repaired(replay)).replay);
  if (!isDeepStrictEqual(saved.events, events)) expect(saved.events).toStrictEqual(events);
}

test('damage anywhere in a file or a zip never gives wrong data', async () => {
  const truths = new Map();
  for (const each of samples) truths.set(each, (await readAll(await open(each.file))).events);
  const level = fc.constantFrom(undefined, 0, 6);
  await fc.assert(
    fc.asyncProperty(sample, level, byteEdits, async (chosen, zipLevel, edits) => {
      const file = zipLevel === undefined ? chosen.file : zipped(chosen.file, zipLevel);
      const replay = await orRefusal(open(edited(file, edits)));
      if (replay instanceof ArenaError) return;
      const { events } = await readAll(replay);
      if (events.size > 0) readCases++;
      const truth = truths.get(chosen);
      expect(JSON.stringify([...events])).toBe(JSON.stringify([...truth].filter(([round]) => events.has(round))));
      if (events.size < truth.size) expect((await replay.checkIntegrity()).intact).toBe(false);
    }),
    { numRuns },
  );
});

test('any bytes under a valid checksum are sound or refused', async () => {
  await fc.assert(
    fc.asyncProperty(sample, fc.nat(FOOTER + 1), byteEdits, async ({ records }, place, edits) => {
      const record = seal(joined([records[place].subarray(0, 17), edited(records[place].subarray(17), edits)]));
      await expectSoundOrRefused(joined(records.with(place, record)));
    }),
    { numRuns },
  );
});

test('any values under a valid checksum are sound or refused', async () => {
  const places = fc.constantFrom(0, 1, 1, 2, 2, 3, 3, FOOTER);
  await fc.assert(
    fc.asyncProperty(sample, places, valueEdits, fc.boolean(), async ({ records }, place, edits, isClosed) => {
      await expectSoundOrRefused(fileWith(records, place, withValues(records[place], edits), isClosed));
    }),
    { numRuns },
  );
});

test('any coded streams under a valid checksum are sound or refused', async () => {
  const streams = fc.constantFrom('coded', 'coded', 'odds', 'symbols');
  await fc.assert(
    fc.asyncProperty(sample, fc.constantFrom(2, 3), streams, byteEdits, async ({ records }, place, stream, edits) => {
      const bytes = edited(unpackRecord(records[place])[stream] as Uint8Array, edits);
      await expectSoundOrRefused(fileWith(records, place, withFields(records[place], { [stream]: bytes }), true));
    }),
    { numRuns },
  );
});

test('records of different matches in any order are sound or refused', async () => {
  const anyRecord = fc.tuple(sample, fc.nat(FOOTER + 1));
  await fc.assert(
    fc.asyncProperty(sample, fc.array(anyRecord, { maxLength: 5 }), async ({ records }, rest) => {
      await expectSoundOrRefused(
        joined([...records.slice(0, 2), ...rest.map(([other, place]) => other.records[place])]),
      );
    }),
    { numRuns },
  );
});
