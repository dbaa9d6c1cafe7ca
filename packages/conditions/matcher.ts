import { applyRound } from '../core/apply-round.ts';
import type { Change } from '../core/changes.ts';
import { isTurnEvent, type MatchEvent } from '../core/events.ts';
import { copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { walkRound } from '../core/round-events.ts';
import { ACTION_NAMES, FIRST_FAILURE, IDLE, LETHAL, NO_TURN, WHY_FOREST, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { compile, prejudge, type Test } from './compile.ts';
import type { Condition } from './condition.ts';
import type { Scene, SourceIds } from './fields.ts';

export type { SourceIds };

export interface Hit {
  readonly event: MatchEvent;
  /** Its place among the round's events. */
  readonly index: number;
}

/** Tries a condition on each event of one match. Give it the rounds in order: `stuck` counts across them. */
export class Matcher {
  private readonly condition: Condition;
  private readonly stage: Stage;
  private readonly sourceIds: SourceIds;
  private readonly test: Test;
  private readonly frame: Frame;
  private stuck = new Map<number, number>();

  constructor(condition: Condition, stage: Stage, sourceIds: SourceIds = {}) {
    this.condition = condition;
    this.stage = stage;
    this.sourceIds = sourceIds;
    this.test = compile(condition.expression, stage);
    this.frame = createFrame(stage);
    condition.seeStage(stage);
  }

  /**
   * The round's matching events, in order. With a replay, give every round its `before`. Without it, as for the
   * rounds of a MatchRunner, start from round 0 and the matcher keeps the world itself.
   */
  feed(round: Round, before?: Frame): MatchEvent[] {
    return this.hitsIn(round, before).map(({ event }) => event);
  }

  /** As `feed`, with each event's place in its round. */
  hitsIn(round: Round, before?: Frame): Hit[] {
    if (this.condition.hasUnseenNames) this.seeTraces(round);
    const stuckAfter = this.countStuck(round, before ?? this.frame);
    let hits: Hit[] = [];
    if (this.mayMatch(round)) {
      if (before) copyFrame(before, this.frame);
      hits = this.walk(round, stuckAfter);
    } else if (!before) {
      applyRound(this.stage, this.frame, round);
    }
    this.stuck = stuckAfter;
    return hits;
  }

  /** Counts a round toward `stuck` without trying its events. */
  pass(round: Round, before: Frame): void {
    this.stuck = this.countStuck(round, before);
  }

  private walk(round: Round, stuckAfter: ReadonlyMap<number, number>): Hit[] {
    const { stage, frame, sourceIds, stuck, test } = this;
    const { usesStuck } = this.condition;
    const hits: Hit[] = [];
    let scene: Scene | undefined;
    let index = 0;
    for (const event of walkRound(stage, frame, round)) {
      scene ??= { stage, frame, sourceIds, stuck, event };
      scene.event = event;
      if (usesStuck && isTurnEvent(event)) stuck.set(event.unit, stuckAfter.get(event.unit) ?? 0);
      if (test(scene)) hits.push({ event, index });
      index++;
    }
    return hits;
  }

  /** Only units that took a turn carry their count on, so the dead leave nothing behind. */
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

  /** Most searches name a type or a span of rounds, which spares most rounds from being put into events. */
  private mayMatch(round: Round): boolean {
    const { expression } = this.condition;
    return [...typesIn(round)].some((type) => prejudge(expression, { type, round: round.number }) !== false);
  }

  private seeTraces({ traces }: Round): void {
    for (const { values = {} } of traces.values()) {
      for (const name of Object.keys(values)) this.condition.seeTraceName(name);
    }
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
