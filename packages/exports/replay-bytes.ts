import { clipReplay, type Clip } from '../replay/clip.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { rangeWithin } from './range.ts';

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
