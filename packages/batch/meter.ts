import type { Frame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import { ERROR, FIXED_WHYS, ILLEGAL, NO_TURN, WHY_FOREST, whyOf, type Ending, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { UnitReport, type RowObserver, type TeamSummary } from '../tools/unit-report.ts';
import { withRoomFor } from '../tools/unit-tallies.ts';
import { FailureLog } from './failure-log.ts';
import { addCount, addReason, getOrAdd, StrategyTotals } from './totals.ts';
import type { MatchRecord, TeamRecord } from './match-record.ts';
import { keyOf, type MatchKey } from './input.ts';

/** Measures one match as it is played. */
export class MatchMeter {
  readonly #stage: Stage;
  readonly #report: UnitReport;
  readonly #habits = new UnitHabits();
  readonly #match: MatchKey;
  readonly #failures: FailureLog | undefined;
  #frame!: Frame;
  #rounds = 0;
  #mistake: MatchRecord['mistake'];
  #forfeits: MatchRecord['forfeits'];

  constructor(stage: Stage, match: MatchKey) {
    this.#stage = stage;
    this.#match = match;
    this.#failures = match.seating && new FailureLog();
    this.#report = new UnitReport(stage, (round, rowBySlot, rowById) => {
      this.#habits.add(round, rowBySlot, rowById);
      this.#failures?.add(round, (slot) => this.#report.unitOfRow(rowBySlot[slot]));
    });
  }

  add(round: Round, after: Frame): void {
    this.#report.add(round, after);
    this.#frame = after;
    this.#rounds = round.number;
    this.#mistake ??= mistakeIn(round);
    if (round.forfeits) (this.#forfeits ??= []).push(...round.forfeits);
  }

  finish({ outcome, winner, fuel = [] }: Ending): MatchRecord {
    const summaries = this.#report.teams();
    const failures = this.#failures;
    const hash = hashFrame(this.#stage, this.#frame);
    return {
      ...keyOf(this.#match),
      outcome,
      winner,
      rounds: this.#rounds,
      hash,
      teams: this.#teams(summaries),
      mistake: this.#mistake,
      forfeits: this.#forfeits,
      conduct:
        failures &&
        summaries.map(({ team, roundsSurvived }) => ({
          rounds: roundsSurvived,
          failures: failures.of(team),
          fuel: fuel.find((own) => own.team === team),
        })),
    };
  }

  #teams(summaries: readonly TeamSummary[]): TeamRecord[] {
    const { units, teams } = this.#frame;
    const hpByTeam = new Map<number, number>();
    for (let slot = 0; slot < units.count; slot++) addCount(hpByTeam, units.team[slot], units.hp[slot]);
    const byStrategy = this.#strategies();
    return summaries.map(({ team, place }) => ({
      team,
      place,
      alive: teams.alive[team],
      hp: hpByTeam.get(team) ?? 0,
      kills: teams.kills[team],
      deaths: teams.deaths[team],
      strategies: [...(byStrategy.get(team) ?? [])].map(([strategy, totals]) => totals.toRecord(strategy)),
    }));
  }

  #strategies(): Map<number, Map<string, StrategyTotals>> {
    const byTeam = new Map<number, Map<string, StrategyTotals>>();
    for (const story of this.#report.units()) {
      const { turns, idle, failed, roundsSurvived: rounds, damageDealt: dealt, damageTaken: taken } = story;
      const killedBy: [number, number][] = story.killedBy ? [[story.killedBy.team, 1]] : [];
      const byStrategy = getOrAdd(byTeam, story.team, () => new Map<string, StrategyTotals>());
      const totals = getOrAdd(byStrategy, story.strategy, () => new StrategyTotals());
      totals.add({ units: 1, rounds, turns, dealt, taken, killedBy, idle, failed, ...this.#habits.of(story.row) });
    }
    return byTeam;
  }
}

/** The fixed whys before `forest` are ones that a strategy states. The rest are the engine's. */
const COMMON_WHYS = FIXED_WHYS.slice(0, WHY_FOREST);

/** Each unit's stated whys, crystals and healing, by its row in the report. */
class UnitHabits {
  /** A count for each row and common why. Armies state these in every turn, so they go in no map. */
  #commonWhys = new Int32Array(0);
  readonly #ownWhys = new Map<number, Map<string, number>>();
  readonly #crystals = new Map<number, number>();
  readonly #healing = new Map<number, number>();

  readonly add: RowObserver = (round, rowBySlot, rowById) => {
    const { action, why, count } = round.turns;
    for (let slot = 0; slot < count; slot++) {
      if (action[slot] === NO_TURN) continue;
      if (why[slot] < WHY_FOREST) {
        const index = rowBySlot[slot] * WHY_FOREST + why[slot];
        if (index >= this.#commonWhys.length) this.#commonWhys = withRoomFor(this.#commonWhys, index);
        this.#commonWhys[index]++;
      } else if (why[slot] >= FIXED_WHYS.length) {
        addReason(
          getOrAdd(this.#ownWhys, rowBySlot[slot], () => new Map<string, number>()),
          whyOf(round, slot),
          1,
        );
      }
    }
    for (const { changes = [] } of [
      { changes: round.opening },
      ...round.details.values(),
      { changes: round.closing },
    ]) {
      for (const change of changes) {
        if (change.type === 'heal') addCount(this.#healing, rowById[change.unit], change.amount);
        else if (change.type === 'pickup') addCount(this.#crystals, rowById[change.unit]);
      }
    }
  };

  of(row: number) {
    const common = COMMON_WHYS.map((why, code) => [why, this.#commonWhys[row * WHY_FOREST + code]] as const);
    const whys = [...common.filter(([, turns]) => turns > 0), ...(this.#ownWhys.get(row) ?? [])];
    return { whys, crystals: this.#crystals.get(row) ?? 0, healing: this.#healing.get(row) ?? 0 };
  }
}

/** The turns that a forfeit costs are no mistakes. */
function mistakeIn({ number, details, turns, plans, forfeits }: Round): MatchRecord['mistake'] {
  const failedPlan = plans?.find(({ message }) => message !== undefined);
  if (failedPlan) return { round: number, message: failedPlan.message!, source: failedPlan.source };
  for (const [slot, { message = '', source }] of details) {
    if (turns.result[slot] !== ERROR && turns.result[slot] !== ILLEGAL) continue;
    if (!forfeits?.some((forfeit) => forfeit.message === message)) return { round: number, message, source };
  }
  return undefined;
}
