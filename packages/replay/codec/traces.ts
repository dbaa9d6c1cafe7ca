import type { Round, TeamPlan } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import type { Trace, TraceCandidate, TraceMark, TraceValue } from '../../core/trace.ts';
import { pack, unpack } from '../container/plain.ts';
import { weigh } from '../container/weigh.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS, MIB, TRACE_LIMITS } from '../limits.ts';
import {
  anyMap,
  fields,
  indexInto,
  label,
  list,
  natural,
  oneOf,
  optional,
  pair,
  type Validator,
} from '../validators.ts';
import { anyCell, finite } from './extras.ts';
import { bySlot, toSlotMap } from './rounds.ts';

/** A round keeps its traces up to this weight in memory. Any further trace is only marked as cut. */
const ROUND_WEIGHT = 32 * MIB;
const CUT: Trace = { cut: true };

function named<Value>(validate: Validator<Value>, maxCount: number): Validator<Record<string, Value>> {
  return (value, name) => {
    const entries = Object.entries(anyMap(value, name));
    if (entries.length > maxCount) throw damaged(`a trace has too many ${name}`);
    return Object.fromEntries(entries.map(([key, each]) => [label(key, name), validate(each, name)]));
  };
}

const traceValue: Validator<TraceValue> = (value, name) => {
  if (typeof value === 'boolean') return value;
  return typeof value === 'string' ? label(value, name) : finite(value, name);
};

const nonFinite = oneOf('NaN', 'Infinity', '-Infinity');

const candidate = fields({
  label: optional(label),
  at: optional(anyCell),
  unit: optional(finite),
  score: finite,
  terms: optional(named(finite, TRACE_LIMITS.terms)),
  chosen: optional(oneOf(true)),
  trueScore: optional(nonFinite),
  trueTerms: optional(named(nonFinite, TRACE_LIMITS.terms)),
});

const mark = fields({ at: anyCell, label: optional(label), value: optional(finite), trueValue: optional(nonFinite) });

const storedTrace = fields({
  candidates: optional(list(candidate, TRACE_LIMITS.candidates)),
  paths: optional(
    list(fields({ label: optional(label), cells: list(anyCell, TRACE_LIMITS.pathCells) }), TRACE_LIMITS.paths),
  ),
  marks: optional(list(mark, TRACE_LIMITS.marks)),
  values: optional(named(traceValue, TRACE_LIMITS.values)),
  notes: optional(list(label, TRACE_LIMITS.notes)),
  logs: optional(list(label, TRACE_LIMITS.logs)),
  cut: optional(oneOf(true)),
  trueValues: optional(named(nonFinite, TRACE_LIMITS.values)),
});

const traceList = list(pair(natural, storedTrace));

// Format 1 has finite numbers only. So NaN or an infinity is stored twice: as a stand-in in the field that every
// reader knows, and as text in a `true…` field beside it.

function finiteStandIn(value: number): number {
  return Number.isNaN(value) ? 0 : Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
}

function isNonFinite(value: unknown): value is number {
  return typeof value === 'number' && !Number.isFinite(value);
}

/** The values with their stand-ins, and the true values of those that needed one. */
function splitValues(values: Trace['values'], standIn: (value: number) => TraceValue) {
  if (!values || !Object.values(values).some(isNonFinite)) return [values];
  const special = Object.entries(values).filter((entry): entry is [string, number] => isNonFinite(entry[1]));
  const spelled = (spell: typeof standIn) => Object.fromEntries(special.map(([name, value]) => [name, spell(value)]));
  return [{ ...values, ...spelled(standIn) }, spelled(String)];
}

function joinValues<Value>(values: Record<string, Value>, trueValues: Record<string, string>) {
  const valueOf = (name: string) => (Object.hasOwn(trueValues, name) ? Number(trueValues[name]) : values[name]);
  return Object.fromEntries(Object.keys(values).map((name) => [name, valueOf(name)]));
}

