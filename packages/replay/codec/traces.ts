import type { Round } from '../../core/round.ts';
import { TRACE_CAPS, type Trace, type TraceValue } from '../../core/trace.ts';
import { MIB, pack, unpack } from '../container/plain.ts';
import { weigh } from '../container/weigh.ts';
import { damaged } from '../damage.ts';
import { anyMap, fields, label, list, natural, oneOf, optional, pair, type Validator } from '../validators.ts';
import { anyCell, finite } from './extras.ts';
import { bySlot, toSlotMap } from './rounds.ts';

/** A round keeps its traces up to this weight in memory. Each of the rest becomes a mark that it was cut. */
const ROUND_WEIGHT = 32 * MIB;
const CUT: Trace = { cut: true };

function named<Value>(shape: Validator<Value>, maxCount: number): Validator<Record<string, Value>> {
  return (value, name) => {
    const entries = Object.entries(anyMap(value, name));
    if (entries.length > maxCount) throw damaged(`a trace has too many ${name}`);
    return Object.fromEntries(entries.map(([key, each]) => [label(key, name), shape(each, name)]));
  };
}

const traceValue: Validator<TraceValue> = (value, name) => {
  if (typeof value === 'boolean') return value;
  return typeof value === 'string' ? label(value, name) : finite(value, name);
};

const candidate = fields({
  label: optional(label),
  at: optional(anyCell),
  unit: optional(finite),
  score: finite,
  terms: optional(named(finite, TRACE_CAPS.terms)),
  chosen: optional(oneOf(true)),
});

const trace: Validator<Trace> = fields({
  candidates: optional(list(candidate, TRACE_CAPS.candidates)),
  paths: optional(
    list(fields({ label: optional(label), cells: list(anyCell, TRACE_CAPS.pathCells) }), TRACE_CAPS.paths),
  ),
  marks: optional(list(fields({ at: anyCell, label: optional(label), value: optional(finite) }), TRACE_CAPS.marks)),
  values: optional(named(traceValue, TRACE_CAPS.values)),
  notes: optional(list(label, TRACE_CAPS.notes)),
  logs: optional(list(label, TRACE_CAPS.logs)),
  cut: optional(oneOf(true)),
});

const traceList = list(pair(natural, trace));

/** One round's traces as msgpack of their own, so that a seek decodes only those of the round that it lands on. */
export function packTraces({ traces }: Round): Uint8Array {
  const entries = traceList(bySlot(traces), 'traces');
  const bytes = pack(entries);
  if (weigh(bytes, ROUND_WEIGHT) <= ROUND_WEIGHT) return bytes;
  let weight = 0;
  const fits = (each: Trace) => weight <= ROUND_WEIGHT && (weight += weigh(pack(each), Infinity)) <= ROUND_WEIGHT;
  return pack(entries.map(([slot, each]) => [slot, fits(each) ? each : CUT]));
}

export function unpackTraces(bytes: Uint8Array, { turns }: Round): Map<number, Trace> {
  return toSlotMap(traceList(unpack(bytes), 'traces'), turns);
}
