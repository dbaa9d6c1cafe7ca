// What the two sides of the sandbox's wall may call of each other. The bot can change any code on its side, so the host
// trusts nothing that comes from there.

export type FieldName = 'self' | 'rules' | 'params' | 'last' | 'rewound';

/** The host's functions. It can read only primitives, so a cell goes as two numbers, and other data as `encode` text. */
export interface Host {
  /** The function that runs one of the bot's modules. */
  module(this: void, index: number): (...scope: unknown[]) => void;
  field(this: void, name: FieldName): unknown;
  /** `more` holds an ability's fields. `line` is where `decide` returned, as `my-bot.ts:12`. */
  act(
    this: void,
    line: unknown,
    type: unknown,
    why: unknown,
    target: unknown,
    x: unknown,
    y: unknown,
    more?: string,
  ): void;
  /** For a result of `decide` that is not an action at all. */
  nonAction(this: void, line: unknown, result: unknown, isPromise: boolean): void;
  threw(this: void, message: string, stack: unknown, line: unknown): void;
  overflowed(this: void): void;

  /** After `chosen` come the name and the value of each term. */
  candidate(
    this: void,
    label: unknown,
    x: unknown,
    y: unknown,
    unit: unknown,
    score: unknown,
    chosen: boolean,
    ...terms: unknown[]
  ): void;
  path(this: void, label: unknown, ...coordinates: unknown[]): void;
  mark(this: void, x: unknown, y: unknown, label: unknown, value: unknown): void;
  value(this: void, name: string, value: unknown): void;
  note(this: void, text: string): void;
  log(this: void, text: string): void;
  /** A call of `trace` had arguments that could not be read. */
  malformedTrace(this: void): void;
}

/** By the name that follows `view.` or `team.`, such as `enemies` or `dice.below`. */
export type Calls = Record<string, (...args: unknown[]) => unknown>;

/** What the calls that the host generates need from the sandbox's side. */
export interface CallSupport {
  /** The `view` or the `team` that is in use. */
  open: object | undefined;
  refuseIfStale(this: void, owner: unknown): void;
  encode(this: void, data: unknown): string;
  fail(this: void, message: string): never;
}

export interface Setup {
  /** For each of the bot's modules, what it imports: pairs of a specifier and a module's index. The entry is first. */
  readonly imports: readonly (readonly (readonly [string, number])[])[];
  readonly mostMemoryBytes: number;
  readonly mostPathCells: number;
}

/** The sandbox's functions. Memories go as `encode` text, and an owner is a unit's id or `TEAM`. */
export interface Guest {
  /** Runs the bot's file, and gives its exports as an `Outline`. */
  load(this: void): string | undefined;
  plan(this: void, round: number): void;
  decide(this: void, round: number, unit: number): void;
  memoryOf(this: void, owner: number): string;
  setMemory(this: void, owner: number, memory: string | undefined): void;
  saveMemories(this: void): string;
  restoreMemories(this: void, saved: string | undefined, keepsTeamMemory: boolean): void;
}

/** As much of a value as the checks of a strategy look at. */
export type Outline =
  | { readonly kind: 'data'; readonly data: unknown }
  | { readonly kind: 'function'; readonly isPlain: boolean }
  | { readonly kind: 'object'; readonly isTeam: boolean; readonly fields: readonly (readonly [string, Outline])[] };
