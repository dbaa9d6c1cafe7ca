import { abilitiesOf } from './abilities.ts';
import { SEAT_ABILITIES } from './abilities.ts';
import { Mistake, quote, shorten, suggest, type KeyPath } from './mistake.ts';
import { checkParams } from './params.ts';
import type { Params, Scenario, StrategySignature, UnitGroup, UnitTemplate } from './scenario.ts';
import { findName, foldKey } from './spelling.ts';

/** A template's strategy before and after an option changed it. After `set`, `before` is the new one too. */
interface StrategyChange {
  readonly team: UnitGroup['team'];
  readonly before: string;
  readonly after: string;
}

const PAWN: StrategySignature = { name: 'pawn', params: {} };

/** Looks up the strategies, parameters and abilities that a scenario's units name. */
export class StrategyResolver {
  /** The strategies that options have changed so far. */
  private readonly changes: StrategyChange[] = [];
  private readonly strategies: ReadonlyMap<string, StrategySignature>;
  private readonly abilities: ReadonlyMap<string, string>;
  private readonly isSetByOption: (path: KeyPath) => boolean;
  private readonly areGranted: boolean;
  private readonly writesSeats: boolean;

  constructor(
    scenario: Scenario,
    strategies: readonly StrategySignature[],
    isSetByOption: (path: KeyPath) => boolean,
    writesSeats: boolean,
  ) {
    this.strategies = new Map([PAWN, ...strategies].map((strategy) => [strategy.name, strategy]));
    this.abilities = new Map(Object.keys(abilitiesOf(scenario)).map((name) => [foldKey(name), name]));
    this.isSetByOption = isSetByOption;
    this.areGranted = scenario.rules.abilities === 'granted';
    this.writesSeats = writesSeats && this.areGranted;
  }

  findStrategy(typed: string, path: KeyPath): StrategySignature {
    const known = [...this.strategies.keys()];
    const name = findName(typed, known);
    if (name !== undefined) return this.strategies.get(name)!;
    const stem = /([^/\\]+)\.[cm]?[jt]s$/i.exec(typed)?.[1];
    const unknown = `Unknown strategy ${quote(typed)}.`;
    const problem = unknown + (stem === undefined ? suggest(typed, known) : ` Give the name ${quote(stem)} here.`);
    if (stem !== undefined && findName(stem, known)) throw new Mistake(path, problem);
    const file = stem === undefined ? `${shorten(typed)}.ts` : shorten(typed);
    throw new Mistake(path, problem, { details: { kind: 'unknown-strategy', file } });
  }

  /** Returns the template with its names spelled as they are defined. `replacement`, if given, becomes its strategy. */
  bind<Template extends UnitTemplate & Pick<UnitGroup, 'team'>>(
    template: Template,
    path: KeyPath,
    replacement?: StrategySignature,
  ): Template {
    const strategy = replacement ?? this.findStrategy(template.strategy, [...path, 'strategy']);
    if (!this.areGranted) this.checkOwnAbilities(strategy, [...path, 'strategy']);
    const { params: written = {}, abilities: granted = [], seat: _, ...rest } = template;
    const paramsPath = [...path, 'params'];
    const isReplaced = replacement
      ? foldKey(replacement.name) !== foldKey(template.strategy)
      : this.isSetByOption([...path, 'strategy']);
    if (isReplaced) this.changes.push({ team: template.team, before: template.strategy, after: strategy.name });
    const kept = isReplaced ? this.keptParams(written, strategy, paramsPath) : written;
    const params = checkParams(kept, strategy, paramsPath);
    const abilities = new Set(granted.map((typed, index) => this.findAbility(typed, [...path, 'abilities', index])));
    const seat = findSeat(template, path);
    if (this.writesSeats) for (const ability of SEAT_ABILITIES.get(seat)!) abilities.add(ability);
    // Without a note of the seat, loading the result again would take the new strategy's for it.
    const apparent = findSeat({ strategy: strategy.name }, path);
    const isDisguised = this.writesSeats && apparent !== seat && SEAT_ABILITIES.get(apparent)!.length > 0;
    return {
      ...rest,
      strategy: strategy.name,
      ...(Object.keys(params).length > 0 && { params }),
      ...(abilities.size > 0 && { abilities: [...abilities] }),
      ...((isDisguised || template.seat !== undefined) && { seat }),
    } as unknown as Template;
  }

  /** Call it once every template is bound. */
  withTeamsRenamed(scenario: Scenario): Scenario {
    return this.changes.length === 0 ? scenario : renameTeams(scenario, this.changes, [...this.strategies.keys()]);
  }

  /** A new strategy drops the parameters that it lacks, unless an option has just set them. */
  private keptParams(written: Params, { params = written }: StrategySignature, path: KeyPath): Params {
    const isKept = (name: string) =>
      findName(name, Object.keys(params)) !== undefined || this.isSetByOption([...path, name]);
    return Object.fromEntries(Object.entries(written).filter(([name]) => isKept(name)));
  }

  private findAbility(typed: string, path: KeyPath): string {
    const name = this.abilities.get(foldKey(typed));
    if (name !== undefined) return name;
    throw new Mistake(path, `Unknown ability ${quote(typed)}.${suggest(typed, [...this.abilities.values()])}`);
  }

  private checkOwnAbilities({ name, abilities = [] }: StrategySignature, path: KeyPath): void {
    const missing = abilities.find((ability) => this.abilities.get(foldKey(ability)) !== ability);
    if (missing === undefined) return;
    const problem = `The strategy ${quote(name)} needs the ability ${quote(missing)}, which "abilities" does not define.`;
    throw new Mistake(path, problem + suggest(missing, [...this.abilities.values()]));
  }
}

/** The built-in strategy whose seat a template has. A user's strategy that the file names sits in a pawn's. */
function findSeat({ seat, strategy }: Pick<UnitTemplate, 'seat' | 'strategy'>, path: KeyPath): string {
  const seats = [...SEAT_ABILITIES.keys()];
  const name = findName(seat ?? strategy, seats);
  if (name !== undefined || seat === undefined) return name ?? PAWN.name;
  throw new Mistake([...path, 'seat'], `No built-in strategy is called ${quote(seat)}.${suggest(seat, seats)}`);
}

/**
 * A team that is named after a strategy takes the name of the one that replaces it, or "Blinker won" would credit the
 * wrong one. It goes by its number when another team has that name.
 */
function renameTeams(scenario: Scenario, changes: readonly StrategyChange[], strategies: readonly string[]): Scenario {
  const templates = [...scenario.units, ...scenario.spawners.map(({ unit }) => unit)];
  const played = new Set(templates.map(({ team, strategy }) => `${team} ${foldKey(strategy)}`));
  const known = new Set(strategies.map(foldKey));
  const newNames = new Map<StrategyChange['team'], string>();
  for (const { team, before, after } of changes) {
    const name = foldKey((team !== 'each' && scenario.teams[team]?.name) || '');
    if ((known.has(name) || name === foldKey(before)) && !played.has(`${team} ${name}`)) newNames.set(team, after);
  }
  const taken = new Set(scenario.teams.flatMap(({ name = '' }, team) => (newNames.has(team) ? [] : foldKey(name))));
  const teams = scenario.teams.map((written, team) => {
    const name = newNames.get(team);
    if (name === undefined) return written;
    const isTaken = taken.has(foldKey(name));
    taken.add(foldKey(name));
    return { ...(!isTaken && { name }), ...(written.color && { color: written.color }) };
  });
  return { ...scenario, teams };
}
