import { constants, deflateRawSync } from 'node:zlib';
import type { Change } from '../../core/changes.ts';
import { createFrame } from '../../core/frame.ts';
import { createTurns, type Round } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { ChunkWriter, createEncoder } from '../chunk-writer.ts';
import { packChunk } from '../container/chunk.ts';
import { pack } from '../container/plain.ts';
import { seal, viewOf } from '../container/records.ts';
import { packStage } from '../container/stage.ts';
import { MIB } from '../limits.ts';
import { joined, withBlock, withFields, zipped } from './files.ts';
import { generateMatch, STAGE, writeRecords } from './generated.ts';

const [header, stage, chunk, lastChunk, footer] = writeRecords(generateMatch(1, 9).rounds, [5]);

/** msgpack with `count` of `item` where `outer` has the text `MANY`, as a block. Only one MiB is ever compressed. */
function blockWithMany(outer: unknown, item: unknown, count: number): [number, Uint8Array] {
  const [around, hole, one] = [Buffer.from(pack(outer)), pack('MANY'), pack(item)];
  const at = around.indexOf(hole);
  const listHead = Buffer.of(0xdd, 0, 0, 0, 0);
  listHead.writeUInt32BE(count, 1);
  const items = repeatedly(one, count);
  const pieces = [flushed(joined([around.subarray(0, at), listHead])), items];
  const sizeBytes = around.length - hole.length + listHead.length + count * one.length;
  return [sizeBytes, joined([...pieces, deflateRawSync(around.subarray(at + hole.length))])];
}

function flushed(bytes: Uint8Array): Uint8Array {
  return deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
}

/** Deflated, and open for more. */
function repeatedly(one: Uint8Array, count: number): Uint8Array {
  const batch = Math.floor(MIB / one.length);
  const [full, rest] = [batch, count % batch].map((times) => flushed(Buffer.alloc(times * one.length, one)));
  return joined([...Array(Math.floor(count / batch)).fill(full), rest]);
}

const gibibyteOfZeros = () => joined([repeatedly(Uint8Array.of(0), 1024 * MIB), deflateRawSync('')]);

/** A zip whose replay is `deflated`, and is said to have `sizeBytes`. */
function zipStating(sizeBytes: number, deflated: Uint8Array): Uint8Array[] {
  const zip = zipped(deflated);
  const entry = Buffer.from(zip).indexOf('PK\x01\x02', deflated.length);
  for (const method of [8, entry + 10]) viewOf(zip).setUint16(method, 8, true);
  for (const size of [22, entry + 24]) viewOf(zip).setUint32(size, sizeBytes, true);
  return [zip];
}

/** A header whose last value is these bytes. */
function headerEndingIn(bytes: Uint8Array): Uint8Array[] {
  return [seal(joined([withFields(header, { last: null }).subarray(0, -1), bytes])), stage, chunk];
}

const withStage = (changed: object) => [header, withBlock(stage, 'data', (data) => ({ ...data, ...changed })), chunk];
/** The last chunk is sound, so that the file opens. */
const withChunk = (changed: object) => [header, stage, withFields(chunk, changed), lastChunk];

export function quietRound(number: number, units: number, rest: Partial<Round> = {}): Round {
  const turns = { ...createTurns(units), count: units };
  return { number, key: 0, opening: [], turns, whys: [], details: new Map(), traces: new Map(), closing: [], ...rest };
}

/** One chunk, however long, of rounds without turns. */
export function chunkOf(onStage: Stage, rounds: Partial<Round>[], from = 0): Uint8Array {
  const frame = createFrame(onStage);
  const writer = new ChunkWriter(onStage, createEncoder(onStage), frame, from);
  rounds.forEach((rest, index) => writer.add(quietRound(from + index, frame.units.count, rest)));
  return packChunk(writer.finish());
}

export const BIRTH: Change = { type: 'spawn', kind: 0, team: 0, at: [1, 1] };
const CRYSTAL: Change = { type: 'crystal', at: [2, 2], stat: 'atk' };
const PICKUP: Change = { type: 'pickup', unit: 0, at: [1, 1], stat: 'atk', energy: 0, amount: 0 };
export const BUFF: Change = { type: 'buff', unit: 0, by: 0, ability: '', stat: 'atk', amount: 0, rounds: 5000 };

/** A chunk in which unit 0 is born, with other extras in place of its first round's. */
function withExtras(extras: [number, Uint8Array], rounds = 1): Uint8Array[] {
  const first = chunkOf(STAGE, [{ opening: [BIRTH], closing: [CRYSTAL] }, ...Array(rounds - 1).fill({})]);
  return [header, stage, withFields(first, { extras }), chunkOf(STAGE, [{}], rounds)];
}
const closingWith = (...closing: object[]) => withExtras(blockWithMany([{ closing, unknown: 'MANY' }], 0, 0));

function keyframeClaiming(units: number): Uint8Array {
  const coder = createEncoder(STAGE);
  coder.startChunk();
  coder.wasm.codeRaw(31, units);
  coder.wasm.codeRaw(20, units);
  return coder.finishChunk().coded;
}

