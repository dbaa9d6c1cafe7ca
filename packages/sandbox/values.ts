// Carries values across the sandbox's wall. Plain data goes in, and only primitives come out.
import { BotFailure } from '../engine/bot.ts';
import { TAGS, VALUE_BYTES, type Handle, type QuickJs } from './quickjs.ts';

const SLOTS = 8192;
/** The most items that go into a list with one call. */
const ITEMS_AT_ONCE = 1024;
const MOST_KEPT_TEXTS = 1024;
const LONGEST_KEPT_TEXT = 80;
const LONGEST_TEXT_BYTES = 8192;

/** What an object, a function, a symbol or a big integer of the bot's is read as. Only its type is the same. */
const STAND_INS: Readonly<Record<string, unknown>> = { object: {}, function: () => {}, symbol: Symbol(), bigint: 0n };

/** A sequence of keys. The sandbox makes an object far quicker from a literal than key by key. */
class Shape {
  readonly keys: readonly string[];
  /** A function in the sandbox that takes a value for each key. */
  maker: Handle = 0;
  private readonly longer = new Map<string, Shape>();
  private lastKey: string | undefined;
  private lastShape: Shape = this;

  constructor(keys: readonly string[]) {
    this.keys = keys;
  }

  with(key: string): Shape {
    if (key === this.lastKey) return this.lastShape;
    if (!this.longer.has(key)) this.longer.set(key, new Shape([...this.keys, key]));
    this.lastKey = key;
    return (this.lastShape = this.longer.get(key)!);
  }
}

/** An exception in the sandbox, such as a full stack, that came up while a value was being made there. */
class PendingException extends Error {
  readonly handle: Handle;

  constructor(handle: Handle) {
    super('The sandbox threw.');
    this.handle = handle;
  }
}

/** A value that is already in the sandbox. Whoever made it keeps it. */
export class Inside {
  readonly handle: Handle;

  constructor(handle: Handle) {
    this.handle = handle;
  }
}

export class Values {
  private readonly js: QuickJs;
  private readonly words: Int32Array;
  /** A stack of arguments, as an index into `words`, and the address of a table with each slot's address. */
  private readonly slots: number;
  private readonly slotTable: number;
  /** By slot: the handle to release with it, or 0. */
  private readonly owned = new Int32Array(SLOTS);
  private top = 0;
  private readonly undefined: Handle;
  private readonly infinity: Handle;
  private readonly noKeys = new Shape([]);
  private readonly listMaker: Handle;
  private readonly listJoiner: Handle;
  private readonly textsSent = new Map<string, Handle>();
  /** By address. A reference to each is kept, so the address cannot come to mean another text. */
  private readonly textsRead = new Map<number, string>();

  constructor(js: QuickJs) {
    this.js = js;
    this.words = js.words;
    this.slots = js.allocate(SLOTS * VALUE_BYTES) >> 2;
    this.slotTable = js.allocate(SLOTS * Int32Array.BYTES_PER_ELEMENT);
    for (let slot = 0; slot < SLOTS; slot++) this.words[(this.slotTable >> 2) + slot] = (this.slots + 2 * slot) << 2;
    this.undefined = js.c._QTS_GetUndefined();
    this.infinity = js.c._QTS_NewFloat64(js.context, Infinity);
    this.listMaker = this.evaluate('(...items) => items');
    this.listJoiner = this.evaluate('(...lists) => [].concat(...lists)');
  }

  /** Calls a function of the sandbox with copies of `args`. The caller releases the result, which may be an exception. */
  call(callee: Handle, args: readonly unknown[]): Handle {
    const base = this.top;
    try {
      for (let index = 0; index < args.length; index++) this.push(args[index]);
      return this.callWithSlots(callee, base);
    } catch (error) {
      if (error instanceof PendingException) return error.handle;
      throw error;
    } finally {
      this.popTo(base);
    }
  }

  /** A copy of plain data, or an exception, for a host function to return. */
  give(value: unknown): Handle {
    if (value === undefined) return 0;
    const base = this.top;
    try {
      this.push(value);
      const { c, context } = this.js;
      const handle = this.owned[base] || c._QTS_DupValuePointer(context, (this.slots + 2 * base) << 2);
      this.owned[base] = 0;
      this.js.checkMemory();
      return handle;
    } catch (error) {
      if (error instanceof PendingException) return error.handle;
      throw error;
    } finally {
      this.popTo(base);
    }
  }

  /** Reading never runs the bot's code. A text is cut at `mostBytes`. */
  read(handle: Handle, mostBytes = LONGEST_TEXT_BYTES): unknown {
    const payload = this.words[handle >> 2];
    const tag = this.words[(handle >> 2) + 1];
    if (tag === TAGS.int) return payload;
    if (tag === TAGS.undefined) return undefined;
    if (tag === TAGS.string) return this.textsRead.get(payload) ?? this.readText(handle, mostBytes, payload);
    if (tag === TAGS.rope) return this.readText(handle, mostBytes);
    if (tag === TAGS.boolean) return payload !== 0;
    if (tag === TAGS.null) return null;
    const { c, context } = this.js;
    if (tag < TAGS.first || tag >= TAGS.float) return c._QTS_GetFloat64(context, handle);
    const name = c._QTS_Typeof(context, handle);
    const standIn = STAND_INS[c.UTF8ToString(name as never)];
    c._free(name);
    return standIn;
  }