function toStoredCandidate(option: TraceCandidate): unknown {
  const [terms, trueTerms] = splitValues(option.terms, finiteStandIn);
  const trueScore = isNonFinite(option.score) ? String(option.score) : undefined;
  return trueScore || trueTerms
    ? { ...option, score: finiteStandIn(option.score), terms, trueScore, trueTerms }
    : option;
}

function fromStoredCandidate({ trueScore, trueTerms, ...option }: ReturnType<typeof candidate>): TraceCandidate {
  if (trueScore) option.score = Number(trueScore);
  if (trueTerms && option.terms) option.terms = joinValues(option.terms, trueTerms);
  return option;
}

function toStoredMark(cell: TraceMark): unknown {
  return isNonFinite(cell.value) ? { ...cell, value: finiteStandIn(cell.value), trueValue: String(cell.value) } : cell;
}

function fromStoredMark({ trueValue, ...cell }: ReturnType<typeof mark>): TraceMark {
  return trueValue ? { ...cell, value: Number(trueValue) } : cell;
}

function toStored(trace: Trace): unknown {
  const [values, trueValues] = splitValues(trace.values, String);
  const [candidates, marks] = [trace.candidates?.map(toStoredCandidate), trace.marks?.map(toStoredMark)];
  return { ...trace, candidates, marks, values, trueValues };
}

function fromStored({ trueValues, ...trace }: ReturnType<typeof storedTrace>): Trace {
  const { candidates, marks, values } = trace;
  return {
    ...trace,
    ...(candidates && { candidates: candidates.map(fromStoredCandidate) }),
    ...(marks && { marks: marks.map(fromStoredMark) }),
    ...(values && trueValues && { values: joinValues(values, trueValues) }),
  };
}

/** One round's traces as msgpack of their own, so that a seek decodes only those of the round that it lands on. */
export function packTraces({ traces }: Round): Uint8Array {
  const entries = traceList(
    bySlot(traces).map(([slot, trace]) => [slot, toStored(trace)]),
    'traces',
  );
  return packWithinWeight(entries, ([slot]) => [slot, CUT]);
}

/** `cut` gives what stands for an entry that is past the round's weight. */
function packWithinWeight<Entry>(entries: readonly Entry[], cut: (entry: Entry) => unknown): Uint8Array {
  const bytes = pack(entries);
  if (weigh(bytes, ROUND_WEIGHT) <= ROUND_WEIGHT) return bytes;
  let weight = 0;
  const fits = (each: Entry) => weight <= ROUND_WEIGHT && (weight += weigh(pack(each), Infinity)) <= ROUND_WEIGHT;
  return pack(entries.map((each) => (fits(each) ? each : cut(each))));
}

export function unpackTraces(bytes: Uint8Array, { turns }: Round): Map<number, Trace> {
  const entries = traceList(unpack(bytes), 'traces');
  return toSlotMap(
    entries.map(([slot, stored]) => [slot, fromStored(stored)]),
    turns,
  );
}

function planList({ strategies }: Stage) {
  const failure = { message: optional(label), source: optional(label) };
  const plan = fields({ team: natural, strategy: indexInto(strategies), trace: optional(storedTrace), ...failure });
  return list(plan, FORMAT_LIMITS.livingUnits);
}

/** One round's plans, stored apart in the same way as its traces. */
export function packPlans(stage: Stage, plans: readonly TeamPlan[]): Uint8Array {
  const stored = plans.map((plan) => ({ ...plan, trace: plan.trace && toStored(plan.trace) }));
  return packWithinWeight(planList(stage)(stored, 'plans'), (plan) => ({ ...plan, trace: CUT }));
}

export function unpackPlans(stage: Stage, bytes: Uint8Array): TeamPlan[] {
  const plans = planList(stage)(unpack(bytes), 'plans');
  return plans.map(({ trace, ...plan }) => ({ ...plan, ...(trace && { trace: fromStored(trace) }) }));
}
