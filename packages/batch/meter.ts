import type { Frame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import { ERROR, ILLEGAL, type Ending, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { UnitReport } from '../tools/unit-report.ts';
import { addCount, getOrAdd, StrategyTotals } from './totals.ts';
import type { MatchRecord, TeamRecord } from './match-record.ts';
import type { MatchKey } from './input.ts';

/** Measures one match as it is played. */
export class MatchMeter {
  readonly #stage: Stage;
  readonly #report: UnitReport;
  #frame!: Frame;
  #rounds = 0;
  #mistake: MatchRecord['mistake'];
  #forfeits: MatchRecord['forfeits'];

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#report = new UnitReport(stage);
  }

  add(round: Round, after: Frame): void {
    this.#report.add(round, after);
    this.#frame = after;
    this.#rounds = round.number;
    this.#mistake ??= mistakeIn(round);
    if (round.forfeits) (this.#forfeits ??= []).push(...round.forfeits);
  }

  finish({ seed, variant }: MatchKey, { outcome, winner }: Ending): MatchRecord {
    const hash = hashFrame(this.#stage, this.#frame);
    return {
      seed,
      variant,
      outcome,
      winner,
      rounds: this.#rounds,
      hash,
      teams: this.#teams(),
      mistake: this.#mistake,
      forfeits: this.#forfeits,
    };
  }

  #teams(): TeamRecord[] {
    const { units, teams } = this.#frame;
    const hpByTeam = new Map<number, number>();
    for (let slot = 0; slot < units.count; slot++) addCount(hpByTeam, units.team[slot], units.hp[slot]);
    const squads = this.#squads();
    return this.#report.teams().map(({ team, place }) => ({
      team,
      place,
      alive: teams.alive[team],
      hp: hpByTeam.get(team) ?? 0,
      kills: teams.kills[team],
      deaths: teams.deaths[team],
      squads: [...(squads.get(team) ?? [])].map(([strategy, totals]) => totals.toRecord(strategy)),
    }));
  }

  #squads(): Map<number, Map<string, StrategyTotals>> {
    const byTeam = new Map<number, Map<string, StrategyTotals>>();
    for (const story of this.#report.units()) {
      const { turns, idle, failed, roundsSurvived: rounds, damageDealt: dealt, damageTaken: taken } = story;
      const killedBy: [number, number][] = story.killedBy ? [[story.killedBy.team, 1]] : [];
      const squads = getOrAdd(byTeam, story.team, () => new Map<string, StrategyTotals>());
      const totals = getOrAdd(squads, story.strategy, () => new StrategyTotals());
      totals.add({ units: 1, rounds, turns, dealt, taken, killedBy, idle, failed });
    }
    return byTeam;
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
