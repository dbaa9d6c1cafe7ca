import { strFromU8 } from 'fflate';
import { ArenaError } from '../core/errors.ts';
import { formatBytes } from '../core/text.ts';

const MAX_PAGE_REPLAY_BYTES = 100_000_000;

/** Written so as not to match itself, for this code is part of the page that it searches. */
const EMBEDDED = /(?<=id="arena-embedded">)(?:null|\{[^<]*)(?=<)/;

export interface PageContents {
  readonly replay: Uint8Array;
  readonly name?: string;
  /** Where the page opens. */
  readonly round?: number;
  readonly unit?: number;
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
export function pageWith(viewer: string, { replay, name, round, unit }: PageContents): string {
  checkPageSize(replay.length);
  const slot = EMBEDDED.exec(viewer);
  if (!slot) throw new ArenaError('file', 'The viewer’s standalone.html has no place for a replay.');
  const json = JSON.stringify({ replay: btoa(strFromU8(replay, true)), name, round, unit });
  return viewer.slice(0, slot.index) + json.replaceAll('<', '\\u003c') + viewer.slice(slot.index + slot[0].length);
}
