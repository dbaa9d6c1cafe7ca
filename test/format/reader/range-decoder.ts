import { need } from './arithmetic.ts';

/** A context, and the family of those that are named under it. */
export class Context {
  chance = 32768;
  uses = 0;
  private members: Map<string | number, Context> | undefined;

  of(name: string | number): Context {
    this.members ??= new Map();
    if (!this.members.has(name)) this.members.set(name, new Context());
    return this.members.get(name)!;
  }
}

export class RangeDecoder {
  private range = 2 ** 24;
  private code = 0;
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {
    while (this.position < 3) this.takeByte();
  }

  bit(context: Context): number {
    const bound = (this.range >>> 12) * ((context.chance >>> 4) | 1);
    const rate = Math.floor(32768 / (2 * context.uses + 3));
    const bit = this.code < bound ? 0 : 1;
    if (bit === 0) {
      this.range = bound;
      context.chance += ((65535 - context.chance) * rate + 16383) >>> 14;
    } else {
      this.code -= bound;
      this.range -= bound;
      context.chance -= (context.chance * rate + 16383) >>> 14;
    }
    context.uses = Math.min(255, context.uses + 1);
    this.widen();
    return bit;
  }

  raw(bits: number): number {
    let value = 0;
    for (let done = 0; done < bits; done++) {
      this.range >>>= 1;
      value *= 2;
      if (this.code >= this.range) {
        this.code -= this.range;
        value += 1;
      }
      this.widen();
    }
    return value;
  }

  tree(family: Context, bits: number): number {
    let node = 1;
    for (let done = 0; done < bits; done++) node = 2 * node + this.bit(family.of(node));
    return node - 2 ** bits;
  }

  number(family: Context): number {
    let length = 0;
    while (length < 31 && this.bit(family.of('length').of(length))) length++;
    if (length < 2) return length;
    const high = Math.min(3, length - 1);
    const low = length - 1 - high;
    const top = 2 ** high + this.tree(family.of('top').of(length), high);
    return top * 2 ** low + this.raw(low);
  }

  signed(family: Context): number {
    if (!this.bit(family.of('nonzero'))) return 0;
    const negative = this.bit(family.of('negative'));
    const size = this.number(family.of('size')) + 1;
    return negative ? -size : size;
  }

  private widen(): void {
    for (; this.range < 2 ** 21; this.range *= 256) this.takeByte();
  }

  private takeByte(): void {
    need(this.position < this.bytes.length, 'a range-coded stream runs out');
    this.code = 256 * this.code + this.bytes[this.position++];
  }
}
