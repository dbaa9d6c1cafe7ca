import type { Cell } from './grid.ts';

export type TraceValue = number | string | boolean;

/** An option that a strategy weighed. */
export interface TraceCandidate {
  readonly label?: string;
  readonly at?: Cell;
  readonly unit?: number;
  readonly score: number;
  /** The named parts of the score. */
  readonly terms?: Readonly<Record<string, number>>;
  readonly chosen?: true;
}

export interface TracePath {
  readonly label?: string;
  readonly cells: readonly Cell[];
}

/** A cell to point out. Marks with values are drawn as a heat map. */
export interface TraceMark {
  readonly at: Cell;
  readonly label?: string;
  readonly value?: number;
}

/** One decision as data. Parts that a strategy did not emit are absent. Any number may be NaN or infinite. */
export interface Trace {
  readonly candidates?: readonly TraceCandidate[];
  readonly paths?: readonly TracePath[];
  readonly marks?: readonly TraceMark[];
  readonly values?: Readonly<Record<string, TraceValue>>;
  readonly notes?: readonly string[];
  /** What the decision wrote to the console. */
  readonly logs?: readonly string[];
  /** Set when the decision emitted more than `TRACE_CAPS` keeps. */
  readonly cut?: true;
}

/** Orders scores from worst to best. Unlike subtraction it also orders infinities, and NaN comes first. */
export function compareScores(a: number, b: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(b)) - Number(Number.isNaN(a));
  return Number(a > b) - Number(a < b);
}

/** The most that one decision keeps. */
export const TRACE_CAPS = {
  candidates: 32,
  terms: 16,
  paths: 8,
  pathCells: 512,
  marks: 512,
  values: 32,
  notes: 16,
  logs: 32,
  /** Of a note, a log line, a text value or a failure's message. */
  textLength: 500,
  /** Of a label, a value's or term's name, or a `why`. */
  nameLength: 64,
} as const;

/** At the level `auto`, more units than this of one team and one strategy are an army, and keep only their logs. */
export const LARGEST_TRACED_BAND = 32;

/** `basic` keeps each turn's target and why, `full` every trace too, and `auto` the traces of all but armies. */
export type TraceLevel = (typeof TRACE_LEVELS)[number];
export const TRACE_LEVELS = ['auto', 'basic', 'full'] as const;
