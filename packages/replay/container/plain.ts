import { Packr } from 'msgpackr/pack';
import { Unpackr } from 'msgpackr/unpack';
import { ArenaError } from '../../core/errors.ts';
import { damaged } from '../damage.ts';
import { MIB } from '../limits.ts';
import { binary, pair, whole } from '../validators.ts';
import { deflate, inflate } from './deflate.ts';
import { weigh } from './weigh.ts';

/** The most that one value may take as bytes, and in memory once decoded. */
export const MAX_VALUE_BYTES = 64 * MIB;
export const MAX_VALUE_WEIGHT = 256 * MIB;

const packr = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true });
const unpackr = new Unpackr({ useRecords: false, mapsAsObjects: true, int64AsType: 'number' });

/** Standard msgpack, in a buffer of its own. */
export function pack(value: unknown): Uint8Array<ArrayBuffer> {
  return new Uint8Array(packr.pack(value));
}

export function isReadable(bytes: Uint8Array): boolean {
  return bytes.length <= MAX_VALUE_BYTES && weigh(bytes, MAX_VALUE_WEIGHT) <= MAX_VALUE_WEIGHT;
}

/** As `pack`, but refuses a value that readers would. */
export function packWithinLimits(value: unknown, what: string): Uint8Array<ArrayBuffer> {
  const bytes = pack(value);
  if (isReadable(bytes)) return bytes;
  const limit = `${MAX_VALUE_BYTES / MIB} MiB as MessagePack and ${MAX_VALUE_WEIGHT / MIB} MiB in memory`;
  throw new ArenaError('limit', `The ${what} is too large for a replay, whose limit is ${limit}.`);
}

/** Binary values in the result are views into `bytes`. */
export function unpack(bytes: Uint8Array): unknown {
  if (!isReadable(bytes)) throw damaged('it holds more data in one place than the format allows');
  // msgpackr adds a DataView property to the array that it is given, so it gets a view of its own.
  return unpackr.unpack(bytes.subarray());
}

/** A compressed value: the length of its msgpack, and that msgpack deflated. */
export type Block = [sizeBytes: number, deflated: Uint8Array];

export const block = pair(whole(1, MAX_VALUE_BYTES), binary);

export function toBlock(value: unknown, what: string): Block {
  const bytes = packWithinLimits(value, what);
  return [bytes.length, deflate(bytes)];
}

export function fromBlock([sizeBytes, deflated]: Block): unknown {
  return unpack(inflate(deflated, sizeBytes));
}
