// The adapter for a strategy that runs in this thread's JavaScript: the built-in heroes, and trusted users' bots.
import type { UnitState } from '../core/figures.ts';
import type { Bot } from './bot.ts';
import type { DecisionContext } from './decision-context.ts';
import type { Dice, Strategy, Tracer, View, ViewRules } from './strategy.ts';
import { MemoryInUse, UnitMemories } from './unit-memories.ts';
import { VIEW_CALLS } from './view-calls.ts';

export class StrategyBot implements Bot {
  readonly isShareable: boolean = true;
  readonly locate: Bot['locate'];
  private readonly load: () => Strategy;
  private strategy: Strategy | undefined;
  private readonly memories = new UnitMemories();

  /** `load` is called in the first plan or decision, so that what it throws is recorded as a failure there. */
  constructor(load: () => Strategy, locate: Bot['locate']) {
    this.load = load;
    this.locate = locate;
  }

  decide(context: DecisionContext): unknown {
    const strategy = this.loaded();
    const memory = new MemoryInUse(this.memories, context.id);
    if (strategy.memory && memory.isMissing()) memory.write(strategy.memory());
    try {
      return strategy.decide(this.viewOf(context, memory) as unknown as View);
    } finally {
      memory.store(context.world.copiesMemories);
    }
  }

  memoryOf(unit: number): unknown {
    return this.memories.plainMemoryOf(unit);
  }

  setMemory(unit: number, memory: unknown): void {
    this.memories.set(unit, memory);
  }

  saveMemories(): unknown {
    return structuredClone(this.memories.pages);
  }

  restoreMemories(saved: unknown = {}): void {
    this.memories.pages = saved as UnitMemories['pages'];
  }

  protected loaded(): Strategy {
    return (this.strategy ??= this.load());
  }

  protected viewOf(context: DecisionContext, memory: MemoryInUse): LazyView {
    return new LazyView(context, memory);
  }
}

let contextOf: (view: LazyView) => DecisionContext;

/** A `View` whose fields and calls are made when a strategy reads them, so those that it does not use cost nothing. */
export class LazyView {
  round: number;
  readonly #context: DecisionContext;
  readonly #memory: MemoryInUse;
  #self: UnitState | undefined;
  #rules: ViewRules | undefined;
  #params: View['params'] | undefined;
  #dice: Dice | undefined;
  #trace: Tracer | undefined;
  #last: View['last'];
  #rewound: View['rewound'];

  constructor(context: DecisionContext, memory: MemoryInUse) {
    this.round = context.round;
    this.#context = context;
    this.#memory = memory;
  }

  get self(): UnitState {
    return (this.#self ??= this.#context.whileOpen().self());
  }

  get rules(): ViewRules {
    return (this.#rules ??= this.#context.whileOpen().rules());
  }

  get params(): View['params'] {
    return (this.#params ??= this.#context.whileOpen().params());
  }

  get dice(): Dice {
    return (this.#dice ??= this.#context.whileOpen().dice());
  }

  get trace(): Tracer {
    return (this.#trace ??= this.#context.whileOpen().tracer());
  }

  get last(): View['last'] {
    return (this.#last ??= this.#context.whileOpen().last());
  }

  get rewound(): View['rewound'] {
    return (this.#rewound ??= this.#context.whileOpen().rewound());
  }

  get memory(): unknown {
    this.#context.whileOpen();
    return this.#memory.read();
  }

  set memory(memory: unknown) {
    this.#memory.write(memory);
  }

  static {
    contextOf = (view) => view.#context;
    for (const [name, call] of Object.entries(VIEW_CALLS)) {
      const answer = call.answer as (context: DecisionContext, first: unknown, second: unknown) => unknown;
      function ask(this: DecisionContext, first: unknown, second: unknown) {
        return answer(this.whileOpen(), first, second);
      }
      // A call is bound to its decision, so that `cells.filter(view.isFree)` and destructuring work.
      function get(this: LazyView) {
        return ask.bind(this.#context);
      }
      Object.defineProperty(this.prototype, name, { get, configurable: true });
    }
  }
}

// Assigning to a field or a call changes that one view. Every bot can reach the class, so none may change it.
for (const [name, accessors] of Object.entries(Object.getOwnPropertyDescriptors(LazyView.prototype))) {
  const { get, set = setOwn } = accessors as { get?: () => unknown; set?: (value: unknown) => void };
  function setOwn(this: object, value: unknown): void {
    Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  }
  if (!get) continue;
  Object.defineProperty(LazyView.prototype, name, { get, set, enumerable: true });
  [get, set].forEach((accessor) => Object.freeze(accessor));
}
Object.freeze(Object.freeze(LazyView).prototype);

/** The id of the unit that a view is for, without the copy that `view.self` makes. */
export function unitIdOf(view: View): number {
  return contextOf(view as unknown as LazyView).id;
}
