// The rules for other people's bots: which of them hold in a match, and how many bots it may start.
import { ArenaError, optionError } from '../core/errors.ts';
import { DEFAULT_FUEL } from '../core/limits.ts';
import { formatCount } from '../core/text.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Header } from '../replay/replay.ts';
import { layOut } from '../scenario/layout.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'fuel-needs-sandbox': object;
    'replay-raises-fuel': { readonly fuel: number };
  }
}

/** Sandboxes and processes together. */
export const MOST_BOT_INSTANCES = 64;

/** A rule that does not hold is absent. */
export type ContestRules = Pick<MatchInput, 'forfeit' | 'sandbox' | 'fuel'>;

export function contestRulesIn({ forfeit, sandbox, fuel }: ContestRules) {
  return { ...(forfeit && { forfeit }), ...(sandbox && { sandbox }), ...(sandbox && fuel !== undefined && { fuel }) };
}

/**
 * The rules for a new match, or for that of the replay with this header. A replay can turn the sandbox on but never off,
 * and cannot give more than the default fuel. The sandbox adds nothing to the rules of a replay that was recorded without it.
 */
export function contestRules(asked: ContestRules, recorded?: Header, file?: string): ContestRules {
  const rules = contestRulesIn(recorded ?? { ...asked, forfeit: asked.sandbox, fuel: DEFAULT_FUEL });
  const sandbox = asked.sandbox || rules.sandbox;
  if (asked.fuel !== undefined && !sandbox)
    throw optionError('fuel', String(asked.fuel), 'Fuel is counted only in the sandbox.', {
      kind: 'fuel-needs-sandbox',
    });
  const { fuel = 0 } = rules;
  if (asked.fuel === undefined && fuel > DEFAULT_FUEL) {
    const problem = `It was played with ${formatCount(fuel)} fuel, and a file cannot raise the default of ${formatCount(DEFAULT_FUEL)}.`;
    throw ArenaError.at('limit', problem, { file }, { kind: 'replay-raises-fuel', fuel });
  }
  return contestRulesIn({ forfeit: asked.forfeit || rules.forfeit, sandbox, fuel: asked.fuel ?? rules.fuel });
}

/** For each of these strategies, the most teams that can play it in a match. Throws if that makes too many instances. */
export function countInstances(
  { scenario, interventions }: Pick<MatchInput, 'scenario' | 'interventions'>,
  strategies: readonly string[],
): Map<string, number> {
  const { units, spawners, teams } = layOut(scenario);
  const seats = new Map(strategies.map((name) => [name, new Set<number>()]));
  const seatsOfGroup = scenario.units.map(({ strategy }) => seats.get(strategy));
  for (let id = 0; id < units.count; id++) seatsOfGroup[units.group[id]]?.add(units.team[id]);
  for (const { unit } of spawners.map((index) => scenario.spawners[index])) seats.get(unit.strategy)?.add(unit.team);
  for (const change of interventions) {
    // The team of a unit that is born later is not known yet, so it counts as one of its own.
    if (change.type === 'strategy')
      seats.get(change.strategy)?.add(change.unit < units.count ? units.team[change.unit] : -1 - change.unit);
  }
  const counts = new Map(Array.from(seats, ([name, { size }]) => [name, Math.min(size, teams.length)]));
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  if (total <= MOST_BOT_INSTANCES) return counts;
  const problem = `Each team needs a sandbox or a process for its bot. That makes ${formatCount(total)}, past the limit of ${MOST_BOT_INSTANCES} in a match.`;
  throw new ArenaError('limit', problem);
}
