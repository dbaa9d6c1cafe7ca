/** Stands for "no such place". It is beyond any map, yet its square is still a small integer. */
export const FAR = 16_384;

/** A set of cells kept as parallel lines of bits, rows or columns, which finds the next member along a line quickly. */
export class BitLines {
  /** One more line, with a bit for each line that is not empty. */
  readonly summary: number;
  private readonly wordsPerLine: number;
  private readonly words: Int32Array;
  private readonly first: Int16Array;
  private readonly last: Int16Array;

  constructor(lines: number, length: number) {
    this.summary = lines;
    this.wordsPerLine = (length + 31) >> 5;
    this.words = new Int32Array(lines * this.wordsPerLine + ((lines + 31) >> 5));
    this.first = new Int16Array(lines + 1).fill(FAR);
    this.last = new Int16Array(lines + 1).fill(-FAR);
  }

  add(line: number, place: number): void {
    const { first, last } = this;
    if (first[line] === FAR && line !== this.summary) this.add(this.summary, line);
    this.words[line * this.wordsPerLine + (place >> 5)] |= 1 << place;
    if (place < first[line]) first[line] = place;
    if (place > last[line]) last[line] = place;
  }

  remove(line: number, place: number): void {
    const { first, last } = this;
    this.words[line * this.wordsPerLine + (place >> 5)] &= ~(1 << place);
    if (place === first[line]) first[line] = this.next(line, place + 1);
    if (place !== last[line]) return;
    last[line] = this.previous(line, place - 1);
    if (first[line] === FAR && line !== this.summary) this.remove(this.summary, line);
  }

  /** The first member at or after `place`, or `FAR`. */
  next(line: number, place: number): number {
    if (place > this.last[line]) return FAR;
    if (place <= this.first[line]) return this.first[line];
    const start = line * this.wordsPerLine;
    let word = place >> 5;
    let bits = this.words[start + word] & (-1 << place);
    while (bits === 0) bits = this.words[start + ++word];
    return (word << 5) + 31 - Math.clz32(bits & -bits);
  }

  /** The last member at or before `place`, or `-FAR`. */
  previous(line: number, place: number): number {
    if (place < this.first[line]) return -FAR;
    if (place >= this.last[line]) return this.last[line];
    const start = line * this.wordsPerLine;
    let word = place >> 5;
    let bits = this.words[start + word] & ~(-2 << place);
    while (bits === 0) bits = this.words[start + --word];
    return (word << 5) + 31 - Math.clz32(bits);
  }
}
