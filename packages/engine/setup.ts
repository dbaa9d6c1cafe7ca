import type { NamedAbility } from '../core/ability.ts';
import { ArenaError } from '../core/errors.ts';
import { SPRING } from '../core/grid.ts';
import type { Intervention } from '../core/intervention.ts';
import type { Stage, StageStrategy, UnitKind } from '../core/stage.ts';
import { didYouMean } from '../core/suggest.ts';
import { TRACE_CAPS } from '../core/trace.ts';
import { abilitiesOf } from '../scenario/abilities.ts';
import { layOut } from '../scenario/layout.ts';
import type { Layout, Params, Scenario, UnitTemplate } from '../scenario/scenario.ts';
import type { Point, StrategyTraits } from './strategy.ts';
import { clipped } from './untrusted.ts';

const UNIT_ICON = '●';
const SPAWNER_ICON = '▣';
/** How many of a strategy's declared abilities go on record when they give it nothing. */
const MOST_DECLARED = 64;

type KnownStrategies = ReadonlyMap<string, StrategyTraits>;

/** All that the engine knows before round 0 and never changes. */
export interface MatchSetup {
  readonly scenario: Scenario;
  readonly stage: Stage;
  readonly layout: Layout;
  /** By index into `Scenario.units`. */
  readonly kindOfGroup: readonly number[];
  /** By kind: its strategy's parameters, with what the scenario sets. */
  readonly params: readonly Params[];
  /** By index into `Stage.strategies`. The pawn has none. */
  readonly strategies: readonly (StrategyTraits | undefined)[];
  /** False if every unit is a pawn at all times. */
  readonly hasBots: boolean;
  readonly abilities: ReadonlyMap<string, NamedAbility>;
  readonly springs: readonly Point[];
}

export function setUpMatch(
  { scenario, interventions }: { readonly scenario: Scenario; readonly interventions: readonly Intervention[] },
  known: KnownStrategies,
): MatchSetup {
  const layout = layOut(scenario);
  const table = new KindTable(known);
  const spawners = layout.spawners.map((index) => {
    const { at, icon = SPAWNER_ICON, delay, count, unit } = scenario.spawners[index];
    return { at, team: unit.team, icon, delay, count, kind: table.kindOf(unit) };
  });
  const kindOfGroup = scenario.units.map((group) => table.kindOf(group));
  for (const change of interventions) if (change.type === 'strategy') table.strategyOf(change.strategy);

  const strategies = table.names.map((name) => stageStrategy(scenario, name, known.get(name)));
  const abilities = namedAbilities(scenario, [...strategies, ...table.kinds]);
  const { turns, order, moves } = scenario.rules;
  const stage: Stage = {
    name: scenario.name,
    width: scenario.map.width,
    height: scenario.map.height,
    terrain: layout.terrain,
    turns,
    order,
    moves,
    teams: layout.teams.map((team) => ({ team, ...scenario.teams[team] })),
    kinds: table.kinds,
    spawners,
    strategies,
    abilities,
    unlockCrystals: scenario.crystals.unlock,
  };
  return {
    scenario,
    stage,
    layout,
    kindOfGroup,
    params: table.params,
    strategies: table.names.map((name) => known.get(name)),
    hasBots: table.names.some((name) => known.has(name)),
    abilities: new Map(abilities.map((ability) => [ability.name, ability])),
    springs: springsOf(stage),
  };
}

/** Numbers the kinds and strategies in the order in which they first appear. */
class KindTable {
  readonly kinds: UnitKind[] = [];
  readonly params: Params[] = [];
  readonly names: string[] = [];
  private readonly kindByContent = new Map<string, number>();
  private readonly known: KnownStrategies;

  constructor(known: KnownStrategies) {
    this.known = known;
  }

  strategyOf(name: string): number {
    if (name !== 'pawn' && !this.known.has(name)) {
      const hint = didYouMean(name, ['pawn', ...this.known.keys()]);
      throw new ArenaError('strategy', `The strategy "${name}" is not loaded.${hint}`, undefined, {
        kind: 'strategy-not-loaded',
        strategy: name,
      });
    }
    if (!this.names.includes(name)) this.names.push(name);
    return this.names.indexOf(name);
  }

  kindOf(template: UnitTemplate): number {
    const { name, hp, atk, def, range, speed, vision = Infinity, energy, params = {}, abilities = [] } = template;
    const kind: UnitKind = {
      ...(name !== undefined && { name }),
      icon: template.icon ?? this.known.get(template.strategy)?.icon ?? UNIT_ICON,
      strategy: this.strategyOf(template.strategy),
      stats: { hp, maxHp: hp, atk, def, range, speed, vision, energy },
      abilities,
    };
    const content = JSON.stringify([kind, params]);
    if (!this.kindByContent.has(content)) {
      this.kindByContent.set(content, this.kinds.length);
      this.kinds.push(kind);
      this.params.push({ ...this.known.get(template.strategy)?.params, ...params });
    }
    return this.kindByContent.get(content)!;
  }
}

function stageStrategy({ rules }: Scenario, name: string, { abilities = [] }: StrategyTraits = {}): StageStrategy {
  if (rules.abilities !== 'granted' || abilities.length === 0) return { name, abilities: [...abilities] };
  // Nothing has checked these names, as none of them needs to exist.
  const declared = abilities.slice(0, MOST_DECLARED).map((ability) => clipped(ability, TRACE_CAPS.nameLength));
  return { name, abilities: [], declared };
}

function namedAbilities(scenario: Scenario, holders: readonly { abilities: readonly string[] }[]): NamedAbility[] {
  const known = new Map(Object.entries(abilitiesOf(scenario)));
  return [...new Set(holders.flatMap(({ abilities }) => abilities))].map((name) => {
    const ability = known.get(name);
    if (ability) return { name, ...ability };
    const hint = didYouMean(name, known.keys());
    throw new ArenaError(
      'strategy',
      `No ability is called "${name}".${hint} A scenario defines its own in "abilities".`,
    );
  });
}

function springsOf({ terrain, width }: Stage): Point[] {
  const springs: Point[] = [];
  for (let cell = terrain.indexOf(SPRING); cell >= 0; cell = terrain.indexOf(SPRING, cell + 1)) {
    springs.push({ x: cell % width, y: Math.floor(cell / width) });
  }
  return springs;
}

export function canSplit({ abilities }: Stage): boolean {
  return abilities.some(({ effect }) => effect === 'split');
}
