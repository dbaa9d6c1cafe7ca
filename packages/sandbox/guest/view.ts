// The `view` and the `team` that a sandboxed bot is given. Their calls come from the engine's tables.
import type { Candidate, Point } from '../../engine/strategy.ts';
import { encode } from './data.ts';
import type { Calls, CallSupport, FieldName, Host } from './host.ts';
import { TEAM, type Memories } from './memories.ts';

/** More than a trace keeps of a text, so that it still knows that it was cut. */
const LONGEST_TEXT = 2000;
const MOST_TERMS = 64;

/** The decision or the plan in hand. */
export interface Turn extends CallSupport {
  unit: number;
  /** A memory that the decision never touches is not checked. */
  hasTouchedMemory: boolean;
}

export function textOf(value: unknown): string {
  try {
    return String(value).slice(0, LONGEST_TEXT);
  } catch {
    return 'an object';
  }
}

export function createViews(
  host: Host,
  makeCalls: (support: CallSupport) => [view: Calls, team: Calls],
  memories: Memories,
  mostPathCells: number,
) {
  function View(this: { round: number }, round: number): void {
    this.round = round;
  }
  function Team(this: { round: number }, round: number): void {
    this.round = round;
  }
  const turn: Turn = {
    open: undefined,
    unit: 0,
    hasTouchedMemory: false,
    refuseIfStale(owner) {
      if (owner instanceof View) throw new Error('A view is good for its own decision only.');
      if (owner instanceof Team) throw new Error('A team is good for its own plan only.');
    },
    encode,
    fail(message) {
      throw new TypeError(message);
    },
  };
  const [viewCalls, teamCalls] = makeCalls(turn);
  const trace = tracerOf(host, mostPathCells);

  function define(prototype: object, name: string, get: (this: never) => unknown, set?: (value: unknown) => void) {
    function setOwn(this: object, value: unknown): void {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    }
    Object.defineProperty(prototype, name, { get, set: set ?? setOwn, enumerable: true });
  }
  function furnish(prototype: Record<string, unknown>, calls: Calls, fields: readonly FieldName[]) {
    const dice: Calls = {};
    for (const [name, call] of Object.entries(calls)) {
      if (name.startsWith('dice.')) dice[name.slice('dice.'.length)] = call;
      else prototype[name] = call;
    }
    // The items stay on this side, so that the one picked is the same object.
    const { below } = dice;
    dice.pick = (items) => (items as unknown[])[below((items as unknown[]).length) as number];
    Object.assign(prototype, { dice, trace });
    for (const name of fields) {
      const cache = Symbol(name);
      define(prototype, name, function (this: Record<symbol, unknown>) {
        return (this[cache] ??= this === turn.open ? host.field(name) : turn.refuseIfStale(this));
      });
    }
  }
  const [view, team] = [View.prototype as Record<string, unknown>, Team.prototype as Record<string, unknown>];
  furnish(view, viewCalls, ['self', 'rules', 'params', 'last', 'rewound']);
  furnish(team, teamCalls, ['rules', 'params']);

  function getMemory(this: object): unknown {
    if (this !== turn.open) turn.refuseIfStale(this);
    turn.hasTouchedMemory = true;
    let memory = memories.get(turn.unit);
    if (memory === undefined) memories.set(turn.unit, (memory = {}));
    return memory;
  }
  define(view, 'memory', getMemory, function (this: object, memory) {
    if (this !== turn.open) return;
    turn.hasTouchedMemory = true;
    memories.set(turn.unit, memory);
  });

  /** Only a team bot's views have it. */
  function addTeamMemory(): void {
    function get(this: object): unknown {
      if (this !== turn.open) turn.refuseIfStale(this);
      return memories.get(TEAM);
    }
    function set(this: object, memory: unknown): void {
      if (this !== turn.open) turn.refuseIfStale(this);
      memories.set(TEAM, memory);
    }
    for (const prototype of [view, team]) define(prototype, 'teamMemory', get, set);
  }

  type Maker = new (round: number) => never;
  const random = viewCalls['dice.random'] as () => number;
  return { turn, View: View as unknown as Maker, Team: Team as unknown as Maker, addTeamMemory, random };
}

/** It does the same work at every trace level, so that the level cannot change how long the fuel lasts. */
function tracerOf(host: Host, mostPathCells: number) {
  const labelOf = (label: unknown) => (label === undefined ? undefined : textOf(label));
  const calls = {
    candidate({ label, at, unit, score, terms, chosen }: Candidate) {
      const parts = Object.entries(terms ?? {}).slice(0, MOST_TERMS);
      host.candidate(labelOf(label), at?.x, at?.y, unit, score, Boolean(chosen), ...parts.flat());
    },
    path(cells: readonly Point[], label?: string) {
      host.path(labelOf(label), ...cells.slice(0, mostPathCells + 1).flatMap((cell) => [cell?.x, cell?.y]));
    },
    mark(at: Point, { label, value }: { label?: string; value?: number } = {}) {
      host.mark(at?.x, at?.y, labelOf(label), value);
    },
    value(name: string, value: unknown) {
      host.value(textOf(name), typeof value === 'number' || typeof value === 'boolean' ? value : textOf(value));
    },
    note: (text: string) => host.note(textOf(text)),
    log: (text: string) => host.log(textOf(text)),
  };
  const guarded = (call: (first: never, second: never) => void) => (first: never, second: never) => {
    try {
      call(first, second);
    } catch {
      host.malformedTrace();
    }
  };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, guarded(call)]));
}
