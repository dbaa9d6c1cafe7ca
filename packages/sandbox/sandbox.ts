// One bot's code in one QuickJS instance. All that comes out of it is read as a stranger's data.
import { TRACE_CAPS } from '../core/trace.ts';
import { BotFailure } from '../engine/bot.ts';
import { DecisionContext, type PlanContext } from '../engine/decision-context.ts';
import { flatPrice } from '../engine/view-calls.ts';
import { LINE_MARK, MARKS, type SandboxCode } from './compiled.ts';
import { decode } from './guest/data.ts';
import type { Guest, Host, Setup } from './guest/host.ts';
import { answering, CALLS_CODE, NO_TURN, TRACE_CALLS, type Asker } from './host-calls.ts';
import { INSTANCE_MB, type Handle, type HostFunction, type QuickJs } from './quickjs.ts';
import { Inside, Values } from './values.ts';

export const MEMORIES_MB = 16;
const LONGEST_DATA_BYTES = INSTANCE_MB << 20;
/** No call of the sandbox's own code has more arguments. */
const MOST_ARGUMENTS = 2 * TRACE_CAPS.pathCells + 3;
const GUEST_FUNCTIONS = ['load', 'plan', 'decide', 'memoryOf', 'setMemory', 'saveMemories', 'restoreMemories'] as const;

/** What the bot threw. Its message already begins with the name of the error. */
export class BotThrow extends Error {
  readonly source: string | undefined;

  constructor(message: string, source?: string) {
    super(message);
    this.source = source;
  }

  override toString(): string {
    return this.message;
  }
}

export interface SandboxListeners {
  /** Is given what the bot logs as it loads. */
  readonly print?: (line: string) => void;
  /** For code from `LineFinder`. */
  readonly onMark?: (mark: number) => void;
}

export class Sandbox implements Asker {
  readonly js: QuickJs;
  readonly values: Values;
  context: DecisionContext | PlanContext | undefined;
  /** What came of the latest call: the action and the line that returned it, or what was thrown. */
  action: unknown;
  thrown: BotThrow | undefined;
  private returnedAt: unknown;
  private readonly code: SandboxCode;
  private readonly print: ((line: string) => void) | undefined;
  private readonly guest: Record<keyof Guest, Handle>;
  private readonly thrower: Handle;

  /** No code of the bot's runs yet. */
  constructor(js: QuickJs, code: SandboxCode, { print, onMark }: SandboxListeners = {}) {
    this.js = js;
    this.code = code;
    this.print = print;
    const values = (this.values = new Values(js));
    this.thrower = values.evaluate('(message) => { throw new TypeError(message); }');
    const functions = Object.entries(this.hostFunctions());
    const host = Object.fromEntries(functions.map(([name, call]) => [name, new Inside(js.newFunction(call))]));
    const makeCalls = values.call(values.evaluate(CALLS_CODE), [new Inside(js.newFunction(answering(this)))]);
    const setup: Setup = {
      imports: code.modules.map(({ imports }) => Object.entries(imports)),
      mostMemoryBytes: MEMORIES_MB << 20,
      mostPathCells: TRACE_CAPS.pathCells,
    };
    const guest = values.call(values.evaluate(code.runtime), [host, new Inside(makeCalls), setup]);
    if (js.isException(guest)) throw new Error('The sandbox did not start.');
    const getter = values.evaluate('(guest, name) => guest[name]');
    const handles = GUEST_FUNCTIONS.map((name) => [name, values.call(getter, [new Inside(guest), name])] as const);
    this.guest = Object.fromEntries(handles) as Record<keyof Guest, Handle>;
    if (onMark) this.listenToMarks(onMark);
  }

  /** The line from which `decide` last returned. */
  get lineOfReturn(): string | undefined {
    return this.lineIn(this.returnedAt);
  }

  /**
   * Calls the sandbox, which may take this many steps: `js.stepsLeft` then tells whether they were enough. Throws a
   * `BotFailure` if the instance cannot be used again.
   */
  call<Name extends keyof Guest>(name: Name, args: Parameters<Guest[Name]>, steps: number): unknown {
    const { js, values } = this;
    this.action = this.thrown = this.returnedAt = undefined;
    try {
      js.collectIfTight();
      js.stepsLeft = steps;
      const handle = values.call(this.guest[name], args);
      let result: unknown;
      if (js.isException(handle)) {
        js.discardException(handle);
        this.thrown ??= new BotThrow('It threw a value that cannot be shown.');
      } else {
        result = values.read(handle, LONGEST_DATA_BYTES);
        js.release(handle);
      }
      this.context = undefined;
      js.runJobs();
      js.checkMemory();
      return result;
    } catch (error) {
      js.checkMemory();
      if (error instanceof BotFailure) throw error;
      // Some built-ins recurse on the native stack, which QuickJS does not watch. Runtimes differ in what they throw.
      if (error instanceof Error && /stack size|too much recursion/.test(error.message))
        throw new BotFailure('crash', "It overflowed the sandbox's stack.");
      throw new BotFailure('crash', 'It broke its sandbox.');
    }
  }

