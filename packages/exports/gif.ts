import { GIFEncoder, nearestColorIndex } from 'gifenc';
import { ArenaError } from '../core/errors.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import { Painter, type PictureOptions } from './picture/painter.ts';
import type { Color } from './picture/raster.ts';
import { rangeWithin, type RangeOptions } from './range.ts';

export interface GifOptions extends PictureOptions, RangeOptions {
  /** Frames a second, at most 50. Default 10. */
  readonly fps?: number;
  /** Told, before any work, when only every `step`-th round fits. */
  readonly onThinned?: (step: number) => void;
}

export const MAX_GIF_FRAMES = 300;
const MAX_GIF_PIXELS = 300_000_000;
const LAST_FRAME_MS = 2000;
const UNCHANGED = 255;
const KEEP_EARLIER_FRAME = 1;

/** A looping GIF, a piece to a frame. Each frame holds only the pixels that changed. */
export async function* gifOf(replay: ReplayReader, options: GifOptions = {}): AsyncGenerator<Uint8Array> {
  const { fps = 10, onLost, onRound, onThinned } = options;
  const range = rangeWithin(replay, options);
  const painter = new Painter(replay, options);
  const { width, height, pixels } = painter.raster;
  const frames = Math.min(MAX_GIF_FRAMES, Math.floor(MAX_GIF_PIXELS / pixels.length));
  const step = Math.max(1, Math.ceil((range.to - range.from) / (frames - 1)));
  if (step > 1) onThinned?.(step);

  const encoder = GIFEncoder({ auto: false });
  const shown = new Uint32Array(pixels.length).fill(-1);
  let first = true;
  encoder.writeHeader();
  for await (const transition of everyNth(replay, range, step, onLost)) {
    onRound?.(transition.round.number);
    const { indexes, palette } = changesOf(painter.paint(transition).pixels, shown);
    encoder.writeFrame(indexes, width, height, {
      first,
      palette,
      delay: Math.max(1000 / fps, transition.round.number === range.to ? LAST_FRAME_MS : 0),
      transparent: true,
      transparentIndex: UNCHANGED,
      dispose: KEEP_EARLIER_FRAME,
    });
    first = false;
    yield encoder.bytes();
    encoder.reset();
  }
  if (first) throw new ArenaError('damaged', `Rounds ${range.from} to ${range.to} are lost.`);
  encoder.finish();
  yield encoder.bytes();
}

/** The last round is always among them. */
async function* everyNth(replay: ReplayReader, { from, to }: RoundRange, step: number, onLost: GifOptions['onLost']) {
  if (step === 1) return yield* replay.transitions({ from, to, onLost });
  for (let next = from; next < to + step; next += step) {
    const round = Math.min(next, to);
    yield* replay.transitions({ from: round, to: round, onLost });
  }
}

/** Updates `shown`. The commonest colours stay exact, and any others take the nearest of those. */
function changesOf(pixels: Uint32Array, shown: Uint32Array): { indexes: Uint8Array; palette: number[][] } {
  const counts = new Map<Color, number>();
  for (let index = 0; index < pixels.length; index++) {
    if (pixels[index] !== shown[index]) counts.set(pixels[index], (counts.get(pixels[index]) ?? 0) + 1);
  }
  const colors = [...counts].sort((a, b) => b[1] - a[1]).map(([color]) => color);
  const palette = colors.slice(0, UNCHANGED).map(channelsOf);
  const indexOf = new Map(
    colors.map((color, rank) => [color, rank < UNCHANGED ? rank : nearestColorIndex(palette, channelsOf(color))]),
  );
  const indexes = new Uint8Array(pixels.length).fill(UNCHANGED);
  for (let index = 0; index < pixels.length; index++) {
    if (pixels[index] !== shown[index]) indexes[index] = indexOf.get(pixels[index])!;
  }
  shown.set(pixels);
  while (palette.length <= UNCHANGED) palette.push([0, 0, 0]);
  return { indexes, palette };
}

function channelsOf(color: Color): number[] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}
