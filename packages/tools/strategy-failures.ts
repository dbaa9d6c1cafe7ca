import type { Frame } from '../core/frame.ts';
import { ACTOR_DEAD, FIRST_FAILURE, NO_TURN, RESULT_NAMES, type FailureReason, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';

/** One strategy's failed turns with one reason and source line. The message, round and unit are those of the first. */
export interface StrategyFailures {
  readonly strategy: string;
  readonly reason: FailureReason;
  readonly source?: string;
  readonly message?: string;
  readonly round: number;
  readonly unit: number;
  turns: number;
}

/** Any strategy is blocked or misses now and then, so those failures are listed only past this share of its turns. */
const NOTABLE_SHARE = 1 / 4;

/** An error or an illegal action is always the strategy's own fault. */
export function isMistake({ reason }: StrategyFailures): boolean {
  return reason === 'error' || reason === 'illegal';
}

/** Counts the failed turns of a match, round by round. */
export class FailureCounter {
  readonly #byPlace = new Map<string, StrategyFailures>();
  /** By the name of each of the user's strategies. `failed` leaves out its mistakes. */
  readonly #totals: ReadonlyMap<string, { turns: number; failed: number }>;
  /** The id and the strategy of each slot in the next round. */
  #ids = new Int32Array();
  #strategies = new Uint16Array();

  constructor(usersStrategies: readonly string[]) {
    this.#totals = new Map(usersStrategies.map((name) => [name, { turns: 0, failed: 0 }]));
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

  add({ number, opening, turns, details }: Round, { units }: Frame, stage: Stage): void {
    if (this.#totals.size === 0 && stage.strategies.every(({ name }) => name === 'pawn')) return;
    for (const change of opening) {
      if (change.type === 'strategy') this.#strategies[this.#ids.indexOf(change.unit)] = change.strategy;
    }
    const totalsByStrategy = stage.strategies.map(({ name }) => this.#totals.get(name));
    for (let slot = 0; slot < this.#ids.length; slot++) {
      const result = turns.result[slot];
      if (turns.action[slot] === NO_TURN || result === ACTOR_DEAD) continue;
      const totals = totalsByStrategy[this.#strategies[slot]];
      if (totals) totals.turns++;
      if (result < FIRST_FAILURE) continue;
      const strategy = stage.strategies[this.#strategies[slot]].name;
      const reason = RESULT_NAMES[result] as FailureReason;
      const { source, message } = details.get(slot) ?? {};
      const failure = { strategy, reason, source, message, round: number, unit: this.#ids[slot], turns: 1 };
      if (isMistake(failure)) this.#count(failure);
      else if (totals) {
        totals.failed++;
        this.#count(failure);
      }
    }
    this.#ids = units.id.slice(0, units.count);
    this.#strategies = units.strategy.slice(0, units.count);
  }

  #count(failure: StrategyFailures): void {
    const place = `${failure.strategy} ${failure.reason} ${failure.source}`;
    const known = this.#byPlace.get(place);
    if (known) known.turns++;
    else this.#byPlace.set(place, failure);
  }
}
