import { OUT_OF_FUEL } from '../core/forfeit.ts';
import type { Frame } from '../core/frame.ts';
import {
  ACTOR_DEAD,
  FIRST_FAILURE,
  ILLEGAL,
  NO_TURN,
  RESULT_NAMES,
  type FailureReason,
  type Round,
} from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { countOf, printable } from '../core/text.ts';

/** One strategy's failed turns with one reason and source line. The message, round and unit are those of the first. */
export interface StrategyFailures {
  readonly strategy: string;
  readonly reason: FailureReason;
  readonly source?: string;
  readonly message?: string;
  readonly round: number;
  readonly unit: number;
  turns: number;
  /** Set if it was a team's plan that threw, and in how many rounds. That costs no turn, and `unit` is one of its units. */
  plans?: number;
}

interface Totals {
  turns: number;
  /** These two leave out its mistakes. An army is blocked in every other turn, so its entries are kept at hand. */
  failed: number;
  readonly byResult: (StrategyFailures | undefined)[];
}

/** Any strategy is blocked or misses now and then, so those failures are listed only past this share of its turns. */
const NOTABLE_SHARE = 1 / 4;

/** An error or an illegal action is always the strategy's own fault. */
export function isMistake({ reason }: Pick<StrategyFailures, 'reason'>): boolean {
  return reason === 'error' || reason === 'illegal';
}

/** What a turn threw, without the numbers, which can differ in every turn. */
export function errorKindAt(round: Round, slot: number): string {
  return (round.details.get(slot)?.message ?? '').replace(/-?\d+(\.\d+)?/g, '');
}

export function describeFailure({
  strategy,
  reason,
  source,
  message,
  round,
  unit,
  turns,
  plans,
}: StrategyFailures): string {
  const when = plans
    ? `in ${countOf(plans, 'plan')}, first in round ${round}`
    : `in ${countOf(turns, 'turn')}, first in round ${round} as unit ${unit}`;
  if (message === OUT_OF_FUEL) return `${strategy} was out of fuel ${when}.`;
  const what =
    { error: 'threw an error', illegal: 'chose an illegal action' }[reason as string] ?? `failed as ${reason}`;
  return `${strategy} ${what}${source ? ` at ${source}` : ''} ${when}${message ? `:\n    ${printable(message)}` : '.'}`;
}

/** Counts the failed turns of a match, round by round. */
export class FailureCounter {
  readonly #byPlace = new Map<string, StrategyFailures>();
  /** By the name of each of the user's strategies. */
  readonly #totals: ReadonlyMap<string, Totals>;
  /** The id and the strategy of each slot in the next round. */
  #ids = new Int32Array();
  #strategies = new Uint16Array();

  constructor(usersStrategies: readonly string[]) {
    this.#totals = new Map(usersStrategies.map((name) => [name, { turns: 0, failed: 0, byResult: [] }]));
  }

  /** Every mistake, and the other failures of a user's strategy that has many. The most frequent come first. */
  get failures(): StrategyFailures[] {
    const failsOften = ({ strategy }: StrategyFailures) => {
      const { turns, failed } = this.#totals.get(strategy)!;
      return failed > turns * NOTABLE_SHARE;
    };
    return [...this.#byPlace.values()]
      .filter((it) => isMistake(it) || failsOften(it))
      .sort((a, b) => b.turns - a.turns);
  }

  /** The turns that a forfeit costs are left out, as the forfeit says it all. */
  add(round: Round, after: Frame, stage: Stage): void {
    const { units } = after;
    if (this.#totals.size === 0 && stage.strategies.every(({ name }) => name === 'pawn')) return;
    for (const change of round.opening) {
      if (change.type === 'strategy') this.#strategies[this.#ids.indexOf(change.unit)] = change.strategy;
    }
    // A mistake always has a detail, and other failures count only for the user's strategies.
    if (this.#totals.size > 0 || round.details.size > 0) this.#addTurns(round, stage);
    this.#addPlans(round, after, stage);
    this.#ids = units.id.slice(0, units.count);
    this.#strategies = units.strategy.slice(0, units.count);
  }

  #addTurns(round: Round, stage: Stage): void {
    const { turns } = round;
    const totalsByStrategy = stage.strategies.map(({ name }) => this.#totals.get(name));
    for (let slot = 0; slot < this.#ids.length; slot++) {
      const result = turns.result[slot];
      if (turns.action[slot] === NO_TURN || result === ACTOR_DEAD) continue;
      const totals = totalsByStrategy[this.#strategies[slot]];
      if (totals) totals.turns++;
      if (result < FIRST_FAILURE || (result < ILLEGAL && !totals)) continue;
      if (result >= ILLEGAL) this.#addFailure(round, stage, slot);
      else {
        totals!.failed++;
        const known = totals!.byResult[result];
        if (known) known.turns++;
        else totals!.byResult[result] = this.#addFailure(round, stage, slot);
      }
    }
  }

  #addFailure({ number: round, turns, details, forfeits }: Round, stage: Stage, slot: number) {
    const strategy = stage.strategies[this.#strategies[slot]].name;
    const reason = RESULT_NAMES[turns.result[slot]] as FailureReason;
    const { source, message } = details.get(slot) ?? {};
    if (forfeits?.some((forfeit) => forfeit.strategy === strategy && forfeit.message === message)) return undefined;
    const failure = { strategy, reason, source, message, round, unit: this.#ids[slot], turns: 1 };
    this.#count(failure);
    return failure;
  }

  #addPlans({ number: round, plans = [] }: Round, { units }: Frame, stage: Stage): void {
    for (const { team, strategy: index, source, message } of plans) {
      if (message === undefined) continue;
      const survivor = units.id
        .subarray(0, units.count)
        .find((_, slot) => units.team[slot] === team && units.strategy[slot] === index);
      const unit = survivor ?? this.#ids[this.#strategies.indexOf(index)] ?? 0;
      this.#count({
        strategy: stage.strategies[index].name,
        reason: 'error',
        source,
        message,
        round,
        unit,
        turns: 0,
        plans: 1,
      });
    }
  }

  #count(failure: StrategyFailures): void {
    const { strategy, reason, source, message, turns, plans } = failure;
    const place = [strategy, reason, source, message === OUT_OF_FUEL, plans].join(' ');
    const known = this.#byPlace.get(place);
    if (!known) this.#byPlace.set(place, failure);
    else if (plans) known.plans! += plans;
    else known.turns += turns;
  }
}
