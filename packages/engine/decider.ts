import { unitState } from '../core/figures.ts';
import { ERROR, ILLEGAL } from '../core/round.ts';
import { TRACE_CAPS } from '../core/trace.ts';
import { diceOf } from './dice.ts';
import type { MatchOptions, ViewSnapshot } from './match-input.ts';
import { unplainPart } from './mind.ts';
import { PathFinder } from './path-finder.ts';
import type { Decision, Intent, Question } from './question.ts';
import { blankIntent, readAction } from './read-action.ts';
import { sensesOf } from './senses.ts';
import type { Strategy, Tracer, View } from './strategy.ts';
import { TraceBuilder } from './tracer.ts';
import { clipped, textOf } from './untrusted.ts';
import type { World } from './world.ts';

/** Asks strategies for their decisions. It changes nothing in the world, and nothing that they do gets past it. */
export class Decider {
  private readonly world: World;
  private readonly options: MatchOptions;
  private finder: PathFinder | undefined;

  constructor(world: World, options: MatchOptions) {
    this.world = world;
    this.options = options;
  }

  decide(question: Question): Decision {
    const { world } = this;
    const { round, slot } = question;
    const { name } = world.stage.strategies[world.units.strategy[slot]];
    const strategy = world.cast.strategies[world.units.strategy[slot]]!;
    const builder = new TraceBuilder(world.board);
    const { view, close } = this.openView(question, strategy, builder.tracer(question.keeping));
    let intent: Intent;
    let memory: unknown;
    try {
      try {
        if (view.memory === undefined) view.memory = strategy.memory ? strategy.memory() : {};
        intent = readAction(world, round, slot, strategy.decide(view));
      } finally {
        memory = plainMemoryOf(view);
      }
      if (intent.result === ILLEGAL) this.locate(intent, name);
    } catch (error) {
      intent = { ...blankIntent(), result: ERROR, detail: { message: clipped(textOf(error), TRACE_CAPS.textLength) } };
      this.locate(intent, name, error);
    }
    close();
    return { intent, memory, trace: builder.finish() };
  }

  private openView({ round, key, slot, mind }: Question, strategy: Strategy | undefined, trace: Tracer) {
    const { stage, frame, units, cast } = this.world;
    const { width, height, turns, moves, unlockCrystals } = stage;
    const kind = units.kind[slot];
    let isOpen = true;
    const open = () => {
      if (!isOpen) throw new Error('A view is good for its own decision only.');
      return this.world;
    };
    const senses = sensesOf(open, round, slot, () => (this.finder ??= new PathFinder(stage)));
    const view: View = Object.assign(senses, {
      round,
      self: unitState(stage, frame, slot),
      rules: { width, height, turns, moves, springHeal: cast.scenario.rules.springHeal, unlockCrystals },
      // The scenario's parameters are for the strategy that it named, not for one that a fork gave.
      params: { ...strategy?.params, ...(stage.kinds[kind].strategy === units.strategy[slot] && cast.params[kind]) },
      memory: mind.memory,
      dice: diceOf(key, units.id[slot]),
      trace,
      last: mind.last && { ...mind.last },
      rewound: mind.rewound && { ...mind.rewound },
    });
    return { view, close: () => (isOpen = false) };
  }

  /** What a unit would know if it decided now. No strategy's code runs. */
  snapshot(question: Question): ViewSnapshot {
    const strategy = this.world.cast.strategies[this.world.units.strategy[question.slot]];
    const { view } = this.openView(question, strategy, new TraceBuilder(this.world.board).tracer('nothing'));
    const { self, params, memory, last } = view;
    const sights = { enemies: view.enemies(), allies: view.allies(), crystals: view.crystals() };
    return structuredClone({ self, params, memory, last, ...sights, abilities: view.abilities() });
  }

  private locate({ detail }: Intent, strategy: string, error?: unknown): void {
    const source = this.options.locate?.(strategy, error);
    if (source !== undefined) detail.source = clipped(source, TRACE_CAPS.textLength);
  }
}

function plainMemoryOf({ memory }: View): unknown {
  const part = unplainPart(memory);
  if (part) throw new TypeError(`Memory holds ${part}, so it starts anew. Keep plain data, maps and sets there.`);
  return memory;
}
