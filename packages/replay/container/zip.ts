import { Inflate, strFromU8 } from 'fflate';
import { ArenaError } from '../../core/errors.ts';
import { parseLink, unitSelection, type Moment } from '../../core/moment.ts';
import { formatCount, printable } from '../../core/text.ts';
import { damaged, unlessDamaged } from '../damage.ts';
import { MIB } from '../limits.ts';
import type { ByteSource } from '../replay.ts';
import { bytesSource } from '../sources.ts';
import { inflate } from './deflate.ts';
import { startsRecord, viewOf } from './records.ts';

// fflate's own unzip wants the whole archive in memory and trusts the sizes that it states.

const ENTRY_NAME = 'replay.rpl';
const LOCAL_SIGNATURE = 0x04034b50;
const ENTRY_SIGNATURE = 0x02014b50;
const END_SIGNATURE = 0x06054b50;
const LOCATOR_SIGNATURE = 0x07064b50;
const LOCAL_BYTES = 30;
const ENTRY_BYTES = 46;
const END_BYTES = 22;
const LOCATOR_BYTES = 20;
const END_64_BYTES = 56;
const ZIP_64_FIELD = 1;
const SEE_ZIP_64 = 0xffffffff;
const ENCRYPTED = 1;
const SIZE_FOLLOWS = 8;
const STORED = 0;
const DEFLATED = 8;
const MAX_INFLATED_BYTES = 128 * MIB;
const MAX_INSPECTED_FILES = 20;
const INSPECTED_BYTES = 1024;
const MAX_TEXT_BYTES = MIB;

/** A file as the zip's directory lists it. */
interface Entry {
  readonly folder: string;
  /** Empty if the entry is a folder. */
  readonly name: string;
  readonly flags: number;
  readonly method: number;
  readonly sizeBytes: number;
  readonly storedBytes: number;
  readonly offsetBytes: number;
}

export function isZip(start: Uint8Array): boolean {
  return start.length >= 4 && [LOCAL_SIGNATURE, END_SIGNATURE].includes(viewOf(start).getUint32(0, true));
}

/** The replay in a zip. One that is stored without compression is read in place. */
export async function replayInZip(zip: ByteSource): Promise<ByteSource> {
  return (await leadingReplay(zip)) ?? listedReplay(zip);
}

/** The moment that a report is about. It is undefined for any other zip, and for one whose directory is lost. */
export function momentInZip(zip: ByteSource): Promise<Moment | undefined> {
  return unlessDamaged(async () => {
    const entries = await readDirectory(zip);
    const folder = entries.find(({ name }) => name === ENTRY_NAME)?.folder;
    const textOf = async (name: string) => {
      const entry = entries.find((each) => each.folder === folder && each.name === name);
      return entry && readText(zip, entry);
    };
    const link = await textOf('moment.txt');
    if (link !== undefined) return parseLink(link.trim()).moment;
    // A report made by 0.1.0 states its moment only in its heading.
    const [, round, unit] =
      /^## Bug report: round (\d+)(?:, unit (\d+))?/.exec((await textOf('report.md')) ?? '') ?? [];
    return round ? { round: Number(round), selection: unitSelection(unit ? Number(unit) : undefined) } : undefined;
  });
}

/** Where a report keeps a strategy's source. The same name with `.json` lists those files, and holds the compiled code. */
export function strategyFolder(name: string): string {
  return `strategies/${name.replace(/[^\p{L}\p{N}_-]/gu, '_')}`;
}

/** A report's text files under `prefix`, by their paths from the folder of its replay. */
export async function textsInZip(zip: ByteSource, prefix: string, mostBytes: number): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const entries = isZip(await zip.read(0, 4)) ? await readDirectory(zip) : [];
  const root = entries.find(({ name }) => name === ENTRY_NAME)?.folder ?? '';
  const wanted = entries.filter(
    ({ folder, name }) => folder.startsWith(root + prefix) && name !== '' && !name.startsWith('._'),
  );
  if (wanted.reduce((sum, { sizeBytes, storedBytes }) => sum + Math.max(sizeBytes, storedBytes), 0) > mostBytes)
    throw new ArenaError('limit', `Its folder ${prefix} is past the limit of ${mostBytes / MIB} MiB.`);
  for (const entry of wanted) {
    const text = await readText(zip, entry, mostBytes);
    if (text !== undefined) texts.set(entry.folder.slice(root.length) + entry.name, text);
  }
  return texts;
}