/** A frame of it takes a few bytes of a file, and a MiB of team figures in memory. */
export const WIDE_STAGE: Stage = { ...STAGE, teams: [...STAGE.teams, { team: 65_534 }] };

function manyRewinds(): Uint8Array[] {
  const rewind = { unit: 0, to: 0, frame: createFrame(WIDE_STAGE) };
  return [header, packStage(WIDE_STAGE), chunkOf(WIDE_STAGE, [{}, ...Array(560).fill({ rewind })])];
}

function manyFooters(): Uint8Array[] {
  const bomb = withFields(footer, { data: blockWithMany('MANY', 0, 17 * MIB) });
  return [header, stage, chunk, ...Array(500).fill(bomb)];
}

function falseStarts(): Uint8Array[] {
  const start = chunk.slice(0, 17);
  viewOf(start).setUint32(9, 2 * MIB);
  return [header, stage, chunk, Buffer.alloc(4 * MIB, start)];
}

const TOO_MUCH = 'more data in one place than the format allows';
const NOT_PLAIN = 'something other than plain MessagePack';
const BAD_DEFLATE = 'malformed, or larger than it states';

/** Every record's checksum is valid. With each file stands what a reader says of it. */
export type HostileFile = [name: string, outcome: string, make: () => Uint8Array[]];

export const MALFORMED_FILES: HostileFile[] = [
  ['a list of 4 billion', NOT_PLAIN, () => headerEndingIn(Uint8Array.of(0xdd, 255, 255, 255, 255))],
  ['an extension', NOT_PLAIN, () => headerEndingIn(Uint8Array.of(0xd4, 0x72, 0x40))],
  ['deep nesting', 'nests more than 32 deep', () => headerEndingIn(Buffer.alloc(MIB, 0x91))],
  ['a huge map', '"width" is not a whole number', () => withStage({ width: 1e6, height: 1e6 })],
  ['a huge team number', 'team number is past the limit', () => withStage({ teams: [{ skip: 2e9 }] })],
  ['a spawner of no kind', '"kind" is not', () => withStage({ spawners: [{ ...STAGE.spawners[0], kind: 2 }] })],
  ['a chunk of a million rounds', 'bytes are unreadable', () => withChunk({ to: 1e6 })],
  ['too many units', 'too many units', () => withChunk({ coded: keyframeClaiming(2 ** 20 - 1) })],
  ['a million units without data', 'ends too soon', () => withChunk({ coded: keyframeClaiming(1e6) })],
  ['a change to no unit', 'unit 7, which is not on the board', () => closingWith({ type: 'remove', unit: 7 })],
  ['a birth in no team', 'team that does not exist', () => closingWith({ ...BIRTH, team: 3 })],
  ['a block of 4 GB', '"data" is not', () => [header, withFields(stage, { data: [4e9, gibibyteOfZeros()] })]],
  [
    'a block that goes on after its end',
    BAD_DEFLATE,
    () => withChunk({ extras: [1, joined([deflateRawSync('0'), new Uint8Array(16 * MIB)])] }),
  ],
  ['4 million reasons', '"whys" is not a list', () => withExtras(blockWithMany([{ whys: 'MANY' }], '', 4e6))],
  [
    '70,000 buffs for 1,024 rounds',
    'too many buffs',
    () => withExtras(blockWithMany([{ closing: 'MANY' }], BUFF, 7e4), 1024),
  ],
  ['a flood of pickups', 'too many crystals', () => withExtras(blockWithMany([{ closing: 'MANY' }], PICKUP, 2e4))],
  ['a flood of crystals', 'too many crystals', () => withExtras(blockWithMany([{ closing: 'MANY' }], CRYSTAL, 2e4))],
  ['500 footers that are bombs', 'no footer', manyFooters],
  ['a quarter of a million false starts', 'bytes are unreadable', falseStarts],
  ['a zip of a GiB', 'past the limit of 128 MiB', () => zipStating(1024 * MIB, gibibyteOfZeros())],
];

/** Each takes so much memory that it needs a process to itself. */
export const BOMBS: HostileFile[] = [
  ['a block larger than it states', BAD_DEFLATE, () => withChunk({ traces: [16 * MIB, gibibyteOfZeros()] })],
  ['a block of 4 million lists', TOO_MUCH, () => withExtras(blockWithMany('MANY', [], 4e6))],
  [
    'details of 1.5 million turns',
    '"details" is not a list',
    () => withExtras(blockWithMany([{ details: 'MANY' }], [0, {}], 1.5e6)),
  ],
  [
    'as many births as a block holds',
    'too many units',
    () => withExtras(blockWithMany([{ closing: 'MANY' }], BIRTH, 0.9e6)),
  ],
  ['rewinds of a wide frame', 'Read 561 rounds.', manyRewinds],
  ['a zip larger than it states', BAD_DEFLATE, () => zipStating(32 * MIB, gibibyteOfZeros())],
];
