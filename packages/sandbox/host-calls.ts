// The host's half of a sandboxed bot's view: its calls, generated from the engine's tables, and its trace.
import { TRACE_CAPS } from '../core/trace.ts';
import { answerCall, CALLS_BY_NAME, TEAM_CALLS_BY_NAME } from '../engine/checked-calls.ts';
import type { DecisionContext, PlanContext } from '../engine/decision-context.ts';
import type { Candidate, Point, Tracer } from '../engine/strategy.ts';
import { flatPrice, type ArgumentType } from '../engine/view-calls.ts';
import { decode } from './guest/data.ts';
import type { Host } from './guest/host.ts';
import type { HostFunction, QuickJs } from './quickjs.ts';
import type { Values } from './values.ts';

type Next = () => unknown;

interface Crossing {
  /** Code in the sandbox for the primitives that stand for the argument with this name. */
  send(name: string): string;
  receive(next: Next): unknown;
}

const AS_IT_IS: Crossing = { send: (name) => name, receive: (next) => next() };
const AS_TEXT: Crossing = {
  send: (name) => `${name} === undefined ? ${name} : support.encode(${name})`,
  receive(next) {
    const text = next();
    return typeof text === 'string' ? decode(text) : undefined;
  },
};
const CROSSINGS: Record<ArgumentType, Crossing> = {
  number: AS_IT_IS,
  text: AS_IT_IS,
  list: AS_TEXT,
  pathOptions: AS_TEXT,
  cell: {
    send: (name) => `${name}?.x, ${name}?.y`,
    receive(next) {
      const [x, y] = [next(), next()];
      return x === undefined && y === undefined ? undefined : { x, y };
    },
  },
};

const TABLES = [CALLS_BY_NAME, TEAM_CALLS_BY_NAME].map((table) =>
  Array.from(table, ([name, { args }]) => ({
    name,
    crossings: Object.values(args).map((type) => CROSSINGS[type.replace('?', '') as ArgumentType]),
  })),
);
const CALLS = TABLES.flat();

/** Code for a function that takes the host's function of `answering`, and gives `makeCalls` for the sandbox's `start`. */
export const CALLS_CODE = `(ask) => (support) => [${TABLES.map((table) => `{${table.map(codeOf).join()}}`).join()}]`;

function codeOf(call: (typeof CALLS)[number]): string {
  const names = call.crossings.map((_, index) => `_${index}`);
  const sent = call.crossings.map((crossing, index) => crossing.send(names[index]));
  return `${JSON.stringify(call.name)}(${names.join()}) {
    'use strict';
    if (this !== support.open) support.refuseIfStale(this);
    return ask(${[CALLS.indexOf(call), ...sent].join()});
  }`;
}

/** What the calls need from the bot's adapter. */
export interface Asker {
  readonly js: QuickJs;
  readonly values: Values;
  /** The decision or the plan in hand. */
  readonly context: DecisionContext | PlanContext | undefined;
  /** An exception for the bot, as a host function returns it. */
  refusal(message: string): number;
}

export const NO_TURN = 'A view is good for its own decision only.';

/** The host function that answers every call of the tables, and charges its price. */
export function answering(asker: Asker): HostFunction {
  const { js, values } = asker;
  let [address, count, position] = [0, 0, 0];
  const next = () => values.argument(address, count, position++);
  return (args, argumentCount) => {
    address = args;
    count = argumentCount;
    position = 0;
    const call = CALLS[next() as number];
    const { context } = asker;
    if (!call || !context) return asker.refusal(NO_TURN);
    let answer: ReturnType<typeof answerCall>;
    try {
      const given: unknown[] = [];
      for (const crossing of call.crossings) given.push(crossing.receive(next));
      answer = answerCall(context, call.name, given);
    } catch (error) {
      js.checkMemory();
      js.charge(flatPrice());
      return asker.refusal(error instanceof TypeError ? error.message : `${call.name} could not read its arguments.`);
    }
    js.charge(answer.price);
    return values.give(answer.value);
  };
}

type TraceCallName = keyof Tracer | 'malformedTrace';

/** Each rebuilds the arguments that the bot gave. The tracer checks them, as it does any bot's. */
export const TRACE_CALLS: Record<TraceCallName & keyof Host, (trace: Tracer, args: readonly unknown[]) => void> = {
  candidate(trace, [label, x, y, unit, score, chosen, ...parts]) {
    const terms = Object.fromEntries(pairsOf(parts).map(([name, term]) => [String(name), term]));
    trace.candidate({ label, at: { x, y }, unit, score, chosen, terms } as Candidate);
  },
  path(trace, [label, ...coordinates]) {
    const cells = pairsOf(coordinates.slice(0, 2 * (TRACE_CAPS.pathCells + 1))).map(([x, y]) => ({ x, y }) as Point);
    trace.path(cells, label as string);
  },
  mark: (trace, [x, y, label, value]) =>
    trace.mark({ x, y } as Point, { label: label as string, value: value as number }),
  value: (trace, [name, value]) => trace.value(name as string, value as string),
  note: (trace, [text]) => trace.note(text as string),
  log: (trace, [text]) => trace.log(text as string),
  malformedTrace: (trace) => trace.candidate(undefined as never),
};

function pairsOf(items: readonly unknown[]): [unknown, unknown][] {
  return Array.from({ length: items.length >> 1 }, (_, index) => [items[2 * index], items[2 * index + 1]]);
}
