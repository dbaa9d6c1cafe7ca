import { canSplit, type MatchSetup } from './cast.ts';

/**
 * Numbers the teams for the nearest-enemy search, whose cost grows with the bits of the highest rank.
 * Teams that can never have a second unit all share rank 0.
 */
export function rankTeams({ stage, layout }: MatchSetup): {
  rankOfTeam: Uint16Array;
  rankBits: number;
  lonerRank: number;
} {
  const mostUnits = new Float64Array((stage.teams.at(-1)?.team ?? 0) + 1);
  for (let id = 0; id < layout.units.count; id++) mostUnits[layout.units.team[id]]++;
  for (const { team } of stage.spawners) mostUnits[team] = Infinity;
  const bands = canSplit(stage) ? stage.teams : stage.teams.filter(({ team }) => mostUnits[team] > 1);
  const firstRank = bands.length < stage.teams.length ? 1 : 0;
  const rankOfTeam = new Uint16Array(mostUnits.length);
  bands.forEach(({ team }, nth) => (rankOfTeam[team] = firstRank + nth));
  return { rankOfTeam, rankBits: 32 - Math.clz32(Math.max(1, firstRank + bands.length - 1)), lonerRank: firstRank - 1 };
}
