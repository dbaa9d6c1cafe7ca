import { applyRound } from '../core/apply-round.ts';
import type { Change } from '../core/changes.ts';
import { isTurnEvent, type MatchEvent, type TurnEvent } from '../core/events.ts';
import { copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { walkOtherTurns, walkRound } from '../core/round-events.ts';
import { ACTION_NAMES, FIRST_FAILURE, IDLE, LETHAL, NO_TURN, WHY_FOREST, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { LARGEST_TRACED_BAND, TRACE_CAPS, type TraceLevel } from '../core/trace.ts';
import { slotOf } from '../core/units.ts';
import { compile, compileForPartialTrace, prejudge, readerOf, type Test } from './compile.ts';
import { traceLevelFor, type Condition } from './condition.ts';
import type { Scene, SourceIds } from './fields.ts';

export type { SourceIds };

/** Says why a turn may lack some of its traced values, if it may. */
type GapFinder = (turn: TurnEvent) => UntestedTurns['cause'] | undefined;

export interface MatcherOptions {
  readonly sourceIds?: SourceIds;
  /** The level at which a strategy's traces were recorded. Undefined, the default, means that it plays now, in full. */
  readonly recordedAt?: (strategy: string) => TraceLevel | undefined;
}

/** Turns of one team and strategy that a condition could not be tested on, as their traced values were not kept. */
export interface UntestedTurns {
  readonly team: number;
  readonly strategy: string;
  /** The trace level dropped them, or the decision traced more than a trace holds. */
  readonly cause: 'trace-level' | 'trace-limit';
  turns: number;
  readonly from: number;
  to: number;
}

/** Tests a condition on each event of one match. Give it the rounds in order: `stuck` counts across them. */
export class Matcher {
  private readonly condition: Condition;
  private readonly stage: Stage;
  private readonly options: MatcherOptions;
  private readonly readsTraces: boolean;
  private readonly test: Test;
  private readonly partialTest: (scene: Scene) => boolean | undefined;
  private readonly untestedByGroup = new Map<string, UntestedTurns>();
  private readonly frame: Frame;
  private stuck = new Map<number, number>();

  constructor(condition: Condition, stage: Stage, options: MatcherOptions = {}) {
    this.condition = condition;
    this.stage = stage;
    this.options = options;
    this.readsTraces = traceLevelFor(condition) === 'full';
    // A built-in name such as `cost` counts as a traced value only once a trace has used it.
    this.partialTest = compileForPartialTrace(
      condition.expression,
      stage,
      ({ scope, name }) => scope !== 'built-in' || condition.hasSeenTraced(name),
    );
    this.test = compile(condition.expression, stage);
    this.frame = createFrame(stage);
    condition.seeStage(stage);
  }

  get untested(): UntestedTurns[] {
    return [...this.untestedByGroup.values()];
  }

  /**
   * The round's matching events, in order. With a replay, give every round its `before`. Without it, as for the
   * rounds of a MatchRunner, start from round 0 and the matcher keeps the world itself.
   */
  feed(round: Round, before?: Frame): MatchEvent[] {
    return Array.from(this.scenes(round, before), ({ event }) => event);
  }

  /** As `feed`, but with the world just after each event. A scene is valid only until the next. Take them all. */
  *scenes(round: Round, before?: Frame): Generator<Scene> {
    if (this.readsTraces) this.condition.seeTraces(round);
    const stuckAfter = this.countStuck(round, before ?? this.frame);
    if (this.mayMatch(round)) {
      if (before) copyFrame(before, this.frame);
      yield* this.walk(round, stuckAfter, walkRound(this.stage, this.frame, round));
    } else if (!before) {
      applyRound(this.stage, this.frame, round);
    }
    this.stuck = stuckAfter;
  }

  /** Counts a round toward `stuck` without testing its events. */
  pass(round: Round, before: Frame): void {
    this.stuck = this.countStuck(round, before);
  }

  /** Tests, in place of the round's own events, the turns that the units in `slots` have in `other`. */
  feedOtherTurns(round: Round, before: Frame, other: Round, slots: { has(slot: number): boolean }): MatchEvent[] {
    if (this.readsTraces) this.condition.seeTraces(other);
    const [stuckAfter, stuckOtherwise] = [this.countStuck(round, before), this.countStuck(other, before)];
    const turns = walkOtherTurns(this.stage, copyFrame(before, this.frame), round, other, slots);
    const events = this.mayMatch(other)
      ? Array.from(this.walk(other, stuckOtherwise, turns), ({ event }) => event)
      : [];
    this.stuck = stuckAfter;
    return events;
  }

  private *walk(round: Round, stuckAfter: ReadonlyMap<number, number>, events: Iterable<MatchEvent>): Generator<Scene> {
    const { stage, frame, stuck, test } = this;
    const { sourceIds = {} } = this.options;
    const { usesStuck, groupedBy } = this.condition;
    const readTracedGroup = groupedBy && groupedBy.scope !== 'built-in' ? readerOf(groupedBy) : undefined;
    let scene: Scene | undefined;
    let gapIn: GapFinder | undefined;
    for (const event of events) {
      scene ??= { stage, frame, sourceIds, stuck, event };
      scene.event = event;
      if (usesStuck && isTurnEvent(event)) stuck.set(event.unit, stuckAfter.get(event.unit) ?? 0);
      const gap = this.readsTraces && isTurnEvent(event) && (gapIn ??= this.gapFinder(round))(event);
      let holds = gap ? this.partialTest(scene) : test(scene);
      // An event cannot be grouped by a value that its trace may have lost.
      if (gap && holds && readTracedGroup && readTracedGroup(scene) === undefined) holds = undefined;
      if (holds) yield scene;
      else if (gap && holds === undefined) this.countUntested(event, gap);
    }
  }

  /** Call at the round's first turn, when the frame has the units that the engine counted into armies. */
  private gapFinder({ turns }: Round): GapFinder {
    const { units } = this.frame;
    const { strategies } = this.stage;
    const levels = strategies.map(({ name }) => (name === 'pawn' ? undefined : this.options.recordedAt?.(name)));
    const groupOf = (slot: number) => units.team[slot] * strategies.length + units.strategy[slot];
    const sizes = new Map<number, number>();
    for (let slot = 0; slot < turns.count; slot++) {
      if (levels[units.strategy[slot]] === 'auto') sizes.set(groupOf(slot), (sizes.get(groupOf(slot)) ?? 0) + 1);
    }
    return ({ unit, why, trace }) => {
      if (!trace && (why === 'forest' || !this.options.recordedAt)) return undefined;
      const slot = slotOf(units, unit);
      const level = levels[units.strategy[slot]];
      if (level === 'basic' || (sizes.get(groupOf(slot)) ?? 0) > LARGEST_TRACED_BAND) return 'trace-level';
      if (!trace?.cut) return undefined;
      // A replay's round that is too heavy keeps only the mark `cut` of its last traces.
      const isDropped = level !== undefined && Object.keys(trace).length === 1;
      return isDropped || Object.keys(trace.values ?? {}).length === TRACE_CAPS.values ? 'trace-limit' : undefined;
    };
  }

  private countUntested({ unit, round }: TurnEvent, cause: UntestedTurns['cause']): void {
    const { units } = this.frame;
    const slot = slotOf(units, unit);
    const [team, strategy] = [units.team[slot], this.stage.strategies[units.strategy[slot]].name];
    const key = `${team} ${cause} ${strategy}`;
    const group = this.untestedByGroup.get(key) ?? { team, strategy, cause, turns: 0, from: round, to: round };
    group.turns++;
    group.to = round;
    this.untestedByGroup.set(key, group);
    this.condition.hasUntestedTurns = true;
  }

  /** Only the units that took a turn keep a count, so memory does not grow with the dead. */
  private countStuck(round: Round, { units }: Frame): Map<number, number> {
    const counts = new Map<number, number>();
    if (!this.condition.usesStuck) return counts;
    const { action, result, why, count } = round.turns;
    for (let slot = 0; slot < count; slot++) {
      const hasFailed = result[slot] >= FIRST_FAILURE;
      if (action[slot] === NO_TURN || (!hasFailed && action[slot] !== IDLE)) continue;
      const isInForest = !hasFailed && why[slot] === WHY_FOREST;
      counts.set(units.id[slot], (this.stuck.get(units.id[slot]) ?? 0) + (isInForest ? 0 : 1));
    }
    return counts;
  }

  /** Most searches name a type or a span of rounds, so most rounds need not be turned into events. */
  private mayMatch(round: Round): boolean {
    const { expression } = this.condition;
    return [...typesIn(round)].some((type) => prejudge(expression, { type, round: round.number }) !== false);
  }
}

/** Every type of event that the round has, and `death` wherever there may be one. */
function typesIn({ turns, opening, closing, details, rewind }: Round): Set<MatchEvent['type']> {
  const types = new Set<MatchEvent['type']>(rewind ? ['round', 'rewind'] : ['round']);
  const addChanges = (changes: readonly Change[] = []) => changes.forEach(({ type }) => types.add(type));
  addChanges(opening);
  addChanges(closing);
  for (const { changes } of details.values()) addChanges(changes);
  if (types.has('damage')) types.add('death');
  let actionBits = 0;
  for (let slot = 0; slot < turns.count; slot++) {
    if (turns.action[slot] === NO_TURN) continue;
    if (turns.result[slot] >= FIRST_FAILURE) types.add('fail');
    else actionBits |= 1 << turns.action[slot];
    if (turns.result[slot] === LETHAL) types.add('death');
  }
  for (const [code, name] of ACTION_NAMES.entries()) {
    if (actionBits & (1 << code)) types.add(name === 'none' || name === 'unknown' ? 'idle' : name);
  }
  return types;
}
