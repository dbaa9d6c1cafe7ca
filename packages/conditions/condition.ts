import type { Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { TraceLevel } from '../core/trace.ts';
import { FIELD_NAMES } from './check.ts';
import {
  foldName,
  isBuiltIn,
  isTeam,
  leavesOf,
  namesOf,
  type Expression,
  type Name,
  type Operand,
} from './expression.ts';
import { FIELDS } from './fields.ts';
import { conditionError, spellingHint } from './mistakes.ts';

/** A replay may come from a stranger, and use any number of names. */
const MAX_SEEN_NAMES = 1000;

const IN_EVERY_TURN = new Set(['type', 'round', 'unit', 'why', 'team', 'strategy', 'x', 'y', 'selfHp', 'stuck']);

/** A parsed condition. It remembers the names that its searches have met, to tell a typo from a traced value. */
export class Condition {
  readonly text: string;
  readonly expression: Expression;
  /** A name that is read from each matching event, to group the events by it. */
  readonly groupedBy: Name | undefined;
  readonly usesStuck: boolean;
  /** How many rounds before a range a matcher must `pass`, so that `stuck` answers as in a search from round 0. */
  readonly warmUpRounds: number;
  /** Set by a matcher that meets a turn which it cannot test, because its traced values were not kept. */
  hasUntestedTurns = false;
  private readonly unseen = new Map<string, Name>();
  private readonly traceNames = new Set<string>();
  private readonly foldedNames: ReadonlySet<string>;
  /** Those of its own names that a trace has had. */
  private readonly foldedTraceNames = new Set<string>();
  private readonly staged = { team: new Set<string>(), strategy: new Set<string>() };

  constructor(text: string, expression: Expression, groupedBy?: Name) {
    this.text = text;
    this.groupedBy = groupedBy;
    this.expression = expression;
    const names = namesOf(expression);
    this.foldedNames = new Set(names.map(({ name }) => foldName(name)));
    const groupsByStuck = groupedBy !== undefined && isStuck(groupedBy);
    this.usesStuck = groupsByStuck || names.some(isStuck);
    this.warmUpRounds = groupsByStuck ? Infinity : Math.max(...leavesOf(expression).map(warmUpFor));
    for (const name of names.toReversed()) if (name.scope === 'unknown') this.unseen.set(foldName(name.name), name);
  }

  /** Whether the condition has a name that no trace has had so far. */
  get hasUnseenNames(): boolean {
    return this.unseen.size > 0;
  }

  /** The names that can only be traced values, and that no trace has had so far. */
  get untracedNames(): string[] {
    const names = namesOf(this.expression).filter(({ scope }) => scope !== 'built-in');
    return [...new Set(names.map(({ name }) => name))].filter((name) => !this.hasSeenTraced(name));
  }

  /** The names of the traced values that its searches have met, as a condition would write them. */
  get tracedNames(): string[] {
    return [...this.traceNames].map(asTyped);
  }

  hasSeenTraced(name: string): boolean {
    return this.foldedTraceNames.has(foldName(name));
  }

  get hasSeenAnyTraced(): boolean {
    return this.foldedTraceNames.size > 0;
  }

  seeTraces({ traces }: Round): void {
    for (const { values } of traces.values()) for (const name in values) this.seeTraceName(name);
  }

  seeTraceName(name: string): void {
    if (this.traceNames.has(name)) return;
    if (this.traceNames.size < MAX_SEEN_NAMES) this.traceNames.add(name);
    if (this.foldedNames.has(foldName(name))) this.foldedTraceNames.add(foldName(name));
    this.unseen.delete(foldName(name));
  }

  seeStage({ teams, strategies }: Pick<Stage, 'teams' | 'strategies'>): void {
    for (const { name } of teams) if (name !== undefined) this.staged.team.add(name);
    for (const { name } of strategies) this.staged.strategy.add(name);
  }

  /**
   * Call after searching whole matches, however many. Throws for a name that no trace had, or a team or strategy
   * that no match had. `trace.NAME` is exempt, so that a check can ask that a value never appears.
   */
  checkNames(): void {
    const [unseen] = [...this.unseen.values()].toSorted((a, b) => a.column - b.column);
    if (unseen && !this.hasUntestedTurns) {
      const { name, column } = unseen;
      const names = this.isTakenForText(unseen) ? [] : [...FIELD_NAMES, ...this.tracedNames];
      const hint = spellingHint(name, names) ?? ['hint.quotes', { name }];
      throw conditionError(column, ['unseen-name', { name }], hint);
    }
    this.checkTeamsAndStrategies();
  }

  /** The part of `checkNames` that needs no rounds to be read. */
  checkTeamsAndStrategies(): void {
    for (const leaf of leavesOf(this.expression)) {
      if (leaf.kind !== 'compare') continue;
      this.checkStaged(leaf.left, leaf.right);
      this.checkStaged(leaf.right, leaf.left);
    }
  }

  /** In `team == West`, the likely mistake is the missing quotes, even though `West` is close to `cost`. */
  private isTakenForText(name: Name): boolean {
    return leavesOf(this.expression).some(
      (leaf) => leaf.kind === 'compare' && leaf.right === name && takesText(leaf.left),
    );
  }

  private checkStaged(subject: Operand, typed: Operand): void {
    const noun = isTeam(subject) ? 'team' : isBuiltIn(subject, 'strategy') && 'strategy';
    if (!noun || typed.kind !== 'literal' || typeof typed.value !== 'string') return;
    const { value, column } = typed;
    const known = [...this.staged[noun]];
    if (known.some((name) => name.toLowerCase() === value.toLowerCase())) return;
    throw conditionError(column, [`unknown-${noun}`, { value }], spellingHint(value, known));
  }
}

/**
 * The level at which to play a match that is only searched, so that the condition meets every traced value. Any name
 * that an event may lack is looked up in its trace.
 */
export function traceLevelFor(condition: Condition | undefined): TraceLevel {
  const names = condition ? namesOf(condition.expression) : [];
  if (condition?.groupedBy) names.push(condition.groupedBy);
  return names.some(({ scope, name }) => scope !== 'built-in' || !IN_EVERY_TURN.has(name)) ? 'full' : 'basic';
}

/** `cache hits` as a condition must write it. */
function asTyped(name: string): string {
  return name.replace(/[\s-]+(.)/gu, (_gap, letter: string) => letter.toUpperCase());
}

function takesText(operand: Operand): boolean {
  if (operand.kind !== 'name' || operand.scope !== 'built-in') return false;
  return isTeam(operand) || FIELDS[operand.name].holds === 'text';
}

function isStuck(operand: Operand): boolean {
  return isBuiltIn(operand, 'stuck');
}

/** Counts above the number that `stuck` is compared with all give one answer. Forests can take every other turn. */
function warmUpFor(leaf: Expression): number {
  if (leaf.kind !== 'compare' || !(isStuck(leaf.left) || isStuck(leaf.right))) return 0;
  const bound = isStuck(leaf.left) ? leaf.right : leaf.left;
  return bound.kind === 'literal' ? 2 * Math.max(0, Math.ceil(Number(bound.value) || 0) + 1) : Infinity;
}