async function readText(zip: ByteSource, entry: Entry, mostBytes = MAX_TEXT_BYTES): Promise<string | undefined> {
  if (!isReadable(entry) || Math.max(entry.sizeBytes, entry.storedBytes) > mostBytes) return undefined;
  const stored = await zip.read(await startOf(zip, entry), entry.storedBytes);
  return strFromU8(entry.method === STORED ? stored : inflate(stored, entry.sizeBytes));
}

/** A report starts with its replay, which is thus found even if the zip's directory is cut off. */
async function leadingReplay(zip: ByteSource): Promise<ByteSource | undefined> {
  const startBytes = LOCAL_BYTES + ENTRY_NAME.length;
  if (zip.sizeBytes < startBytes) return undefined;
  const head = await zip.read(0, startBytes);
  const local = viewOf(head);
  const isPlain = (local.getUint16(6, true) & (ENCRYPTED | SIZE_FOLLOWS)) === 0 && local.getUint16(8, true) === STORED;
  const isNamed =
    local.getUint16(26, true) === ENTRY_NAME.length && strFromU8(head.subarray(LOCAL_BYTES), true) === ENTRY_NAME;
  if (!isPlain || !isNamed || local.getUint16(28, true) > 0) return undefined;
  return partOf(zip, startBytes, Math.min(local.getUint32(18, true), zip.sizeBytes - startBytes));
}

async function listedReplay(zip: ByteSource): Promise<ByteSource> {
  const entry = await chooseEntry(zip, await readDirectory(zip));
  const { storedBytes, sizeBytes } = entry;
  const startBytes = await startOf(zip, entry);
  const advice = `Unzip ${printable(entry.name)} first.`;
  if (!isReadable(entry))
    throw new ArenaError('not-a-replay', `This zip is encrypted or packed in an unusual way. ${advice}`);
  if (entry.method === STORED) return partOf(zip, startBytes, storedBytes);
  if (Math.max(sizeBytes, storedBytes) > MAX_INFLATED_BYTES) {
    const limit = `the limit of ${MAX_INFLATED_BYTES / MIB} MiB`;
    throw new ArenaError('limit', `The compressed replay in this zip is past ${limit}. ${advice}`);
  }
  return bytesSource(inflate(await zip.read(startBytes, storedBytes), sizeBytes));
}

/** A report's replay, even in a folder. Failing that, the only `.rpl` file, or the only file that starts as a replay. */
async function chooseEntry(zip: ByteSource, entries: readonly Entry[]): Promise<Entry> {
  // macOS adds a `._NAME` for each file's attributes.
  const files = entries.filter(({ name }) => name !== '' && !name.startsWith('._'));
  const reports = files.filter(({ name }) => name === ENTRY_NAME);
  if (reports.length === 1) return reports[0];
  const replays = files.filter(({ name }) => /\.rpl$/i.test(name));
  if (replays.length === 0) {
    for (const file of files.slice(0, MAX_INSPECTED_FILES)) if (await startsAsReplay(zip, file)) replays.push(file);
  }
  if (replays.length === 1) return replays[0];
  if (replays.length === 0) throw new ArenaError('not-a-replay', 'This zip holds no replay.');
  const names = printable(
    replays
      .slice(0, 2)
      .map(({ folder, name }) => folder + name)
      .join(' and '),
  );
  const problem = `This zip holds ${formatCount(replays.length)} replays, such as ${names}. Unzip it, and open one of them.`;
  throw new ArenaError('not-a-replay', problem);
}

async function startsAsReplay(zip: ByteSource, entry: Entry): Promise<boolean> {
  if (!isReadable(entry)) return false;
  const head = await zip.read(await startOf(zip, entry), Math.min(entry.storedBytes, INSPECTED_BYTES));
  if (entry.method === STORED) return startsRecord(head);
  let isReplay = false;
  try {
    new Inflate((start) => (isReplay ||= startsRecord(start))).push(head);
  } catch {
    // Another file's damage is no concern here.
  }
  return isReplay;
}

