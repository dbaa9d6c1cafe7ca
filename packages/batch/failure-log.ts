import { OUT_OF_FUEL } from '../core/forfeit.ts';
import { ACTOR_DEAD, FIRST_FAILURE, NO_TURN, RESULT_NAMES, type FailureReason, type Round } from '../core/round.ts';
import type { FailureRecord } from './match-record.ts';
import { getOrAdd } from './totals.ts';

/** A team's kinds of failure in one match. */
const MOST_FAILURES = 24;

/** A match's failed turns and plans, counted by team, reason and source line. Each keeps the moment of its first. */
export class FailureLog {
  readonly #byTeam = new Map<number, Map<string, FailureRecord>>();

  /** `unitAt` says whose a slot of this round is. */
  add(round: Round, unitAt: (slot: number) => { unit: number; team: number }): void {
    const { number, turns, details, plans = [], forfeits = [] } = round;
    for (const { team, message, source } of plans) {
      if (message !== undefined) this.#count(team, { reason: 'error', source, message, round: number }, forfeits);
    }
    for (let slot = 0; slot < turns.count; slot++) {
      const result = turns.result[slot];
      // A unit that was killed before it could act has made no mistake.
      if (result < FIRST_FAILURE || result === ACTOR_DEAD || turns.action[slot] === NO_TURN) continue;
      const { unit, team } = unitAt(slot);
      const { message, source } = details.get(slot) ?? {};
      const reason = RESULT_NAMES[result] as FailureReason;
      this.#count(team, { reason, source, message, round: number, unit }, forfeits);
    }
  }

  of(team: number): FailureRecord[] {
    return [...(this.#byTeam.get(team)?.values() ?? [])];
  }

  /** The turns that a forfeit costs are no failures of their own. */
  #count(team: number, failure: Omit<FailureRecord, 'count'>, forfeits: NonNullable<Round['forfeits']>): void {
    if (forfeits.some((forfeit) => forfeit.team === team && forfeit.message === failure.message)) return;
    const failures = getOrAdd(this.#byTeam, team, () => new Map<string, FailureRecord>());
    const known = failures.get(kindOfFailure(failure));
    if (known) known.count++;
    else if (failures.size < MOST_FAILURES) failures.set(kindOfFailure(failure), { ...failure, count: 1 });
  }
}

/** Equal for failures that are counted together. Fuel can run out on any line, so those all count as one. */
export function kindOfFailure({ reason, source, message }: Omit<FailureRecord, 'count'>): string {
  return message === OUT_OF_FUEL ? message : `${reason} ${source ?? ''}`;
}
