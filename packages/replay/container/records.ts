import crc32 from 'crc-32';
import { damaged } from '../damage.ts';
import type { ByteSource } from '../replay.ts';
import { anyMap } from '../validators.ts';
import { MAX_VALUE_BYTES, packWithinLimits, unpack } from './plain.ts';

/** After its first byte, every record starts with the key `arena` and the head of an 8-byte binary: its seal. */
const MARKER = Uint8Array.of(0xa5, 0x61, 0x72, 0x65, 0x6e, 0x61, 0xc4, 8);
const SIZE_OFFSET = 1 + MARKER.length;
const CHECKSUM_OFFSET = SIZE_OFFSET + 4;
export const PREFIX_BYTES = CHECKSUM_OFFSET + 4;

export type RecordFields = Readonly<Record<string, unknown>>;

export interface FileRecord {
  readonly fields: RecordFields;
  readonly offsetBytes: number;
  readonly sizeBytes: number;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function checksumOf(record: Uint8Array): number {
  return crc32.buf(record.subarray(PREFIX_BYTES), crc32.buf(record.subarray(0, CHECKSUM_OFFSET)));
}

/** Writes a record's size and checksum into its seal. */
export function seal(record: Uint8Array): Uint8Array {
  viewOf(record).setUint32(SIZE_OFFSET, record.length);
  viewOf(record).setInt32(CHECKSUM_OFFSET, checksumOf(record));
  return record;
}

export function packRecord(kind: string, fields: object): Uint8Array {
  return seal(packWithinLimits({ arena: new Uint8Array(8), kind, ...fields }, kind));
}

export function startsRecord(bytes: Uint8Array, at = 0): boolean {
  return bytes[at] >> 4 === 8 && MARKER.every((byte, index) => bytes[at + 1 + index] === byte);
}

/** The place of the first thing in `bytes` that looks like the start of a record, or -1. */
export function findRecordStart(bytes: Uint8Array): number {
  for (let at = bytes.indexOf(MARKER[0], 1); at >= 0; at = bytes.indexOf(MARKER[0], at + 1)) {
    if (startsRecord(bytes, at - 1)) return at - 1;
  }
  return -1;
}

/** The size that the record at `offsetBytes` states, if one starts there and fits in the file. */
export async function statedSize(source: ByteSource, offsetBytes: number): Promise<number | undefined> {
  if (offsetBytes < 0 || offsetBytes + PREFIX_BYTES > source.sizeBytes) return undefined;
  const prefix = await source.read(offsetBytes, PREFIX_BYTES);
  if (prefix.length < PREFIX_BYTES || !startsRecord(prefix)) return undefined;
  const size = viewOf(prefix).getUint32(SIZE_OFFSET);
  return size > PREFIX_BYTES && size <= Math.min(MAX_VALUE_BYTES, source.sizeBytes - offsetBytes) ? size : undefined;
}

export function unpackRecord(bytes: Uint8Array): RecordFields {
  const sealed = bytes.length > PREFIX_BYTES && viewOf(bytes).getInt32(CHECKSUM_OFFSET) === checksumOf(bytes);
  if (!sealed) throw damaged('a checksum does not match');
  return anyMap(unpack(bytes), 'record');
}

export async function readRecord(source: ByteSource, offsetBytes: number): Promise<FileRecord> {
  const sizeBytes = await statedSize(source, offsetBytes);
  if (sizeBytes === undefined) throw damaged('a record is cut short or overwritten');
  return { fields: unpackRecord(await source.read(offsetBytes, sizeBytes)), offsetBytes, sizeBytes };
}
