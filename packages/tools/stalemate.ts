import type { Frame } from '../core/frame.ts';
import {
  ACTOR_DEAD,
  ATTACK,
  BLOCKED,
  CELL_TAKEN,
  DONE,
  FIRST_FAILURE,
  ILLEGAL,
  NO_TURN,
  RESULT_NAMES,
  WHY_SIDESTEP,
  type FailureReason,
  type Round,
} from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT } from '../core/units.ts';

/** Why a match reached its round limit. */
export interface Stalemate {
  readonly lastDamageRound: number | null;
  readonly cause:
    | 'endless-spawner'
    | 'spawner-waiting'
    | 'fighting'
    | 'strategy-errors'
    | 'failed-actions'
    | 'harmless'
    | 'blocked'
    | 'nobody-in-sight'
    | 'apart';
  /** The turns that failed in the last rounds, by reason. */
  readonly failed: Readonly<Partial<Record<FailureReason, number>>>;
}

export const CLOSING_ROUNDS = 20;

/** One team's turns in the closing rounds. `missed` ones aimed at a target that was dead or out of range. */
type TurnCounts = Record<'all' | 'mistaken' | 'missed' | 'attacking' | 'blocked' | 'aimless', number>;

/** Finds the likely cause from the last rounds before the limit. Earlier rounds are only checked for damage. */
export class StalemateDetector {
  /** Set by the round at the limit. */
  stalemate: Stalemate | undefined;
  readonly #maxRounds: number;
  readonly #turnsByTeam = new Map<number, TurnCounts>();
  readonly #failed: Partial<Record<FailureReason, number>> = {};
  /** The team of each slot in the next round. */
  #teams: readonly number[] = [];
  #lastDamageRound: number | null = null;

  constructor(maxRounds: number) {
    this.#maxRounds = maxRounds;
  }

  add(round: Round, after: Frame, stage: Stage): void {
    if (dealsDamage(round)) this.#lastDamageRound = round.number;
    if (this.#isClosing(round.number)) this.#count(round);
    if (this.#isClosing(round.number + 1)) this.#teams = Array.from(after.units.team.subarray(0, after.units.count));
    if (round.number < this.#maxRounds) return;
    this.stalemate = { lastDamageRound: this.#lastDamageRound, cause: this.#cause(after, stage), failed: this.#failed };
  }

  #isClosing(round: number | null): boolean {
    return round !== null && round > this.#maxRounds - CLOSING_ROUNDS;
  }

  #count({ turns: { count, action, result, why, target } }: Round): void {
    for (let slot = 0; slot < count; slot++) {
      if (action[slot] === NO_TURN || result[slot] === ACTOR_DEAD) continue;
      const turns = this.#turnsByTeam.get(this.#teams[slot]) ?? this.#addTeam(this.#teams[slot]);
      turns.all++;
      if (result[slot] >= ILLEGAL) turns.mistaken++;
      else if (result[slot] === BLOCKED || result[slot] === CELL_TAKEN || why[slot] === WHY_SIDESTEP) turns.blocked++;
      else if (result[slot] >= FIRST_FAILURE) turns.missed++;
      else if (action[slot] === ATTACK && result[slot] === DONE) turns.attacking++;
      else if (target[slot] === NO_UNIT) turns.aimless++;
      if (result[slot] < FIRST_FAILURE) continue;
      const reason = RESULT_NAMES[result[slot]] as FailureReason;
      this.#failed[reason] = (this.#failed[reason] ?? 0) + 1;
    }
  }

  #addTeam(team: number): TurnCounts {
    const turns = { all: 0, mistaken: 0, missed: 0, attacking: 0, blocked: 0, aimless: 0 };
    this.#turnsByTeam.set(team, turns);
    return turns;
  }

  #cause({ spawners, teams, units }: Frame, stage: Stage): Stalemate['cause'] {
    const active = stage.spawners.filter((_, id) => spawners.active[id]);
    const endlessTeams = new Set(active.filter(({ count }) => count < 0).map(({ team }) => team));
    const isFighting = this.#isClosing(this.#lastDamageRound);
    const noFoes = teams.alive.filter((alive) => alive > 0).length < 2;
    if (endlessTeams.size > (isFighting || noFoes ? 0 : 1)) return 'endless-spawner';
    if (isFighting) return 'fighting';
    if (noFoes) return 'spawner-waiting';
    const byTeam = [...this.#turnsByTeam.values()];
    const total = (kind: keyof TurnCounts) => byTeam.reduce((sum, turns) => sum + turns[kind], 0);
    // Each team is judged alone, so that a large opponent cannot hide a small team's failures.
    const isCommon = (kind: keyof TurnCounts) => byTeam.some((turns) => turns[kind] > turns.all / 4);
    if (total('attacking') > 0) return 'harmless';
    if (isCommon('mistaken')) return 'strategy-errors';
    if (isCommon('missed')) return 'failed-actions';
    if (isCommon('blocked')) return 'blocked';
    const anyShortSighted = units.vision.subarray(0, units.count).some((vision) => vision !== Infinity);
    return anyShortSighted && total('aimless') > total('all') / 2 ? 'nobody-in-sight' : 'apart';
  }
}

function dealsDamage({ turns, details }: Round): boolean {
  const action = turns.action.subarray(0, turns.count);
  for (let slot = action.indexOf(ATTACK); slot >= 0; slot = action.indexOf(ATTACK, slot + 1)) {
    if (turns.damage[slot] > 0) return true;
  }
  for (const { changes } of details.values()) {
    if (changes?.some((change) => change.type === 'damage' && change.damage > 0)) return true;
  }
  return false;
}