function isReadable({ flags, method }: Entry): boolean {
  return (flags & ENCRYPTED) === 0 && (method === STORED || method === DEFLATED);
}

/** Where an entry's data starts, after its local header. */
async function startOf(zip: ByteSource, { offsetBytes, storedBytes }: Entry): Promise<number> {
  const local = viewOf(await readWithin(zip, offsetBytes, LOCAL_BYTES));
  const startBytes = offsetBytes + LOCAL_BYTES + local.getUint16(26, true) + local.getUint16(28, true);
  if (startBytes + storedBytes > zip.sizeBytes) throw brokenZip();
  return startBytes;
}

function partOf(zip: ByteSource, startBytes: number, sizeBytes: number): ByteSource {
  return { sizeBytes, read: (offset, length) => zip.read(startBytes + offset, length) };
}

function brokenZip(): ArenaError {
  return damaged('the zip around it is cut short or overwritten');
}

async function readWithin(zip: ByteSource, offsetBytes: number, lengthBytes: number): Promise<Uint8Array> {
  if (offsetBytes + lengthBytes > zip.sizeBytes) throw brokenZip();
  return zip.read(offsetBytes, lengthBytes);
}

async function readDirectory(zip: ByteSource): Promise<Entry[]> {
  const lengthBytes = Math.min(zip.sizeBytes, LOCATOR_BYTES + END_BYTES + 0xffff);
  const end = viewOf(await zip.read(zip.sizeBytes - lengthBytes, lengthBytes));
  let at = end.byteLength - END_BYTES;
  while (at >= 0 && end.getUint32(at, true) !== END_SIGNATURE) at--;
  if (at < 0) throw brokenZip();
  let [sizeBytes, offsetBytes] = [end.getUint32(at + 12, true), end.getUint32(at + 16, true)];
  if (at >= LOCATOR_BYTES && end.getUint32(at - LOCATOR_BYTES, true) === LOCATOR_SIGNATURE) {
    const end64 = viewOf(await readWithin(zip, uint64At(end, at - LOCATOR_BYTES + 8), END_64_BYTES));
    [sizeBytes, offsetBytes] = [uint64At(end64, 40), uint64At(end64, 48)];
  }
  return entriesIn(await readWithin(zip, offsetBytes, Math.min(MIB, sizeBytes)));
}

function entriesIn(directory: Uint8Array): Entry[] {
  const entries: Entry[] = [];
  for (let at = 0; at + ENTRY_BYTES <= directory.length;) {
    const entry = viewOf(directory.subarray(at));
    if (entry.getUint32(0, true) !== ENTRY_SIGNATURE) throw brokenZip();
    const nameEnd = at + ENTRY_BYTES + entry.getUint16(28, true);
    const extraEnd = nameEnd + entry.getUint16(30, true);
    // Windows PowerShell separates folders with backslashes.
    const path = strFromU8(directory.subarray(at + ENTRY_BYTES, nameEnd)).replaceAll('\\', '/');
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const wide = zip64Values(directory.subarray(nameEnd, extraEnd));
    const [sizeBytes, storedBytes, offsetBytes] = [24, 20, 42]
      .map((field) => entry.getUint32(field, true))
      .map((value) => (value === SEE_ZIP_64 ? (wide.shift() ?? value) : value));
    const [flags, method] = [entry.getUint16(8, true), entry.getUint16(10, true)];
    entries.push({ folder, name: path.slice(folder.length), flags, method, sizeBytes, storedBytes, offsetBytes });
    at = extraEnd + entry.getUint16(32, true);
  }
  return entries;
}

/** The 64-bit values among an entry's extra fields. They stand for its sizes and its offset that are `SEE_ZIP_64`, in order. */
function zip64Values(extra: Uint8Array): number[] {
  const fields = viewOf(extra);
  for (let at = 0; at + 4 <= extra.length; at += 4 + fields.getUint16(at + 2, true)) {
    if (fields.getUint16(at, true) !== ZIP_64_FIELD) continue;
    const count = Math.min(fields.getUint16(at + 2, true), extra.length - at - 4) >> 3;
    return Array.from({ length: Math.min(count, 3) }, (_, index) => uint64At(fields, at + 4 + 8 * index));
  }
  return [];
}

function uint64At(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}
