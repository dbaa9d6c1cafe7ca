import type { Stage } from '../../core/stage.ts';
import type { Area, Canvas, Span } from '../screen/canvas.ts';
import { centred } from './box.ts';

/** One pixel of a picture, which fills half a character. Without colour, only whether it is solid shows. */
export interface Dot {
  readonly color: string;
  readonly isSolid?: boolean;
}

export function solidDot(color: string): Dot {
  return { color, isSolid: true };
}

/** The whole map as square dots, two to a character, as large as fits the area. */
export class Mosaic {
  readonly #dotsPerCell: number;
  readonly #width: number;
  readonly #height: number;
  readonly #dots: Dot[];

  constructor(
    stage: Stage,
    private readonly area: Area,
    groundAt: (x: number, y: number) => Dot,
  ) {
    const fit = Math.min(area.width / stage.width, (2 * area.height) / stage.height);
    const scale = (this.#dotsPerCell = fit < 1 ? fit : Math.floor(fit));
    const width = (this.#width = Math.max(1, Math.round(stage.width * scale)));
    this.#height = Math.max(1, Math.round(stage.height * scale));
    const cellAt = (dot: number, cells: number) => Math.min(cells - 1, Math.floor((dot + 0.5) / scale));
    this.#dots = Array.from({ length: width * this.#height }, (_, index) =>
      groundAt(cellAt(index % width, stage.width), cellAt(Math.floor(index / width), stage.height)),
    );
  }

  /** Where cells share a dot, the last one marked shows. */
  mark(x: number, y: number, dot: Dot): void {
    const scale = this.#dotsPerCell;
    const left = Math.min(this.#width - 1, Math.floor(x * scale));
    const top = Math.min(this.#height - 1, Math.floor(y * scale));
    for (let down = 0; down < scale; down++) {
      for (let across = 0; across < scale; across++) this.#dots[(top + down) * this.#width + left + across] = dot;
    }
  }

  draw(canvas: Canvas): void {
    const { x, y, width, height } = centred(this.area, { width: this.#width, height: Math.ceil(this.#height / 2) });
    for (let row = 0; row < height; row++) {
      const spanAt = (_: unknown, column: number) => {
        const index = 2 * row * this.#width + column;
        return spanOf(this.#dots[index], this.#dots.at(index + this.#width), canvas.hasColor);
      };
      canvas.write(x, y + row, Array.from({ length: width }, spanAt));
    }
  }
}

function spanOf(upper: Dot, lower: Dot | undefined, hasColor: boolean): Span {
  if (!hasColor) return [' ▄▀█'[(upper.isSolid ? 2 : 0) + (lower?.isSolid ? 1 : 0)]];
  if (upper.color === lower?.color) return [upper.isSolid ? '█' : ' ', { color: upper.color, background: upper.color }];
  return ['▀', { color: upper.color, background: lower?.color }];
}
