import { zipSync } from 'fflate';
import { ArenaError } from '../../core/errors.ts';
import { fromBlock, toBlock, type Block } from '../container/plain.ts';
import { packRecord, unpackRecord, viewOf } from '../container/records.ts';
import { repairReplay } from '../copy.ts';
import type { ReplayReader } from '../replay.ts';
import { open } from './generated.ts';

export function joined(pieces: readonly Uint8Array[]): Uint8Array {
  return new Uint8Array(Buffer.concat(pieces));
}

/** Laid out as a bug report is: the replay first, and at level 0 unless someone has zipped it again. */
export function zipped(replay: Uint8Array, level: 0 | 6 = 0): Uint8Array {
  return zipSync({ 'replay.rpl': [replay, { level }], 'report.md': Buffer.from('# A bug') }, { mtime: '2001-01-01' });
}

/** A record with some of its fields replaced, and a valid checksum. */
export function withFields(record: Uint8Array, changed: object): Uint8Array {
  const { arena: _seal, kind, ...fields } = unpackRecord(record);
  return packRecord(kind as string, { ...fields, ...changed });
}

/** The same for the value in one of its compressed blocks. */
export function withBlock(record: Uint8Array, key: string, edit: (value) => unknown): Uint8Array {
  return withFields(record, { [key]: toBlock(edit(fromBlock(unpackRecord(record)[key] as Block)), key) });
}

export function tailFor(footer: Uint8Array): Uint8Array {
  const size = new Uint8Array(4);
  viewOf(size).setUint32(0, footer.length);
  return packRecord('tail', { footer: size });
}

/** Ends `body` with a footer and a tail that fit it, after its records have changed in size. */
export function closedWith(footer: Uint8Array, body: readonly Uint8Array[]): Uint8Array[] {
  const index = { offset: [] as number[], size: [] as number[] };
  let [offset, lastChunkOffset] = [0, 0];
  for (const record of body) {
    if (unpackRecord(record).kind === 'chunk') {
      index.offset.push(offset - lastChunkOffset);
      index.size.push(record.length);
      lastChunkOffset = offset;
    }
    offset += record.length;
  }
  const moved = withBlock(withFields(footer, { offset }), 'data', (data) => {
    return { ...data, index: { ...data.index, ...index } };
  });
  return [...body, moved, tailFor(moved)];
}

/** Gives an `ArenaError` as a value, and lets any other error through. */
export async function orRefusal<T>(attempt: Promise<T>): Promise<T | ArenaError> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof ArenaError) return error;
    throw error;
  }
}

export async function repaired(replay: ReplayReader) {
  const records: Uint8Array[] = [];
  const repair = await repairReplay(replay, (record) => records.push(record));
  return { ...repair, replay: await open(...records) };
}
