import type { Forfeit } from '../../core/forfeit.ts';
import type { Stage } from '../../core/stage.ts';
import { formatCount } from '../../core/text.ts';
import { unlessDamaged } from '../damage.ts';
import { MIB } from '../limits.ts';
import type { ByteSource } from '../replay.ts';
import { readAhead } from '../sources.ts';
import { unpackChunk } from './chunk.ts';
import { unpackFooter, type ChunkEntry, type Footer } from './footer.ts';
import { findRecordStart, PREFIX_BYTES, readRecord, statedSize, type FileRecord } from './records.ts';

const SEARCH_BYTES = 4096;

export interface Scan {
  readonly chunks: (ChunkEntry & { readonly turns: number })[];
  readonly forfeits: Forfeit[];
  footer?: Footer;
  readonly problems: string[];
}

/** Finds every intact chunk without the index, by reading the whole file from `startBytes` on. */
export async function scanRecords(file: ByteSource, stage: Stage, startBytes: number): Promise<Scan> {
  const scan: Scan = { chunks: [], forfeits: [], problems: [] };
  let readBytes = startBytes;
  let footers = 0;
  let unreadable: { firstBytes: number; totalBytes: number } | undefined;
  const skipTo = (offsetBytes: number) => {
    if (offsetBytes > readBytes)
      (unreadable ??= { firstBytes: readBytes, totalBytes: 0 }).totalBytes += offsetBytes - readBytes;
  };
  for await (const record of intactRecords(readAhead(file, MIB), startBytes)) {
    // A replay has one footer, and each may take long to unpack.
    if (record.fields.kind === 'footer' && footers++ > 0) continue;
    if (!(await unlessDamaged(() => keep(scan, stage, record)))) continue;
    skipTo(record.offsetBytes);
    readBytes = record.offsetBytes + record.sizeBytes;
  }
  skipTo(file.sizeBytes);
  if (unreadable) {
    const { firstBytes, totalBytes } = unreadable;
    scan.problems.push(`${formatCount(totalBytes)} of its bytes are unreadable, from byte ${formatCount(firstBytes)}.`);
  }
  return scan;
}

/** Returns whether the record is valid. A record of an unknown kind counts as valid. */
function keep(scan: Scan, stage: Stage, record: FileRecord): boolean {
  const { fields, offsetBytes, sizeBytes } = record;
  if (fields.kind === 'footer') scan.footer = unpackFooter(stage, record);
  if (fields.kind !== 'chunk') return true;
  const { from, to, turns, forfeits = [] } = unpackChunk(fields);
  if (from <= (scan.chunks.at(-1)?.to ?? -1)) return false;
  scan.chunks.push({ from, to, turns, offsetBytes, sizeBytes });
  for (const forfeit of forfeits) scan.forfeits.push(forfeit);
  return true;
}

async function* intactRecords(source: ByteSource, startBytes: number): AsyncGenerator<FileRecord> {
  // Without this limit, many false record starts that each claim the rest of the file would take quadratic time.
  let allowanceBytes = 8 * source.sizeBytes;
  let offsetBytes = startBytes;
  while (offsetBytes < source.sizeBytes && allowanceBytes > 0) {
    const sizeBytes = await statedSize(source, offsetBytes);
    const record = sizeBytes && (await unlessDamaged(() => readRecord(source, offsetBytes)));
    // A second header starts another replay, whose chunks are not this one's.
    if (record && record.fields.kind === 'header') return;
    if (record) yield record;
    else allowanceBytes -= Math.max(sizeBytes ?? 0, 256);
    offsetBytes = record ? offsetBytes + record.sizeBytes : await nextStart(source, offsetBytes + 1);
  }
}

async function nextStart(source: ByteSource, fromBytes: number): Promise<number> {
  for (let start = fromBytes; start < source.sizeBytes; start += SEARCH_BYTES) {
    const length = Math.min(SEARCH_BYTES + PREFIX_BYTES, source.sizeBytes - start);
    const found = findRecordStart(await source.read(start, length));
    if (found >= 0) return start + found;
  }
  return source.sizeBytes;
}
