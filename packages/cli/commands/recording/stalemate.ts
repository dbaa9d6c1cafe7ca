import type { Frame } from '../../../core/frame.ts';
import { ATTACK, BLOCKED, CELL_TAKEN, DONE, ILLEGAL, NO_TURN, WHY_SIDESTEP, type Round } from '../../../core/round.ts';
import type { Stage } from '../../../core/stage.ts';
import { formatCount } from '../../../core/text.ts';
import { NO_UNIT } from '../../../core/units.ts';

const CAUSES = {
  'endless-spawner': 'a spawner with no limit keeps its team in the match. Give it a count.',
  'spawner-waiting': 'a team has only a spawner left, which is slow or has no free cell beside it.',
  fighting: 'the fight was still going on. Raise --rounds.',
  'strategy-errors': 'a strategy keeps failing.',
  harmless: 'the attacks deal no damage. Give the units an atk above 0.',
  blocked: 'the units are blocked. Pawns do not walk round obstacles; the strategy "soldier" does.',
  'nobody-in-sight': 'nobody has an enemy in sight. Raise their vision, or use "soldier", which scouts.',
  apart: 'the units do not come to blows. They may need more rounds, or keep away from each other.',
} as const;

/** Why a match reached its round limit. */
export interface Stalemate {
  readonly lastDamageRound: number | null;
  readonly cause: keyof typeof CAUSES;
}

const CLOSING_ROUNDS = 20;

/** Judges by the last rounds before the limit. Earlier ones cost only a look for damage. */
export class StalemateWatch {
  /** Set by the round at the limit. */
  stalemate: Stalemate | undefined;
  readonly #maxRounds: number;
  readonly #turns = { all: 0, failing: 0, attacking: 0, blocked: 0, aimless: 0 };
  #lastDamageRound: number | null = null;

  constructor(maxRounds: number) {
    this.#maxRounds = maxRounds;
  }

  add(round: Round, after: Frame, stage: Stage): void {
    if (dealsDamage(round)) this.#lastDamageRound = round.number;
    if (this.#isClosing(round.number)) this.#tally(round);
    if (round.number < this.#maxRounds) return;
    this.stalemate = { lastDamageRound: this.#lastDamageRound, cause: this.#cause(after, stage) };
  }

  #isClosing(round: number | null): boolean {
    return round !== null && round > this.#maxRounds - CLOSING_ROUNDS;
  }

  #tally({ turns: { count, action, result, why, target } }: Round): void {
    const turns = this.#turns;
    for (let slot = 0; slot < count; slot++) {
      if (action[slot] === NO_TURN) continue;
      turns.all++;
      if (result[slot] >= ILLEGAL) turns.failing++;
      else if (result[slot] === BLOCKED || result[slot] === CELL_TAKEN || why[slot] === WHY_SIDESTEP) turns.blocked++;
      else if (action[slot] === ATTACK && result[slot] === DONE) turns.attacking++;
      else if (target[slot] === NO_UNIT) turns.aimless++;
    }
  }

  #cause({ spawners, teams, units }: Frame, stage: Stage): Stalemate['cause'] {
    const active = stage.spawners.filter((_, id) => spawners.active[id]);
    const endlessTeams = new Set(active.filter(({ count }) => count < 0).map(({ team }) => team));
    const isFighting = this.#isClosing(this.#lastDamageRound);
    const noFoes = teams.alive.filter((alive) => alive > 0).length < 2;
    if (endlessTeams.size > (isFighting || noFoes ? 0 : 1)) return 'endless-spawner';
    if (isFighting) return 'fighting';
    if (noFoes) return 'spawner-waiting';
    const { all, failing, attacking, blocked, aimless } = this.#turns;
    if (attacking > 0) return 'harmless';
    if (failing > all / 4) return 'strategy-errors';
    if (blocked > all / 4) return 'blocked';
    const anyShortSighted = units.vision.subarray(0, units.count).some((vision) => vision !== Infinity);
    return anyShortSighted && aimless > all / 2 ? 'nobody-in-sight' : 'apart';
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

export function describeStalemate({ lastDamageRound, cause }: Stalemate): string {
  const damage =
    lastDamageRound === null ? 'No damage was dealt' : `The last damage was in round ${formatCount(lastDamageRound)}`;
  return `${damage}. Likely cause: ${CAUSES[cause]}`;
}
