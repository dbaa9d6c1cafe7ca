// From a batch's input and a match's key to the scenario that is played.
import { generatedMapText } from '../scenario/generated-map.ts';
import { layOut } from '../scenario/layout.ts';
import { loadScenario } from '../scenario/load.ts';
import type { Scenario, StrategySignature } from '../scenario/scenario.ts';
import { StrategyResolver } from '../scenario/strategy-resolver.ts';
import { assignStrategies } from '../scenario/use.ts';
import { rotationOf, scenarioOf, teamsOf, type BatchInput, type MatchKey } from './input.ts';
import { getOrAdd } from './totals.ts';

export class MatchScenarios {
  readonly #teamCounts = new Map<number, number>();
  /** A tournament plays each generated map many times in a row. */
  #lastGenerated: { readonly name: string; readonly scenario: Scenario } | undefined;

  constructor(private readonly input: BatchInput) {}

  /** `strategies` must have every one that plays in the match. */
  of(key: MatchKey, strategies: readonly StrategySignature[]): Scenario {
    const scenario = this.#generated(key, strategies) ?? scenarioOf(this.input, key)!;
    if (key.seating) return seated(scenario, key.seating.strategies, strategies);
    if (!this.input.rotate) return scenario;
    const teamCount = getOrAdd(this.#teamCounts, key.variant, () => teamsOf(scenario).length);
    return { ...scenario, rules: { ...scenario.rules, rotate: rotationOf(key.seed, teamCount) } };
  }

  #generated({ seed, variant, swapped }: MatchKey, strategies: readonly StrategySignature[]): Scenario | undefined {
    const changes = this.input.generatedMaps?.[variant];
    if (!changes) return undefined;
    const name = [seed, variant, swapped].join();
    if (this.#lastGenerated?.name !== name) {
      const options = { ...changes, swap: swapped && changes.swap, strategies };
      this.#lastGenerated = { name, scenario: loadScenario(generatedMapText(String(seed)), options).scenario };
    }
    return this.#lastGenerated.scenario;
  }
}

/** Gives each team, in order, the strategy of its seat and that strategy's name. Null leaves a team as it is. */
export function seated(
  scenario: Scenario,
  seats: readonly (string | null)[],
  strategies: readonly StrategySignature[],
): Scenario {
  const layout = layOut(scenario);
  const names = new Map(layout.teams.flatMap((team, seat) => (seats[seat] ? [[team, seats[seat]] as const] : [])));
  const resolver = new StrategyResolver(scenario, strategies, () => false, true);
  const uses = Array.from(names, ([team, name]) => `${team}=${name}`);
  const assigned = assignStrategies(scenario, layout, resolver, uses);
  const length = Math.max(scenario.teams.length, layout.teams.at(-1)! + 1);
  const teams = Array.from({ length }, (_, team) => ({
    ...assigned.teams[team],
    ...(names.has(team) && { name: names.get(team) }),
  }));
  return { ...assigned, teams };
}
