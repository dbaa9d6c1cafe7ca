import { strFromU8 } from 'fflate';
import { ArenaError } from '../../core/errors.ts';
import { damaged } from '../damage.ts';
import { MIB } from '../limits.ts';
import type { ByteSource } from '../replay.ts';
import { bytesSource } from '../sources.ts';
import { inflate } from './deflate.ts';
import { viewOf } from './records.ts';

// fflate's own unzip wants the whole archive in memory and trusts the sizes that it states.

const ENTRY_NAME = 'replay.rpl';
const LOCAL_SIGNATURE = 0x04034b50;
const ENTRY_SIGNATURE = 0x02014b50;
const END_SIGNATURE = 0x06054b50;
const LOCAL_BYTES = 30;
const ENTRY_BYTES = 46;
const END_BYTES = 22;
const ENCRYPTED = 1;
const SIZE_FOLLOWS = 8;
const STORED = 0;
const DEFLATED = 8;
const MAX_INFLATED_BYTES = 128 * MIB;

export function isZip(start: Uint8Array): boolean {
  return start.length >= 4 && [LOCAL_SIGNATURE, END_SIGNATURE].includes(viewOf(start).getUint32(0, true));
}

/** The replay in a bug report. One that is stored without compression is read in place. */
export async function replayInZip(zip: ByteSource): Promise<ByteSource> {
  return (await leadingReplay(zip)) ?? listedReplay(zip);
}

/** A report starts with its replay, which is thus found even if the zip's directory is cut off. */
async function leadingReplay(zip: ByteSource): Promise<ByteSource | undefined> {
  const startBytes = LOCAL_BYTES + ENTRY_NAME.length;
  if (zip.sizeBytes < startBytes) return undefined;
  const head = await zip.read(0, startBytes);
  const local = viewOf(head);
  const isPlain = (local.getUint16(6, true) & (ENCRYPTED | SIZE_FOLLOWS)) === 0 && local.getUint16(8, true) === STORED;
  const isNamed = local.getUint16(26, true) === ENTRY_NAME.length && nameIn(head.subarray(LOCAL_BYTES)) === ENTRY_NAME;
  if (!isPlain || !isNamed || local.getUint16(28, true) > 0) return undefined;
  return partOf(zip, startBytes, Math.min(local.getUint32(18, true), zip.sizeBytes - startBytes));
}

async function listedReplay(zip: ByteSource): Promise<ByteSource> {
  const entry = findEntry(await readDirectory(zip));
  const [method, storedBytes, sizeBytes] = [
    entry.getUint16(10, true),
    entry.getUint32(20, true),
    entry.getUint32(24, true),
  ];
  const localBytes = entry.getUint32(42, true);
  const local = viewOf(await readWithin(zip, localBytes, LOCAL_BYTES));
  const startBytes = localBytes + LOCAL_BYTES + local.getUint16(26, true) + local.getUint16(28, true);
  if (startBytes + storedBytes > zip.sizeBytes) throw brokenZip();
  if (entry.getUint16(8, true) & ENCRYPTED || (method !== STORED && method !== DEFLATED)) {
    throw new ArenaError(
      'not-a-replay',
      `This zip is encrypted or packed in an unusual way. Unzip ${ENTRY_NAME} first.`,
    );
  }
  if (method === STORED) return partOf(zip, startBytes, storedBytes);
  if (Math.max(sizeBytes, storedBytes) > MAX_INFLATED_BYTES) {
    const limit = `the limit of ${MAX_INFLATED_BYTES / MIB} MiB`;
    throw new ArenaError('limit', `The compressed replay in this zip is past ${limit}. Unzip ${ENTRY_NAME} first.`);
  }
  return bytesSource(inflate(await zip.read(startBytes, storedBytes), sizeBytes));
}

function partOf(zip: ByteSource, startBytes: number, sizeBytes: number): ByteSource {
  return { sizeBytes, read: (offset, length) => zip.read(startBytes + offset, length) };
}

function nameIn(bytes: Uint8Array): string {
  return strFromU8(bytes, true);
}

function brokenZip(): ArenaError {
  return damaged('the zip around it is cut short or overwritten');
}

async function readWithin(zip: ByteSource, offsetBytes: number, lengthBytes: number): Promise<Uint8Array> {
  if (offsetBytes + lengthBytes > zip.sizeBytes) throw brokenZip();
  return zip.read(offsetBytes, lengthBytes);
}

async function readDirectory(zip: ByteSource): Promise<Uint8Array> {
  const lengthBytes = Math.min(zip.sizeBytes, END_BYTES + 0xffff);
  const end = viewOf(await zip.read(zip.sizeBytes - lengthBytes, lengthBytes));
  for (let at = end.byteLength - END_BYTES; at >= 0; at--) {
    if (end.getUint32(at, true) !== END_SIGNATURE) continue;
    return readWithin(zip, end.getUint32(at + 16, true), Math.min(MIB, end.getUint32(at + 12, true)));
  }
  throw brokenZip();
}

/** Zipping an unpacked report again puts its files in a folder, so the entry may stand in one. */
function findEntry(directory: Uint8Array): DataView {
  for (let at = 0; at + ENTRY_BYTES <= directory.length;) {
    const entry = viewOf(directory.subarray(at));
    if (entry.getUint32(0, true) !== ENTRY_SIGNATURE) throw brokenZip();
    const nameEnd = at + ENTRY_BYTES + entry.getUint16(28, true);
    const path = nameIn(directory.subarray(at + ENTRY_BYTES, nameEnd));
    if (path === ENTRY_NAME || path.endsWith(`/${ENTRY_NAME}`)) return entry;
    at = nameEnd + entry.getUint16(30, true) + entry.getUint16(32, true);
  }
  throw new ArenaError('not-a-replay', `This zip is not an arena bug report: it holds no ${ENTRY_NAME}.`);
}
