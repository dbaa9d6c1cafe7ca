import { edgeShade, type Mask } from './raster.ts';

const { abs, max, min, sqrt } = Math;

/** Each gives a point's distance from the middle, in a measure by which the shape's edge is at 1. y runs down. */
const SHAPES = {
  circle: (x: number, y: number) => sqrt(x * x + y * y),
  square: (x: number, y: number) => max(abs(x), abs(y)) / 0.86,
  diamond: (x: number, y: number) => (abs(x) + abs(y)) / 1.15,
  triangle: (x: number, y: number) => max((y - 0.22) / 0.66, (1.78 * abs(x) - y + 0.22) / 1.34),
  plus: (x: number, y: number) => max(abs(x), abs(y), min(abs(x), abs(y)) / 0.46),
  wedge: (x: number, y: number) => max((-y - 0.22) / 0.66, (1.78 * abs(x) + y + 0.22) / 1.34),
  star: (x: number, y: number) => (max(abs(x), abs(y)) + 2 * min(abs(x), abs(y))) / 1.35,
  hourglass: (x: number, y: number) => max(abs(y) / 0.9, (abs(x) - 0.55 * abs(y)) / 0.42),
  cross: (x: number, y: number) => max(abs(x), abs(y), abs(abs(x) - abs(y)) / 0.34),
  ring: (x: number, y: number) => 1 + 4 * (abs(sqrt(x * x + y * y) - 0.88) - 0.12),
  gem: (x: number, y: number) => abs(x) / 0.7 + abs(y),
  tree: (x: number, y: number) => min(sqrt(x * x + (y + 0.25) * (y + 0.25)) / 0.72, max(abs(x) / 0.15, abs(y))),
  peaks: (x: number, y: number) => max(y / 0.8, min(1.8 * abs(x + 0.2) - y + 0.2, 1.8 * abs(x - 0.5) - y + 0.9)),
  house: (x: number, y: number) => max(abs(x), abs(y), (abs(x) * 0.8 - y) / 1.05),
};

export type Shape = keyof typeof SHAPES;

/** In the order in which kinds of unit get them: the least alike first. */
export const UNIT_SHAPES = ['circle', 'square', 'triangle', 'diamond', 'plus', 'wedge', 'star', 'hourglass'] as const;

const SAMPLES_A_SIDE = 4;

/** Makes each mask once. */
export class Masks {
  private readonly made = new Map<string, Mask>();

  /** The shape in a square of `side` pixels, of which it spans the share `size`. */
  of(shape: Shape, side: number, size: number): Mask {
    const key = `${shape} ${side} ${size}`;
    let mask = this.made.get(key);
    if (!mask) this.made.set(key, (mask = maskOf(shape, side, size)));
    return mask;
  }
}

function maskOf(shape: Shape, side: number, size: number): Mask {
  const samples = side * SAMPLES_A_SIDE;
  const placeOf = (sample: number) => (((sample + 0.5) / samples) * 2 - 1) / size;
  const hits = new Float32Array(side * side);
  for (let y = 0; y < samples; y++) {
    for (let x = 0; x < samples; x++) {
      const pixel = Math.floor(y / SAMPLES_A_SIDE) * side + Math.floor(x / SAMPLES_A_SIDE);
      if (SHAPES[shape](placeOf(x), placeOf(y)) <= 1) hits[pixel]++;
    }
  }
  return { side, cover: hits.map((count) => edgeShade(count / (SAMPLES_A_SIDE * SAMPLES_A_SIDE))) };
}
