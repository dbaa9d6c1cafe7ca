import type { Condition } from '../conditions/condition.ts';
import type { UntestedTurns } from '../conditions/matcher.ts';
import type { MatchEvent } from '../core/events.ts';
import { eventsOf } from '../core/round-events.ts';
import { ERROR, ILLEGAL, NO_TURN, WHY_FOREST, type Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Integrity, ReplayReader, Stop } from '../replay/replay.ts';
import { frameDifference } from './frame-difference.ts';
import type { MatchRunner } from './match-runner.ts';
import { lastRoundCovered } from './record-again.ts';
import { transitionMaker } from './round-difference.ts';
import { searchMatch } from './search-match.ts';
import { errorKindAt } from './strategy-failures.ts';
import { isSameStop, recordedFailure } from './verify.ts';

/** Only `absent` is a pass. */
export type NeverVerdict =
  | { readonly status: 'absent'; readonly lastRound: number; readonly untracedNames: readonly string[] }
  | { readonly status: 'occurs'; readonly stage: Stage; readonly event: MatchEvent }
  | { readonly status: 'stopped'; readonly stop: Stop; readonly reproduced: boolean }
  | { readonly status: 'damaged'; readonly integrity: Integrity }
  /** A strategy fails in a new way, so it may never reach the code that has the bug. */
  | { readonly status: 'throws'; readonly stage: Stage; readonly strategy: string; readonly event: MatchEvent }
  /** The world differs from the recording's after this round, so the recorded actions no longer fit it. */
  | { readonly status: 'diverged'; readonly round: number }
  /** The match ends in `round`, before the replay's first turn, or some turns lack their traced values. */
  | { readonly status: 'untested'; readonly round: number; readonly turns: readonly UntestedTurns[] };

interface NeverOptions {
  /** The strategies that only repeat their recorded actions. */
  readonly repeated: readonly string[];
  readonly onRound?: (round: number) => void;
}

/** Plays a replay's match again, and looks for the condition in the rounds that the replay covers. */
export async function verifyNever(
  replay: ReplayReader,
  runner: MatchRunner,
  input: MatchInput,
  condition: Condition,
  { repeated, onRound }: NeverOptions,
): Promise<NeverVerdict> {
  // Recorded actions are not today's, so the condition is not looked for among them.
  const from = Math.max(replay.firstRound, (replay.header.recordedThrough ?? -1) + 1);
  const cursor = replay.cursor();
  const today = new FailureLog(runner.stamps.map(({ name }) => name).filter((name) => !repeated.includes(name)));
  let transitionOf: ReturnType<typeof transitionMaker> | undefined;
  let hasDiverged = false;
  const { stage, round, event, stop, untested } = await searchMatch(runner, input, condition, {
    from,
    to: lastRoundCovered(replay),
    recordedAt: (strategy) => (repeated.includes(strategy) ? replay.header.trace : undefined),
    async onRound(played, playedStage) {
      onRound?.(played.number);
      if (runner.stamps.length + repeated.length === 0) return false;
      const transition = (transitionOf ??= transitionMaker(playedStage))(played);
      if (played.number >= from) today.add(playedStage, transition);
      if (repeated.length === 0) return false;
      hasDiverged = frameDifference((await cursor.seek(played.number)).after, transition.after) !== undefined;
      return hasDiverged;
    },
  });
  if (stop) return { status: 'stopped', stop, reproduced: isSameStop(stop, recordedFailure(replay)) };
  if (event) return { status: 'occurs', stage, event };
  const failure = await today.firstThatIsNewTo(replay);
  if (failure) return { status: 'throws', stage, ...failure };
  if (hasDiverged) return { status: 'diverged', round };
  // A file that was cut off does not say how long its match was.
  if (!replay.complete) return { status: 'damaged', integrity: replay.damage };
  if (untested.length > 0 || round < Math.max(1, from)) return { status: 'untested', round, turns: untested };
  return { status: 'absent', lastRound: round, untracedNames: condition.untracedNames };
}

/** Messages can differ in every turn, and a replay can come from a stranger. */
const MOST_ERRORS_KEPT = 1000;

interface Failures {
  /** The first turn that threw each error, by its message without the numbers. */
  readonly errors: Map<string, MatchEvent | undefined>;
  firstFailure?: MatchEvent;
  hasActed: boolean;
}

/** How some strategies' turns threw or were illegal in one match. */
class FailureLog {
  readonly #byStrategy: ReadonlyMap<string, Failures>;

  constructor(strategies: Iterable<string>) {
    this.#byStrategy = new Map([...strategies].map((name) => [name, { errors: new Map(), hasActed: false }]));
  }

  add(stage: Stage, transition: Transition): void {
    const { before, round } = transition;
    const { units } = before;
    const changed = new Map(round.opening.flatMap((to) => (to.type === 'strategy' ? [[to.unit, to.strategy]] : [])));
    const logs = stage.strategies.map(({ name }) => this.#byStrategy.get(name));
    let failedTurns: Map<number, MatchEvent> | undefined;
    const turnAt = (slot: number) => (failedTurns ??= failedTurnsOf(stage, transition)).get(units.id[slot]);
    for (let slot = 0; slot < Math.min(units.count, round.turns.count); slot++) {
      const log = logs[changed.get(units.id[slot]) ?? units.strategy[slot]];
      if (!log || round.turns.action[slot] === NO_TURN) continue;
      const result = round.turns.result[slot];
      if (result !== ERROR && result !== ILLEGAL) {
        log.hasActed ||= round.turns.why[slot] !== WHY_FOREST;
        continue;
      }
      log.firstFailure ??= turnAt(slot);
      if (result !== ERROR || log.errors.size >= MOST_ERRORS_KEPT) continue;
      const message = errorKindAt(round, slot);
      if (!log.errors.has(message)) log.errors.set(message, turnAt(slot));
    }
  }

  /** A turn that threw an error which the replay lacks, or else one of a strategy that no longer acts at all. */
  async firstThatIsNewTo(replay: ReplayReader): Promise<{ strategy: string; event: MatchEvent } | undefined> {
    if ([...this.#byStrategy.values()].every(({ firstFailure }) => !firstFailure)) return undefined;
    const recorded = new FailureLog(this.#byStrategy.keys());
    for await (const transition of replay.transitions({ onLost() {} })) recorded.add(replay.stage, transition);
    for (const [strategy, now] of this.#byStrategy) {
      const then = recorded.#byStrategy.get(strategy)!;
      const [, newError] = [...now.errors].find(([message]) => !then.errors.has(message)) ?? [];
      const hasStoppedActing = !now.hasActed && (then.hasActed || !then.firstFailure);
      const event = newError ?? (hasStoppedActing ? now.firstFailure : undefined);
      if (event) return { strategy, event };
    }
    return undefined;
  }
}

function failedTurnsOf(stage: Stage, transition: Transition): Map<number, MatchEvent> {
  const turns = new Map<number, MatchEvent>();
  for (const event of eventsOf(stage, transition)) if (event.type === 'fail') turns.set(event.unit, event);
  return turns;
}
