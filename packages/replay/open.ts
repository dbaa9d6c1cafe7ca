import { ArenaError } from '../core/errors.ts';
import { teamFigures } from '../core/figures.ts';
import { hashFrame } from '../core/hash.ts';
import type { Stage } from '../core/stage.ts';
import { ChunkStore } from './chunk-store.ts';
import { readLastRecord, unpackFooter, type ChunkEntry, type Footer } from './container/footer.ts';
import { checkSignature, validHeader, SIGNATURE_BYTES } from './container/header.ts';
import { readRecord } from './container/records.ts';
import { scanRecords, type Scan } from './container/scan.ts';
import { unpackStage } from './container/stage.ts';
import { isZip, momentInZip, replayInZip } from './container/zip.ts';
import { ReplayCursor } from './cursor.ts';
import { gapsIn, isDamage, mergeRanges, unlessDamaged } from './damage.ts';
import { IndexedReader, type Contents } from './reader.ts';
import type { ByteSource, Header, MatchResult, ReplayReader } from './replay.ts';
import { FIRST_READ_BYTES, readAhead } from './sources.ts';

type Start = Pick<Contents, 'source' | 'header' | 'stage' | 'bodyBytes' | 'moment'>;

/** Opens a replay, or the one in a zip. A whole file opens without reading any chunk. */
export async function openReplay(file: ByteSource): Promise<ReplayReader> {
  const isZipped = isZip(await firstBytes(file));
  const source = isZipped ? await replayInZip(file) : file;
  const buffered = readAhead(source, FIRST_READ_BYTES);
  const signature = await firstBytes(buffered);
  if (signature[0] === 0x1f && signature[1] === 0x8b)
    throw new ArenaError('not-a-replay', 'This file is compressed with gzip. Unpack it first, with gunzip or 7-Zip.');
  checkSignature(signature);
  const start = { source, ...(await readStart(buffered)), moment: isZipped ? await momentInZip(file) : undefined };
  const footer = await unlessDamaged(async () => {
    const record = await readLastRecord(buffered);
    const found = unpackFooter(start.stage, record);
    return found.offsetBytes === record.offsetBytes ? found : undefined;
  });
  return new IndexedReader(footer ? withFooter(start, footer, footer.chunks, []) : await recover(start));
}

function firstBytes(source: ByteSource): Promise<Uint8Array> {
  return source.read(0, Math.min(source.sizeBytes, SIGNATURE_BYTES));
}

async function readStart(source: ByteSource): Promise<Omit<Start, 'source'>> {
  try {
    let record = await readRecord(source, 0);
    const header = validHeader(record.fields, 'header');
    while (record.fields.kind !== 'stage') record = await readRecord(source, record.offsetBytes + record.sizeBytes);
    return { header, stage: unpackStage(record.fields), bodyBytes: record.offsetBytes + record.sizeBytes };
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new ArenaError('damaged', `${error.message} The damage is in its header, so no round can be read.`);
  }
}

function lostBetween({ clip }: Header, chunks: readonly ChunkEntry[], lastRound: number) {
  return gapsIn({ from: clip?.from ?? 0, to: lastRound }, chunks);
}

function withFooter(start: Start, footer: Footer, chunks: readonly ChunkEntry[], problems: string[]): Contents {
  const { result, summary } = footer;
  const lost = mergeRanges([...footer.lost, ...lostBetween(start.header, chunks, result.rounds)]);
  const damage = { intact: problems.length === 0, lost, problems };
  return { ...start, store: new ChunkStore(start.source, chunks), result, summary, damage };
}

/** Finds what it can in a file whose end is missing, damaged or out of place. */
async function recover(start: Start): Promise<Contents> {
  const { source, stage, header } = start;
  const { chunks, footer, problems, forfeits } = await scanRecords(source, stage, start.bodyBytes);
  if (footer && chunks.at(-1)?.to === footer.result.rounds) {
    return withFooter(start, footer, chunks, problems.length > 0 ? problems : ['Its end is cut off or out of place.']);
  }
  const lastFound = footer?.result.rounds ?? chunks.at(-1)?.to ?? 0;
  const last = await lastResult(source, stage, chunks);
  const teams = new Set(stage.teams.map(({ team }) => team));
  const known = (footer?.result.forfeits ?? forfeits).filter(
    ({ round, team }) => round <= last.rounds && teams.has(team),
  );
  const result = { ...last, ...(known.length > 0 && { forfeits: known }) };
  if (!footer) problems.unshift(`It has no footer, so it is unfinished or cut off after round ${result.rounds}.`);
  const damage = { intact: false, lost: lostBetween(header, chunks, lastFound), problems };
  return { ...start, store: new ChunkStore(source, chunks), result, damage };
}

/** Plays the last chunk for its figures. One that fails is dropped from `chunks`, in favour of the one before. */
async function lastResult(source: ByteSource, stage: Stage, chunks: Scan['chunks']): Promise<MatchResult> {
  for (let tries = 0; chunks.length > 0 && tries < 3; tries++, chunks.pop()) {
    const last = chunks.at(-1)!;
    const transition = await unlessDamaged(() =>
      new ReplayCursor(stage, new ChunkStore(source, [last]), last).seek(last.to),
    );
    if (!transition) continue;
    const unitRounds = chunks.reduce((sum, { turns }) => sum + turns, 0);
    const figures = { hash: hashFrame(stage, transition.after), teams: teamFigures(stage, transition.after) };
    return { outcome: 'stopped', winner: null, rounds: last.to, unitRounds, ...figures };
  }
  throw new ArenaError(
    'damaged',
    'The replay holds no intact round: it is damaged, or its recording has only just begun.',
  );
}
