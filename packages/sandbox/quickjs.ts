// One QuickJS instance, with its memory and its count of steps. The library's own wrapper takes longer over one call
// than a whole turn may, so this works on the C interface. The layouts below are those of the pinned build.
import loadEmscripten from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import { BotFailure } from '../engine/bot.ts';

export const INSTANCE_MB = 64;
const MB = 1 << 20;
const PAGE_BYTES = 1 << 16;
/**
 * A bot must run out of this before the native stack, which differs between runtimes. Once Chromium has optimised
 * QuickJS, a worker's native stack ends at about 150 KB of this one.
 */
const STACK_BYTES = 128 << 10;
/** The most steps between two checks of the free memory. */
const SLICE_STEPS = 10_000;
const MOST_HEADROOM_BYTES = 16 * MB;
const CHECKS_TO_REGAIN_HEADROOM = 1000;

/** Offsets of `JSContext.interrupt_counter`, `JSRuntime.malloc_gc_threshold` and `tm.tm_gmtoff`, in bytes. */
const [STEP_COUNTER, COLLECTION_THRESHOLD, ZONE_OFFSET] = [232, 108, 36];

/** The address of a value: a word of payload, and then a word with its tag. */
export type Handle = number;
export const VALUE_BYTES = 8;
export const TAGS = {
  first: -9,
  string: -7,
  rope: -6,
  int: 0,
  boolean: 1,
  null: 2,
  undefined: 3,
  exception: 6,
  float: 8,
} as const;

/** Is given the address and the number of its arguments. It returns a handle, which it gives away, or 0 for undefined. */
export type HostFunction = (args: number, count: number) => Handle;

type CFunctionName =
  | 'malloc'
  | 'free'
  | `QTS_${'NewRuntime' | 'NewContext' | 'RuntimeSetMaxStackSize' | 'RuntimeEnableInterruptHandler' | 'Eval' | 'Call'}`
  | `QTS_${'NewFunction' | 'NewFloat64' | 'NewString' | 'GetFloat64' | 'GetString' | 'GetUndefined'}`
  | `QTS_${'FreeValuePointer' | 'FreeCString' | 'DupValuePointer' | 'ResolveException' | 'Typeof'}`
  | `QTS_${'IsJobPending' | 'ExecutePendingJob'}`;
type Emscripten = Awaited<ReturnType<typeof loadEmscripten>>;
export type CInterface = Emscripten & Record<`_${CFunctionName}`, (...args: number[]) => number>;

/** Keeps the memories of finished instances for new ones. */
export interface SpareMemories {
  /** One that holds only zeros, as a new one does. */
  take(): WebAssembly.Memory | undefined;
  put(memory: WebAssembly.Memory): void;
}

export class QuickJs {
  readonly c: CInterface;
  /** The memory never grows, so this stays good. */
  readonly words: Int32Array;
  readonly context: number;
  private readonly runtime: number;
  private readonly counter: number;
  private readonly functions: HostFunction[] = [];
  /** The steps that are left beyond those in QuickJS's own counter. */
  private reserve = Infinity;
  private hasRunOutOfMemory = false;
  private headroomBytes = MOST_HEADROOM_BYTES;
  private checks = 0;
  private wasTight = false;
  private giveUpMemory: (() => void) | undefined;

  /** `binary` is the package's `emscripten-module.wasm`, compiled. */
  static async create(binary: WebAssembly.Module, spares?: SpareMemories): Promise<QuickJs> {
    const pages = (INSTANCE_MB * MB) / PAGE_BYTES;
    const wasmMemory = spares?.take() ?? new WebAssembly.Memory({ initial: pages, maximum: pages });
    const words = new Int32Array(wasmMemory.buffer);
    // By their names in the binary: `Date.now` and `localtime`. No clock and no time zone gets in.
    const clocks = { p: () => 0, m: (_: bigint, time: number) => void (words[(time + ZONE_OFFSET) >> 2] = 0) };
    const options = {
      wasmMemory,
      printErr() {},
      instantiateWasm(imports: WebAssembly.Imports, accept: (instance: WebAssembly.Instance) => void) {
        const instance = new WebAssembly.Instance(binary, { a: { ...imports.a, ...clocks } });
        accept(instance);
        return instance.exports;
      },
    };
    const js = new QuickJs((await loadEmscripten(options)) as CInterface, wasmMemory, words);
    js.giveUpMemory = () => spares?.put(wasmMemory);
    return js;
  }

