/** `0xrrggbb`. */
export type Color = number;

export function colorOf(hex: string): Color {
  return Number.parseInt(hex.slice(1), 16);
}

/** `share` of the way from one colour to another. */
export function blend(from: Color, to: Color, share: number): Color {
  let mixed = 0;
  for (let shift = 0; shift <= 16; shift += 8) {
    const start = (from >> shift) & 255;
    mixed |= Math.round(start + (((to >> shift) & 255) - start) * share) << shift;
  }
  return mixed;
}

/** How much of each pixel of a square a shape covers, from 0 to 1, row by row. */
export interface Mask {
  readonly side: number;
  readonly cover: Float32Array;
}

export type Point = readonly [x: number, y: number];

/** Few shades on an edge keep a GIF small, and still look smooth. */
const EDGE_SHADES = 3;

export function edgeShade(cover: number): number {
  return Math.round(Math.min(1, cover) * EDGE_SHADES) / EDGE_SHADES;
}

/** Pixels to draw on, with no canvas. Whatever falls outside is cut off. */
export class Raster {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint32Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint32Array(width * height);
  }

  dot(x: number, y: number, color: Color, cover = 1): void {
    if (cover <= 0 || x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const index = y * this.width + x;
    this.pixels[index] = cover >= 1 ? color : blend(this.pixels[index], color, cover);
  }

  rect(left: number, top: number, width: number, height: number, color: Color): void {
    const [from, to] = [Math.max(0, left), Math.max(0, Math.min(this.width, left + width))];
    for (let y = Math.max(0, top); y < Math.min(this.height, top + height); y++) {
      this.pixels.fill(color, y * this.width + from, y * this.width + to);
    }
  }

  outline(left: number, top: number, width: number, height: number, thickness: number, color: Color): void {
    this.rect(left, top, width, thickness, color);
    this.rect(left, top + height - thickness, width, thickness, color);
    this.rect(left, top, thickness, height, color);
    this.rect(left + width - thickness, top, thickness, height, color);
  }

  stamp({ side, cover }: Mask, left: number, top: number, color: Color): void {
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) this.dot(left + x, top + y, color, cover[y * side + x]);
    }
  }

  /** `dash` is the length of each dash and each gap, in pixels. */
  line([x0, y0]: Point, [x1, y1]: Point, thickness: number, color: Color, dash = Infinity): void {
    const steep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
    const [along0, across0, along1, across1] = steep ? [y0, x0, y1, x1] : [x0, y0, x1, y1];
    if (along0 === along1) return;
    const slope = (across1 - across0) / (along1 - along0);
    const half = (thickness * Math.sqrt(1 + slope * slope)) / 2;
    const first = Math.max(0, Math.round(Math.min(along0, along1)));
    const end = Math.min(steep ? this.height : this.width, Math.max(along0, along1));
    for (let along = first; along < end; along++) {
      if (Math.floor((along - first) / dash) % 2 === 1) continue;
      const middle = across0 + (along + 0.5 - along0) * slope;
      for (let across = Math.floor(middle - half); across < middle + half; across++) {
        const cover = edgeShade(Math.min(across + 1, middle + half) - Math.max(across, middle - half));
        this.dot(steep ? across : along, steep ? along : across, color, cover);
      }
    }
  }

  paste(other: Raster, left: number, top: number): void {
    for (let y = 0; y < other.height; y++) {
      this.pixels.set(other.pixels.subarray(y * other.width, (y + 1) * other.width), (top + y) * this.width + left);
    }
  }
}
