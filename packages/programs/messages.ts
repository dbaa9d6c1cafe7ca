// The contents of the protocol's messages: the view as JSON, and a program's calls and traces.
import { messageOf } from '../core/errors.ts';
import type { UnitState } from '../core/figures.ts';
import { TERRAIN_MARKS } from '../core/grid.ts';
import { answerCall } from '../engine/checked-calls.ts';
import type { CallContext, DecisionContext, PlanContext } from '../engine/decision-context.ts';
import type { Candidate, Point, Tracer } from '../engine/strategy.ts';
import type { Fields } from '../engine/untrusted.ts';
import { VIEW_CALLS } from '../engine/view-calls.ts';

/** JSON has no such numbers, so a trace gives them as text. */
const NOT_FINITE = new Map<unknown, number>([NaN, Infinity, -Infinity].map((number) => [String(number), number]));

/** Far more than a trace keeps of any list. Candidates are ranked before they are cut. */
const MOST_TRACE_ITEMS = 10_000;

export function matchLine(context: CallContext, team: number): string {
  const rules = context.rules();
  const { board } = context.world;
  const rows = Array.from({ length: rules.height }, (_, y) =>
    Array.from({ length: rules.width }, (_, x) => TERRAIN_MARKS[board.terrainAt(x, y)]).join(''),
  );
  return `${JSON.stringify({ type: 'match', team, rules, rows })}\n`;
}

/** The fields of `decide` that do not depend on a memory, without braces. */
export function decisionFields(context: DecisionContext): string {
  const [last, rewound] = [context.last(), context.rewound()];
  const lastText = last ? `{"action":"${last.action}","failure":${last.failure ? `"${last.failure}"` : null}}` : null;
  const state = `"self":${unitText(context.self())},"params":${JSON.stringify(context.params())}`;
  return `"round":${context.round},${state},"last":${lastText},"rewound":${rewound ? JSON.stringify(rewound) : null}`;
}

/** The answers that most decisions want. This makes the decision's first draw, so later calls go on from the second. */
export function answersAhead(context: DecisionContext): string {
  const enemy = VIEW_CALLS.nearestEnemy.answer(context);
  let free = '';
  for (let y = context.y - 1; y <= context.y + 1; y++)
    for (let x = context.x - 1; x <= context.x + 1; x++) free += VIEW_CALLS.isFree.answer(context, { x, y }) ? 1 : 0;
  return `{"nearestEnemy":${enemy ? unitText(enemy) : null},"isFree":"${free}","random":${context.dice().random()}}`;
}

/** Answers a `call` with a `result` or an `error`. */
export function replyLine(context: DecisionContext | PlanContext, { name, args }: Fields): string {
  try {
    if (typeof name !== 'string' || !Array.isArray((args ??= [])))
      throw new TypeError('A call needs a text for "name" and a list for "args".');
    const value = name.startsWith('trace.')
      ? callTracer(context.tracer(), name.slice('trace.'.length), args)
      : answerCall(context, name, args).value;
    // The dice give back one of the program's own items, which must stay as it is.
    return `{"type":"result","value":${name === 'dice.pick' ? JSON.stringify(value ?? null) : answerText(value)}}\n`;
  } catch (error) {
    return `${JSON.stringify({ type: 'error', message: messageOf(error) })}\n`;
  }
}

function answerText(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(answerText).join(',')}]`;
  if ('maxHp' in value) return unitText(value as UnitState);
  return JSON.stringify('outcome' in value ? { ...value, path: (value as Fields).path ?? null } : value);
}

function unitText(unit: UnitState): string {
  const text = JSON.stringify(unit);
  return unit.name === undefined ? `${text.slice(0, -1)},"name":null}` : text;
}

/** Each takes the arguments of the tracer's method as JSON has them. */
const TRACE_CALLS: Readonly<Record<keyof Tracer, (tracer: Tracer, first: unknown, second: unknown) => void>> = {
  candidate(tracer, candidate) {
    const { at, score, terms, ...rest } = fieldsOf(candidate);
    const numbers = Object.entries(fieldsOf(terms)).map(([name, term]) => [name, numberIn(term)] as const);
    tracer.candidate({
      ...rest,
      at: pointIn(at),
      score: numberIn(score),
      terms: Object.fromEntries(numbers),
    } as Candidate);
  },
  path: (tracer, cells, label) => tracer.path(listOf(cells).map(pointIn), (label ?? undefined) as string),
  mark(tracer, at, about) {
    const { label, value } = fieldsOf(about);
    tracer.mark(pointIn(at), { label: label as string, value: numberIn(value) });
  },
  value: (tracer, name, value) => tracer.value(name as string, numberIn(value)),
  note: (tracer, text) => tracer.note(text as string),
  log: (tracer, text) => tracer.log(text as string),
};

function callTracer(tracer: Tracer, method: string, [first, second]: readonly unknown[]): null {
  if (!Object.hasOwn(TRACE_CALLS, method)) throw new TypeError(`The trace has no call "${method}".`);
  TRACE_CALLS[method as keyof Tracer](tracer, first, second);
  return null;
}

/** Records an answer's `trace`. A trace never changes a match, so what is malformed is left out. */
export function recordTrace(tracer: Tracer, trace: unknown): void {
  const { candidates, paths, marks, values, notes, logs } = fieldsOf(trace);
  for (const candidate of listOf(candidates)) TRACE_CALLS.candidate(tracer, candidate, undefined);
  for (const { cells, label } of listOf(paths).map(fieldsOf)) TRACE_CALLS.path(tracer, cells, label);
  for (const mark of listOf(marks).map(fieldsOf)) TRACE_CALLS.mark(tracer, mark.at, mark);
  for (const [name, value] of Object.entries(fieldsOf(values))) TRACE_CALLS.value(tracer, name, value);
  for (const note of listOf(notes)) tracer.note(note as string);
  for (const log of listOf(logs)) tracer.log(log as string);
}

/** The fields of an object that are not null. Anything else has none. */
export function fieldsOf(value: unknown): Fields {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return {};
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
}

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value.slice(0, MOST_TRACE_ITEMS) : [];
}

/** A replay's traces write a cell as `[x, y]`, so a program's may too. */
function pointIn(cell: unknown): Point {
  return (Array.isArray(cell) ? { x: cell[0] as unknown, y: cell[1] as unknown } : cell) as Point;
}

/** The tracer checks the type. */
function numberIn(value: unknown): number {
  return NOT_FINITE.get(value) ?? (value as number);
}
