import { encode } from 'fast-png';
import type { ReplayReader } from '../replay/replay.ts';
import { Painter, type PictureOptions } from './picture/painter.ts';

/** The board at one moment. Its round defaults to the last. */
export async function pngOf(replay: ReplayReader, options: PictureOptions = {}) {
  const { round = replay.lastRound, turn } = options.moment ?? {};
  const painter = new Painter(replay, options);
  const { width, height, pixels } = painter.paint(await replay.cursor().seek(round), turn);
  const data = new Uint8Array(pixels.length * 3);
  for (let index = 0; index < pixels.length; index++) {
    data[index * 3] = pixels[index] >> 16;
    data[index * 3 + 1] = pixels[index] >> 8;
    data[index * 3 + 2] = pixels[index];
  }
  return encode({ width, height, data, channels: 3 }, { zlib: { level: 6 } });
}