  refusal(message: string): Handle {
    return this.values.call(this.thrower, [message]);
  }

  private listenToMarks(onMark: (mark: number) => void): void {
    const { js, values } = this;
    const listener = js.newFunction((args, count) => {
      // The step of this call is given back, so that the bot's fuel lasts about as long as it did without marks.
      js.charge(-1);
      onMark(values.argument(args, count, 0) as number);
      return 0;
    });
    values.call(values.evaluate(`(listener) => { globalThis.${LINE_MARK} = listener; }`), [new Inside(listener)]);
  }

  private hostFunctions(): Record<keyof Host, HostFunction> {
    const { js, values } = this;
    const all = (args: number, count: number) =>
      Array.from({ length: Math.min(count, MOST_ARGUMENTS) }, (_, index) => values.argument(args, count, index));
    const tracing =
      (name: keyof typeof TRACE_CALLS): HostFunction =>
      (args, count) => {
        js.charge(flatPrice() + count);
        if (this.context) TRACE_CALLS[name](this.context.tracer(), all(args, count));
        else if (name === 'log') this.print?.(String(values.argument(args, count, 0)));
        return 0;
      };
    const names = Object.keys(TRACE_CALLS) as (keyof typeof TRACE_CALLS)[];
    return {
      ...(Object.fromEntries(names.map((name) => [name, tracing(name)])) as Record<
        (typeof names)[number],
        HostFunction
      >),
      module: (args, count) => {
        const { name, code } = this.code.modules[values.argument(args, count, 0) as number];
        return js.evaluate(`(function (module, exports, require, ${MARKS}) {${code}\n})`, name);
      },
      field: (args, count) => {
        js.charge(flatPrice());
        return this.context
          ? values.give(fieldOf(this.context, values.argument(args, count, 0)))
          : this.refusal(NO_TURN);
      },
      act: (args, count) => {
        this.returnedAt = values.argument(args, count, 0);
        const type = values.argument(args, count, 1);
        const why = values.argument(args, count, 2);
        const target = values.argument(args, count, 3);
        const to = { x: values.argument(args, count, 4), y: values.argument(args, count, 5) };
        const more = values.argument(args, count, 6, LONGEST_DATA_BYTES);
        this.action =
          more === undefined ? { type, why, target, to } : { ...(dataOf(more) as object), type, why, target };
        return 0;
      },
      nonAction: (args, count) => {
        const [line, result, isPromise] = all(args, count);
        this.returnedAt = line;
        this.action = isPromise ? Promise.resolve() : result;
        return 0;
      },
      threw: (args, count) => {
        const [message, stack, line] = all(args, count);
        this.thrown = new BotThrow(String(message), this.lineOfStack(stack) ?? this.lineIn(line));
        return 0;
      },
      overflowed() {
        throw new BotFailure('memory', `Its memories hold more than ${MEMORIES_MB} MB.`);
      },
    };
  }

  /** The innermost line of the bot's own files, or else of a package. */
  private lineOfStack(stack: unknown): string | undefined {
    const frames = typeof stack === 'string' ? stack.split('\n') : [];
    const lines = frames.flatMap((frame) => {
      const [, before, line] = /^(.*):(\d+):\d+\)?$/.exec(frame) ?? [];
      const module = this.code.modules.find(({ name }) => before?.endsWith(`(${name}`) || before === `    at ${name}`);
      return module ? `${module.name}:${line}` : [];
    });
    return lines.find((line) => !line.includes('node_modules/')) ?? lines[0];
  }

  /** The line, if it is one of the bot's. */
  private lineIn(line: unknown): string | undefined {
    const file = typeof line === 'string' ? /^(.*):\d+$/.exec(line)?.[1] : undefined;
    return this.code.modules.some(({ name }) => name === file) ? (line as string) : undefined;
  }
}

/** Reads `encode` text from the sandbox. */
export function dataOf(text: unknown): unknown {
  try {
    return decode(text as string);
  } catch {
    throw new BotFailure('crash', 'It gave data that cannot be read.');
  }
}

function fieldOf(context: DecisionContext | PlanContext, name: unknown): unknown {
  if (context instanceof DecisionContext) {
    if (name === 'self') return context.self();
    if (name === 'last') return context.last();
    if (name === 'rewound') return context.rewound();
  }
  return name === 'rules' ? context.rules() : context.params();
}
