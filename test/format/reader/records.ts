import { crc32, inflateRawSync } from 'node:zlib';
import { decode } from '@msgpack/msgpack';
import { need } from './arithmetic.ts';

const FIXED_BYTES = Buffer.from('a56172656e61c408', 'hex');
const SEAL_END = 17;

/** The record at `offset`, if it is intact. */
export function recordAt(file: Buffer, offset: number) {
  if (offset < 0 || offset + SEAL_END > file.length) return undefined;
  if (file[offset] >> 4 !== 8 || !FIXED_BYTES.equals(file.subarray(offset + 1, offset + 9))) return undefined;
  const size = file.readUInt32BE(offset + 9);
  if (size <= SEAL_END || offset + size > file.length) return undefined;
  const bytes = file.subarray(offset, offset + size);
  if (crc32(bytes.subarray(SEAL_END), crc32(bytes.subarray(0, 13))) !== bytes.readUInt32BE(13)) return undefined;
  return { fields: decode(bytes), offset, end: offset + size };
}

export function* intactRecords(file: Buffer, offset: number) {
  while (offset < file.length) {
    const record = recordAt(file, offset);
    if (record) yield record;
    offset = record ? record.end : offset + 1;
  }
}

export function fromBlock([size, deflated]: [number, Uint8Array]) {
  const bytes = inflateRawSync(deflated, { maxOutputLength: size });
  need(bytes.length === size, 'a block has another size than it states');
  return decode(bytes);
}
