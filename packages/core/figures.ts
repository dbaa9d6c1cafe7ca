import type { Frame } from './frame.ts';
import type { Stage } from './stage.ts';
import type { Stats } from './stats.ts';

export interface TeamFigures {
  readonly team: number;
  readonly alive: number;
  readonly kills: number;
  readonly deaths: number;
  readonly kd: number;
  /** The most kills by one unit, living or dead. */
  readonly topKills: number;
}

/** One unit, copied out of a frame's columns. */
export interface UnitState extends Stats {
  readonly id: number;
  readonly team: number;
  readonly name?: string;
  readonly icon: string;
  readonly strategy: string;
  readonly x: number;
  readonly y: number;
  /** Crystals taken. */
  readonly crystals: number;
  readonly kills: number;
  /** Whole rounds survived. */
  readonly lived: number;
}

export function killDeathRatio(kills: number, deaths: number): number {
  return kills / Math.max(1, deaths);
}

export function teamFigures(stage: Stage, { teams }: Frame): TeamFigures[] {
  return stage.teams.map(({ team }) => ({
    team,
    alive: teams.alive[team],
    kills: teams.kills[team],
    deaths: teams.deaths[team],
    kd: killDeathRatio(teams.kills[team], teams.deaths[team]),
    topKills: teams.topKills[team],
  }));
}

export function unitState(stage: Stage, { units }: Frame, slot: number): UnitState {
  const { name, icon } = stage.kinds[units.kind[slot]];
  const state = {
    id: units.id[slot],
    team: units.team[slot],
    icon,
    strategy: stage.strategies[units.strategy[slot]].name,
    x: units.x[slot],
    y: units.y[slot],
    hp: units.hp[slot],
    maxHp: units.maxHp[slot],
    atk: units.atk[slot],
    def: units.def[slot],
    range: units.range[slot],
    speed: units.speed[slot],
    vision: units.vision[slot],
    energy: units.energy[slot],
    crystals: units.crystals[slot],
    kills: units.kills[slot],
    lived: units.lived[slot],
  };
  return name === undefined ? state : Object.assign(state, { name });
}

/** The names of a unit's abilities: its strategy's, then those that the scenario grants. */
export function abilityNames(stage: Stage, { units }: Frame, slot: number): string[] {
  return [
    ...new Set([...stage.strategies[units.strategy[slot]].abilities, ...stage.kinds[units.kind[slot]].abilities]),
  ];
}
