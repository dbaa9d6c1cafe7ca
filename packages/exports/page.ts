import { strFromU8 } from 'fflate';
import { ArenaError } from '../core/errors.ts';
import type { Moment } from '../core/moment.ts';
import { formatBytes } from '../core/text.ts';
import { clipReplay, type Clip } from '../replay/copy.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { rangeWithin } from './range.ts';

export const MAX_PAGE_REPLAY_BYTES = 100_000_000;

/** This code is part of the page that it searches, so the pattern must not match its own text. */
const EMBEDDED = /(?<=id="arena-embedded">)(?:null|\{[^<]*)(?=<)/;

export interface PageContents {
  readonly replay: Uint8Array;
  readonly name?: string;
  /** Where the page opens. */
  readonly moment?: Moment;
}

export function checkPageSize(replayBytes: number): void {
  if (replayBytes <= MAX_PAGE_REPLAY_BYTES) return;
  const [limit, size] = [MAX_PAGE_REPLAY_BYTES, replayBytes].map(formatBytes);
  throw new ArenaError(
    'limit',
    `A page holds a replay of up to ${limit}, and this one has ${size}. Take fewer rounds.`,
  );
}

/** The whole viewer with a replay inside. `viewer` is `standalone.html`, or a page that was made from it. */
export function pageWith(viewer: string, { replay, name, moment }: PageContents): string {
  checkPageSize(replay.length);
  const slot = EMBEDDED.exec(viewer);
  if (!slot) throw new ArenaError('file', 'The viewer’s standalone.html has no place for a replay.');
  const json = JSON.stringify({ replay: btoa(strFromU8(replay, true)), name, moment });
  return viewer.slice(0, slot.index) + json.replaceAll('<', '\\u003c') + viewer.slice(slot.index + slot[0].length);
}

/** A replay's own bytes, or those of a clip when the range leaves rounds out. `checkSize` may throw to give up. */
export async function replayBytes(
  replay: ReplayReader,
  asked: Partial<Clip> = {},
  checkSize?: (sizeBytes: number) => void,
): Promise<Uint8Array> {
  const range = rangeWithin(replay, asked);
  if (range.from === replay.firstRound && range.to === replay.lastRound) {
    checkSize?.(replay.source.sizeBytes);
    return replay.source.read(0, replay.source.sizeBytes);
  }
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let sizeBytes = 0;
  await clipReplay(replay, { ...range, moment: asked.moment }, (piece) => {
    pieces.push(piece as Uint8Array<ArrayBuffer>);
    sizeBytes += piece.length;
    checkSize?.(sizeBytes);
  });
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
