import { optionError } from '../core/errors.ts';

type Range = [from: number, to: number];

/** A batch's seeds in ascending order. A seed that was named twice counts once. */
export class Seeds {
  readonly count: number;
  readonly #ranges: Range[] = [];

  /** Reads whole numbers and ranges, as in `1..100,250`. */
  constructor(text: string) {
    const ranges = text.split(',').map((part) => parseRange(part, text));
    for (const [from, to] of ranges.sort(([a], [b]) => a - b)) {
      const last = this.#ranges.at(-1);
      if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
      else this.#ranges.push([from, to]);
    }
    this.count = this.#ranges.reduce((count, [from, to]) => count + to - from + 1, 0);
  }

  at(index: number): number {
    for (const [from, to] of this.#ranges) {
      if (index <= to - from) return from + index;
      index -= to - from + 1;
    }
    throw new RangeError('There are fewer seeds than that.');
  }

  indexOf(seed: number): number | undefined {
    let before = 0;
    for (const [from, to] of this.#ranges) {
      if (seed >= from && seed <= to) return before + seed - from;
      before += to - from + 1;
    }
    return undefined;
  }

  /** Those that are no higher than `last`, which must be one of them. */
  upTo(last: number): Seeds {
    return new Seeds(
      this.#ranges.flatMap(([from, to]) => (from <= last ? `${from}..${Math.min(to, last)}` : [])).join(),
    );
  }

  toString(): string {
    return this.#ranges.map(([from, to]) => (from === to ? from : `${from}..${to}`)).join(',');
  }
}

function parseRange(part: string, whole: string): Range {
  const refuse = (problem: string) => optionError('seeds', whole, problem);
  const [, from, to = from] = /^\s*(0|[1-9]\d{0,14})\s*(?:\.\.\s*(0|[1-9]\d{0,14})\s*)?$/.exec(part) ?? [];
  if (from === undefined) throw refuse('Expected whole numbers and ranges, as in 1..1000 or 3,7,20..29.');
  if (Number(from) > Number(to)) throw refuse(`A range counts upward, as in ${to}..${from}.`);
  return [Number(from), Number(to)];
}