  private constructor(c: CInterface, memory: WebAssembly.Memory, words: Int32Array) {
    this.c = c;
    this.words = words;
    // The allocator asks for more only when it has failed. A bot could catch the error that follows, but not hide this.
    memory.grow = () => {
      this.hasRunOutOfMemory = true;
      this.hurry();
      throw new RangeError('The instance is full.');
    };
    c.callbacks = {
      callFunction: (_, _context, _this, count, args, id) => this.functions[id - 1](args, count) as never,
      shouldInterrupt: () => (this.endSlice() ? 1 : 0),
      freeHostRef() {},
      loadModuleSource: () => 0 as never,
      normalizeModule: () => 0 as never,
    };
    this.runtime = c._QTS_NewRuntime();
    c._QTS_RuntimeSetMaxStackSize(this.runtime, STACK_BYTES);
    c._QTS_RuntimeEnableInterruptHandler(this.runtime);
    this.context = c._QTS_NewContext(this.runtime, 0);
    this.counter = (this.context + STEP_COUNTER) >> 2;
  }

  /** Nothing may use the instance after this. */
  close(): void {
    this.giveUpMemory?.();
    this.giveUpMemory = undefined;
  }

  /** A step is a call or a branch. At 0 or below, each further step throws an error that no `try` catches. */
  get stepsLeft(): number {
    return this.reserve + this.words[this.counter];
  }

  set stepsLeft(steps: number) {
    const slice = Math.max(1, Math.min(SLICE_STEPS, steps));
    this.words[this.counter] = slice;
    this.reserve = steps - slice;
  }

  charge(steps: number): void {
    this.reserve -= steps;
    if (this.reserve < 0) this.stepsLeft = this.reserve + this.words[this.counter];
  }

  checkMemory(): void {
    if (this.hasRunOutOfMemory) throw new BotFailure('memory', `It used more than the sandbox's ${INSTANCE_MB} MB.`);
  }

  /**
   * QuickJS frees cycles after so many allocations, whatever their size, so a few large ones could fill the instance
   * with garbage. This has it collect as soon as room gets short, and less often while that does not help.
   */
  collectIfTight(): void {
    if (this.hasRunOutOfMemory) return;
    const block = this.c._malloc(this.headroomBytes);
    this.hasRunOutOfMemory = false;
    if (block !== 0) {
      this.c._free(block);
      if (++this.checks % CHECKS_TO_REGAIN_HEADROOM === 0)
        this.headroomBytes = Math.min(MOST_HEADROOM_BYTES, 2 * this.headroomBytes);
    } else if (this.wasTight) this.headroomBytes = Math.max(1, this.headroomBytes >> 1);
    else this.words[(this.runtime + COLLECTION_THRESHOLD) >> 2] = 0;
    this.wasTight = block === 0 && !this.wasTight;
  }

  /** Runs a script, and gives its value or an exception. */
  evaluate(code: string, file: string): Handle {
    const { c } = this;
    return this.withText(code, (text, length) =>
      this.withText(file, (name) => c._QTS_Eval(this.context, text, length, name, 0, 0)),
    );
  }

  newFunction(implementation: HostFunction): Handle {
    const id = this.functions.push(implementation);
    return this.withText('', (name) => this.c._QTS_NewFunction(this.context, name, 0, 0, id));
  }

  /** Runs the callbacks of settled promises, while there are steps left. */
  runJobs(): void {
    const { c, runtime } = this;
    while (c._QTS_IsJobPending(runtime) && this.stepsLeft > 0) {
      const lastContext = this.allocate(VALUE_BYTES);
      this.release(c._QTS_ExecutePendingJob(runtime, 1, lastContext));
      c._free(lastContext);
      this.charge(1);
    }
  }

  isException(handle: Handle): boolean {
    return this.words[(handle >> 2) + 1] === TAGS.exception;
  }

  /** Releases an exception, and the error that it stands for. */
  discardException(handle: Handle): void {
    this.release(this.c._QTS_ResolveException(this.context, handle));
    this.release(handle);
  }

  release(handle: Handle): void {
    if (handle !== 0) this.c._QTS_FreeValuePointer(this.context, handle);
  }

  allocate(bytes: number): number {
    const address = this.c._malloc(bytes);
    this.checkMemory();
    return address;
  }

  withText(text: string, use: (address: number, lengthBytes: number) => Handle): Handle {
    const { c } = this;
    const lengthBytes = c.lengthBytesUTF8(text);
    const address = this.allocate(lengthBytes + 1);
    c.stringToUTF8(text, address as never, lengthBytes + 1);
    const result = use(address, lengthBytes);
    c._free(address);
    this.checkMemory();
    return result;
  }

  /** Ends the slice at the next step. */
  private hurry(): void {
    this.reserve = this.stepsLeft - 1;
    this.words[this.counter] = 1;
  }

  /** Whether to interrupt the code that is running. */
  private endSlice(): boolean {
    const steps = this.reserve;
    this.checkMemory();
    this.collectIfTight();
    this.stepsLeft = steps;
    return steps <= 0;
  }
}
