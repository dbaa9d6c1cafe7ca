import { abilitiesOf } from './known-abilities.ts';
import { Mistake, quote, shorten, suggest, type KeyPath } from './mistake.ts';
import { checkParams } from './params.ts';
import type { Params, Scenario, StrategySignature, UnitGroup, UnitTemplate } from './scenario.ts';
import { findName, foldKey } from './spelling.ts';
import { renameTeams, type Recast } from './team-names.ts';

const PAWN: StrategySignature = { name: 'pawn', params: {} };

/** Looks up the strategies, parameters and abilities that a scenario's units name. */
export class StrategyResolver {
  /** The strategies that flags have changed so far. */
  private readonly recasts: Recast[] = [];
  private readonly strategies: ReadonlyMap<string, StrategySignature>;
  private readonly abilities: ReadonlyMap<string, string>;
  private readonly isSetByFlag: (path: KeyPath) => boolean;

  constructor(scenario: Scenario, strategies: readonly StrategySignature[], isSetByFlag: (path: KeyPath) => boolean) {
    this.strategies = new Map([PAWN, ...strategies].map((strategy) => [strategy.name, strategy]));
    this.abilities = new Map(Object.keys(abilitiesOf(scenario)).map((name) => [foldKey(name), name]));
    this.isSetByFlag = isSetByFlag;
  }

  findStrategy(typed: string, path: KeyPath): StrategySignature {
    const known = [...this.strategies.keys()];
    const name = findName(typed, known);
    if (name !== undefined) return this.strategies.get(name)!;
    const stem = /([^/\\]+)\.[cm]?[jt]s$/i.exec(typed)?.[1];
    const unknown = `Unknown strategy ${quote(typed)}.`;
    if (stem === undefined)
      throw new Mistake(
        path,
        `${unknown}${suggest(typed, known)} To load your own, add: --strategy ${shorten(typed)}.ts`,
      );
    const load = findName(stem, known) ? '.' : `, and load the file with: --strategy ${shorten(typed)}`;
    throw new Mistake(path, `${unknown} Give the name ${quote(stem)} here${load}`);
  }

  /** The template with its names in their own spelling, playing `replacement` if there is one. */
  bind<Template extends UnitTemplate & Pick<UnitGroup, 'team'>>(
    template: Template,
    path: KeyPath,
    replacement?: StrategySignature,
  ): Template {
    const strategy = replacement ?? this.findStrategy(template.strategy, [...path, 'strategy']);
    this.checkOwnAbilities(strategy, [...path, 'strategy']);
    const { params: written = {}, abilities: granted = [], ...rest } = template;
    const paramsPath = [...path, 'params'];
    const isReplaced = replacement
      ? foldKey(replacement.name) !== foldKey(template.strategy)
      : this.isSetByFlag([...path, 'strategy']);
    if (isReplaced) this.recasts.push({ team: template.team, before: template.strategy, after: strategy.name });
    const kept = isReplaced ? this.keptParams(written, strategy, paramsPath) : written;
    const params = checkParams(kept, strategy, paramsPath);
    const abilities = new Set(granted.map((typed, index) => this.findAbility(typed, [...path, 'abilities', index])));
    return {
      ...rest,
      strategy: strategy.name,
      ...(Object.keys(params).length > 0 && { params }),
      ...(abilities.size > 0 && { abilities: [...abilities] }),
    } as unknown as Template;
  }

  /** For a scenario whose templates are all bound. */
  withTeamsRenamed(scenario: Scenario): Scenario {
    return this.recasts.length === 0 ? scenario : renameTeams(scenario, this.recasts, [...this.strategies.keys()]);
  }

  /** A new strategy drops the parameters that it lacks, but for those that a flag has just asked for. */
  private keptParams(written: Params, { params = written }: StrategySignature, path: KeyPath): Params {
    const isKept = (name: string) =>
      findName(name, Object.keys(params)) !== undefined || this.isSetByFlag([...path, name]);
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
