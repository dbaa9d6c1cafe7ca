import { Condition } from '../../../packages/conditions/condition.ts';
import { Matcher } from '../../../packages/conditions/matcher.ts';
import { parseCondition } from '../../../packages/conditions/parse.ts';
import type { MatchEvent } from '../../../packages/core/events.ts';
import type { Transition } from '../../../packages/core/round.ts';
import type { ReplayReader, RoundRange } from '../../../packages/replay/replay.ts';
import { TYPES_OF_KIND, unitsIn } from '../../../packages/reading/event-facts.ts';
import { findUnits, findUnitsInRounds, typedId } from '../../../packages/reading/find-unit.ts';
import type { Stage } from '../../../packages/core/stage.ts';
import { rewindReach } from '../../../packages/reading/life.ts';
import { scan } from '../models/background.ts';
import type { Query } from './filters.ts';

const FIRST_LOOK_BACK_ROUNDS = 8;

/** The number of the team that a user means by a number or a name. */
function findTeam({ teams }: Stage, typed: string): number | undefined {
  const [id, part] = [typedId(typed), typed.trim().toLowerCase()];
  const found =
    teams.find(({ team, name }) => team === id || name?.toLowerCase() === part) ??
    (id === undefined ? teams.find(({ name }) => name?.toLowerCase().includes(part)) : undefined);
  return found?.team;
}

/** The kinds and the team become conditions too. Each part is parsed alone, so that a mistake's column is the user's. */
function conditionOf(stage: Stage, { where, kinds, team = '' }: Query): Condition {
  const parts = [
    where,
    kinds.flatMap((kind) => TYPES_OF_KIND[kind].map((type) => `type == "${type}"`)).join(' or '),
    team.trim() && `team == ${findTeam(stage, team) ?? -1}`,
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
    private readonly query: Query,
  ) {
    this.condition = conditionOf(replay.stage, query);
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
    const events = this.#matcher.feed(transition.round, transition.before);
    const { unit = '' } = this.query;
    if (!unit.trim() || events.length === 0) return events;
    const frames = [transition.before, transition.after];
    const ids = new Set(frames.flatMap((frame) => findUnits(this.replay.stage, frame, unit)));
    return events.filter((event) => unitsIn(event).some((id) => ids.has(id)));
  }

  /** The filter whose text names nothing in this match, if there is one. */
  async unknownName(signal: AbortSignal): Promise<'team' | 'unit' | undefined> {
    const { replay } = this;
    const { team = '', unit = '' } = this.query;
    if (team.trim() && findTeam(replay.stage, team) === undefined) return 'team';
    if (!unit.trim()) return undefined;
    const id = typedId(unit);
    if (id === undefined) {
      const rounds = scan(replay, { from: replay.firstRound, to: replay.lastRound }, signal);
      return (await findUnitsInRounds(replay.stage, rounds, unit)).length > 0 ? undefined : 'unit';
    }
    for await (const { after } of scan(replay, { from: replay.lastRound, to: replay.lastRound }, signal)) {
      if (id >= after.nextId) return 'unit';
    }
    return undefined;
  }

  /** Throws for a name in the condition that the match never uses. To tell one from a traced value, it reads the traces. */
  async checkCondition(signal: AbortSignal): Promise<void> {
    const { replay, condition } = this;
    condition.checkTeamsAndStrategies();
    if (!condition.hasUnseenNames) return;
    const matcher = this.#newMatcher();
    for await (const { round, before } of scan(replay, { from: replay.firstRound, to: replay.lastRound }, signal)) {
      matcher.feed(round, before);
      if (!condition.hasUnseenNames) return;
    }
    condition.checkNames();
  }

  /** The first match in a range, or going backwards the last. A backward search reads ever longer stretches. */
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
