// Plays on from a fork's round with many seeds, and counts each team's wins.
import type { Seeds } from '../batch/seeds.ts';
import { wilsonInterval, type Interval } from '../batch/statistics.ts';
import { addCount, getOrAdd } from '../batch/totals.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { MatchResult } from '../replay/replay.ts';
import type { ForkPoint } from '../tools/fork-changes.ts';
import type { MatchRunner } from '../tools/match-runner.ts';
import { runMatch } from '../tools/run-match.ts';
import type { RoundProgress, TaskOptions } from './options.ts';

type MatchEnd = Pick<MatchResult, 'rounds' | 'outcome' | 'winner' | 'stop' | 'forfeits'>;

export interface SeedsProgress {
  readonly finished: number;
  readonly total: number;
}

export interface SeedsTally {
  /** One for each seed that was played to its end, or to a hang or a crash. */
  readonly matches: readonly (MatchEnd & { readonly seed: string })[];
  /** `bots` are the users' strategies that the team plays on with. The interval is the win rate's. */
  readonly teams: readonly (Interval & {
    readonly team: number;
    readonly bots: readonly string[];
    readonly wins: number;
    readonly winRate: number;
  })[];
}

/** `first` is how the first seed's match ended. It has been played already, to check that the fork shares its past. */
export async function playSeeds(
  runner: MatchRunner,
  point: ForkPoint,
  seeds: Seeds,
  first: MatchEnd,
  inputFor: (seed: string) => MatchInput,
  { signal, onProgress }: TaskOptions<RoundProgress & SeedsProgress>,
): Promise<SeedsTally> {
  async function play(input: MatchInput): Promise<MatchEnd> {
    const [lastRound, finished] = [input.scenario.rules.maxRounds, matches.length];
    const forfeits: NonNullable<MatchEnd['forfeits']>[number][] = [];
    let rounds = 0;
    const { ending, stop } = await runMatch(
      runner,
      input,
      [
        () => (round) => {
          rounds = round.number;
          forfeits.push(...(round.forfeits ?? []));
          onProgress?.({ round: rounds, lastRound, finished, total: seeds.count });
        },
      ],
      signal,
    );
    return { ...ending, rounds, stop, forfeits };
  }

  const matches: (MatchEnd & { seed: string })[] = [];
  const wins = new Map<number | null, number>();
  for (let index = 0; index < seeds.count; index++) {
    const seed = String(seeds.at(index));
    const { rounds, outcome, winner, stop, forfeits } = index === 0 ? first : await play(inputFor(seed));
    if (stop?.cause === 'interrupted') break;
    matches.push({ seed, rounds, outcome, winner, stop, forfeits: forfeits?.length ? forfeits : undefined });
    addCount(wins, winner);
    if (signal?.aborted) break;
  }
  const bots = botsByTeam(runner, point, inputFor(String(seeds.at(0))));
  const teams = point.stage.teams.map(({ team }) => {
    const won = wins.get(team) ?? 0;
    const rate = { winRate: won / Math.max(1, matches.length), ...wilsonInterval(won, matches.length) };
    return { team, bots: [...(bots.get(team) ?? [])], wins: won, ...rate };
  });
  return { matches, teams };
}

function botsByTeam(
  { stamps }: MatchRunner,
  { stage, frame, round }: ForkPoint,
  { scenario, interventions }: MatchInput,
) {
  const bots = new Map<number, Set<string>>();
  const add = (team: number, strategy: string) => {
    if (stamps.some(({ name }) => name === strategy)) getOrAdd(bots, team, () => new Set<string>()).add(strategy);
  };
  const given = new Map(
    interventions.flatMap((change) =>
      change.type === 'strategy' && change.round > round ? [[change.unit, change.strategy]] : [],
    ),
  );
  const { count, id, team, strategy } = frame.units;
  for (let slot = 0; slot < count; slot++)
    add(team[slot], given.get(id[slot]) ?? stage.strategies[strategy[slot]].name);
  for (const { unit } of scenario.spawners) add(unit.team, unit.strategy);
  return bots;
}
