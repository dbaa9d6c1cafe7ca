import { Condition } from '../../../packages/conditions/condition.ts';
import { Matcher } from '../../../packages/conditions/matcher.ts';
import { parseCondition } from '../../../packages/conditions/parse.ts';
import type { MatchEvent } from '../../../packages/core/events.ts';
import type { Transition } from '../../../packages/core/round.ts';
import type { ReplayReader, RoundRange } from '../../../packages/replay/replay.ts';
import { TYPES_OF_KIND } from '../../../packages/reading/event-facts.ts';
import { rewindReach } from '../../../packages/reading/life.ts';
import { scan } from '../models/background.ts';
import type { Query } from './filters.ts';

const FIRST_LOOK_BACK_ROUNDS = 8;

/** The filters become conditions too. Each part is parsed alone, so that a mistake's column is the user's. */
function conditionOf({ where, kinds, team, unit }: Query): Condition {
  const parts = [
    where,
    kinds.flatMap((kind) => TYPES_OF_KIND[kind].map((type) => `type == "${type}"`)).join(' or '),
    team === undefined ? '' : `team == ${team}`,
    unit === undefined ? '' : ['unit', 'target', 'by', 'parent'].map((role) => `${role} == ${unit}`).join(' or '),
    'true',
  ];
  const operands = parts.filter((part) => part.trim()).map((part) => parseCondition(part).expression);
  return new Condition(where, { kind: 'and', operands });
}

export interface Search {
  readonly direction: 1 | -1;
  readonly signal: AbortSignal;
  readonly onRound: (round: number) => void;
}

/** Picks a query's events out of a replay's rounds, which may come in any order. */
export class EventFilter {
  readonly condition: Condition;
  #matcher: Matcher;
  /** The round up to which the matcher has counted `stuck`. */
  #counted = -1;

  constructor(
    private readonly replay: ReplayReader,
    query: Query,
  ) {
    this.condition = conditionOf(query);
    this.#matcher = this.#newMatcher();
  }

  #newMatcher(): Matcher {
    const { stage, header } = this.replay;
    return new Matcher(this.condition, stage, { recordedAt: () => header.trace });
  }

  async matches(transition: Transition, signal: AbortSignal): Promise<MatchEvent[]> {
    if (this.condition.usesStuck && this.#counted !== transition.round.number - 1)
      await this.#countUpTo(transition, signal);
    this.#counted = transition.round.number;
    return this.#matcher.feed(transition.round, transition.before);
  }

  /** The first match in a range, or going backwards the last. That is read in growing strides. */
  async find(rounds: RoundRange, { direction, signal, onRound }: Search): Promise<MatchEvent | undefined> {
    let stride = direction > 0 ? Infinity : FIRST_LOOK_BACK_ROUNDS;
    for (let to = rounds.to; to >= rounds.from; to -= stride, stride *= 2) {
      let last: MatchEvent | undefined;
      for await (const transition of scan(this.replay, { from: Math.max(rounds.from, to - stride + 1), to }, signal)) {
        onRound(transition.round.number);
        const found = await this.matches(transition, signal);
        if (direction > 0 && found.length > 0) return found[0];
        last = found.at(-1) ?? last;
      }
      if (last) return last;
    }
    return undefined;
  }

  /** No unit has been stuck for longer than it has lived, unless a rewind has made it younger. */
  async #countUpTo({ round, before: { units } }: Transition, signal: AbortSignal): Promise<void> {
    const { stage } = this.replay;
    const oldest = units.lived.subarray(0, units.count).reduce((most, lived) => Math.max(most, lived), 0);
    const start = Math.max(
      0,
      round.number - Math.min(this.condition.warmUpRounds, rewindReach(stage) > 0 ? Infinity : oldest),
    );
    if (this.#counted < start || this.#counted >= round.number) {
      this.#matcher = this.#newMatcher();
      this.#counted = start - 1;
    }
    for await (const earlier of scan(this.replay, { from: this.#counted + 1, to: round.number - 1 }, signal)) {
      this.#matcher.pass(earlier.round, earlier.before);
      this.#counted = earlier.round.number;
    }
  }
}
