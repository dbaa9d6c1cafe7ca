import type { Cell } from '../core/grid.ts';
import { LIMITS } from '../core/limits.ts';
import { compareScores, TRACE_CAPS } from '../core/trace.ts';
import type { Trace, TraceCandidate, TraceMark, TracePath, TraceValue } from '../core/trace.ts';
import type { Board } from './board.ts';
import type { TraceRetention } from './decision.ts';
import type { Candidate, Point, Tracer } from './strategy.ts';
import { cellOfPoint, clipped, numberOf, textOf } from './untrusted.ts';

/** What the host does with the texts that bots give. */
export interface TextHooks {
  /** Takes out what must not get into a replay. Every text of a bot's passes through it before it is cut to length. */
  readonly redact?: (text: string) => string;
  /** Is given every log line, whatever the trace keeps. */
  readonly onLog?: (text: string) => void;
}

function ignore(): void {}
// Every bot can reach it.
Object.freeze(Object.freeze(ignore).prototype);

/** For a decision of which at most the log lines are kept. */
export function loggingTracer(log: Tracer['log']): Tracer {
  return { candidate: ignore, path: ignore, mark: ignore, value: ignore, note: ignore, log };
}

/** Collects one decision's trace within the caps. */
export class TraceBuilder {
  private readonly board: Board;
  private readonly hooks: TextHooks;
  private readonly candidates: TraceCandidate[] = [];
  private readonly paths: TracePath[] = [];
  private readonly marks: TraceMark[] = [];
  private readonly values = new Map<string, TraceValue>();
  private readonly notes: string[] = [];
  private readonly logs: string[] = [];
  private cut = false;

  constructor(board: Board, hooks: TextHooks) {
    this.hooks = hooks;
    this.board = board;
  }

  log(given: unknown, retention: TraceRetention): void {
    const text = textOf(given);
    this.hooks.onLog?.(text);
    if (retention !== 'nothing') this.addText('logs', text);
  }

  /** For a decision whose whole trace is kept. */
  tracer(): Tracer {
    return {
      candidate: this.guarded((candidate) => this.addCandidate(candidate)),
      path: this.guarded((cells, label) => this.addPath(cells, label)),
      mark: this.guarded((at, about) => this.addMark(at, about)),
      value: this.guarded((name, value) => this.addValue(name, value)),
      note: this.guarded((text) => this.addText('notes', text)),
      log: (text) => this.log(text, 'all'),
    };
  }

  finish(): Trace | undefined {
    const { paths, marks, values, notes, logs } = this;
    const candidates = this.bestCandidates();
    const trace: Trace = {
      ...(candidates.length > 0 && { candidates }),
      ...(paths.length > 0 && { paths }),
      ...(marks.length > 0 && { marks }),
      ...(values.size > 0 && { values: Object.fromEntries(values) }),
      ...(notes.length > 0 && { notes }),
      ...(logs.length > 0 && { logs }),
      ...(this.cut && { cut: true }),
    };
    return Object.keys(trace).length > 0 ? trace : undefined;
  }

  /** Tracing never changes a match. A malformed call does not throw with tracing off, so it must not throw here. */
  private guarded<Args extends unknown[]>(call: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        call(...args);
      } catch {
        this.cut = true;
      }
    };
  }

  private fits(size: number, cap: number): boolean {
    if (size > cap) this.cut = true;
    return size <= cap;
  }

  private text(value: unknown, cap: number = TRACE_CAPS.nameLength): string {
    const text = this.hooks.redact?.(textOf(value)) ?? textOf(value);
    this.fits(text.length, cap);
    return clipped(text, cap);
  }

  private labelled(label: unknown): { label?: string } {
    return label === undefined ? {} : { label: this.text(label) };
  }

  private cell(point: Point | undefined): Cell | undefined {
    const cell = cellOfPoint(point);
    return cell && this.board.contains(...cell) ? cell : undefined;
  }

  private addCandidate({ label, at, unit, score, terms, chosen }: Candidate): void {
    const cell = this.cell(at);
    const parts = Object.entries(terms ?? {}).map(([name, term]) => [this.text(name), numberOf(term)] as const);
    this.fits(parts.length, TRACE_CAPS.terms);
    this.candidates.push({
      ...this.labelled(label),
      ...(cell && { at: cell }),
      ...(Number.isInteger(unit) && unit! >= 0 && unit! <= LIMITS.unitId && { unit: numberOf(unit) }),
      score: numberOf(score ?? parts.reduce((sum, [, term]) => sum + term, 0)),
      ...(parts.length > 0 && { terms: Object.fromEntries(parts.slice(0, TRACE_CAPS.terms)) }),
      ...(chosen && { chosen: true }),
    });
  }

  /** Past the cap, the chosen and then the best, still in the order in which they were weighed. */
  private bestCandidates(): TraceCandidate[] {
    const { candidates } = this;
    if (this.fits(candidates.length, TRACE_CAPS.candidates)) return candidates;
    const ranked = candidates.toSorted(
      (a, b) => Number(b.chosen ?? 0) - Number(a.chosen ?? 0) || compareScores(b.score, a.score),
    );
    const kept = new Set(ranked.slice(0, TRACE_CAPS.candidates));
    return candidates.filter((candidate) => kept.has(candidate));
  }

  private addPath(points: readonly Point[], label: string | undefined): void {
    if (!this.fits(this.paths.length + 1, TRACE_CAPS.paths)) return;
    this.fits(points.length, TRACE_CAPS.pathCells);
    const cells = points.slice(0, TRACE_CAPS.pathCells).map((point) => this.cell(point));
    this.paths.push({ ...this.labelled(label), cells: cells.filter((cell) => cell !== undefined) });
  }

  private addMark(point: Point, { label, value }: { label?: string; value?: number } = {}): void {
    const at = this.cell(point);
    if (!at || !this.fits(this.marks.length + 1, TRACE_CAPS.marks)) return;
    this.marks.push({ at, ...this.labelled(label), ...(value !== undefined && { value: numberOf(value) }) });
  }

  private addValue(given: string, value: unknown): void {
    const name = this.text(given);
    if (!this.values.has(name) && !this.fits(this.values.size + 1, TRACE_CAPS.values)) return;
    if (typeof value === 'number') this.values.set(name, numberOf(value));
    else this.values.set(name, typeof value === 'boolean' ? value : this.text(value, TRACE_CAPS.textLength));
  }

  private addText(list: 'notes' | 'logs', text: string): void {
    if (this.fits(this[list].length + 1, TRACE_CAPS[list])) this[list].push(this.text(text, TRACE_CAPS.textLength));
  }
}