  /** One of a host function's arguments. */
  argument(args: number, count: number, index: number, mostBytes?: number): unknown {
    return index < count ? this.read(args + index * VALUE_BYTES, mostBytes) : undefined;
  }

  /** Throws a `PendingException` if the code does. */
  evaluate(code: string): Handle {
    return this.checked(this.js.evaluate(code, 'arena'));
  }

  private readText(handle: Handle, mostBytes: number, address?: number): string {
    const { c, context } = this.js;
    const bytes = c._QTS_GetString(context, handle);
    this.js.checkMemory();
    const text = c.UTF8ToString(bytes as never, mostBytes);
    c._QTS_FreeCString(context, bytes);
    if (address !== undefined && text.length <= LONGEST_KEPT_TEXT && this.textsRead.size < MOST_KEPT_TEXTS) {
      c._QTS_DupValuePointer(context, handle);
      this.textsRead.set(address, text);
    }
    return text;
  }

  private push(value: unknown): void {
    if (typeof value === 'number') {
      if (Object.is(value | 0, value)) this.pushTagged(value, TAGS.int);
      else if (value === Infinity) this.pushHandle(this.infinity, 0);
      else this.pushOwned(this.js.c._QTS_NewFloat64(this.js.context, value));
    } else if (typeof value === 'string') this.pushText(value);
    else if (typeof value === 'boolean') this.pushTagged(Number(value), TAGS.boolean);
    else if (value === undefined) this.pushTagged(0, TAGS.undefined);
    else if (value === null) this.pushTagged(0, TAGS.null);
    else if (Array.isArray(value)) this.pushList(value);
    else if (value instanceof Inside) this.pushHandle(value.handle, 0);
    else this.pushObject(value as Record<string, unknown>);
  }

  private pushText(text: string): void {
    const kept = this.textsSent.get(text);
    if (kept !== undefined) return this.pushHandle(kept, 0);
    const { js } = this;
    const handle = js.withText(text, (bytes) => js.c._QTS_NewString(js.context, bytes));
    if (text.length > LONGEST_KEPT_TEXT || this.textsSent.size >= MOST_KEPT_TEXTS) return this.pushOwned(handle);
    this.textsSent.set(text, handle);
    this.pushHandle(handle, 0);
  }

  private pushList(items: readonly unknown[]): void {
    const base = this.top;
    if (items.length <= ITEMS_AT_ONCE) {
      for (let index = 0; index < items.length; index++) this.push(items[index]);
      return this.reduce(this.listMaker, base);
    }
    for (let start = 0; start < items.length; start += ITEMS_AT_ONCE)
      this.pushList(items.slice(start, start + ITEMS_AT_ONCE));
    this.reduce(this.listJoiner, base);
  }

  private pushObject(fields: Record<string, unknown>): void {
    const base = this.top;
    let shape = this.noKeys;
    for (const key in fields) {
      shape = shape.with(key);
      this.push(fields[key]);
    }
    if (shape.maker === 0) {
      const names = shape.keys.map((_, index) => `_${index}`);
      const pairs = shape.keys.map((key, index) => `${JSON.stringify(key)}: _${index}`);
      shape.maker = this.evaluate(`(${names.join()}) => ({ ${pairs.join()} })`);
    }
    this.reduce(shape.maker, base);
  }

  /** Replaces the slots from `base` on with what `maker` makes of them. */
  private reduce(maker: Handle, base: number): void {
    const made = this.checked(this.callWithSlots(maker, base));
    this.popTo(base);
    this.pushOwned(made);
  }

  private callWithSlots(callee: Handle, base: number): Handle {
    const { js } = this;
    const table = this.slotTable + base * Int32Array.BYTES_PER_ELEMENT;
    const result = js.c._QTS_Call(js.context, callee, this.undefined, this.top - base, table);
    js.checkMemory();
    return result;
  }

  private checked(handle: Handle): Handle {
    if (this.js.isException(handle)) throw new PendingException(handle);
    return handle;
  }

  private pushOwned(handle: Handle): void {
    this.js.checkMemory();
    this.pushHandle(handle, handle);
  }

  private pushHandle(handle: Handle, owned: Handle): void {
    this.pushTagged(this.words[handle >> 2], this.words[(handle >> 2) + 1]);
    this.owned[this.top - 1] = owned;
  }

  private pushTagged(payload: number, tag: number): void {
    if (this.top === SLOTS) throw new BotFailure('crash', 'It called its view from too deep inside other calls.');
    const index = this.slots + 2 * this.top++;
    this.words[index] = payload;
    this.words[index + 1] = tag;
  }

  private popTo(base: number): void {
    const { owned } = this;
    while (this.top > base) {
      const handle = owned[--this.top];
      if (handle === 0) continue;
      owned[this.top] = 0;
      this.js.release(handle);
    }
  }
}
