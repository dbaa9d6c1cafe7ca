import type { Frame } from './frame.ts';
import type { Round } from './round.ts';

/** Copies a borrowed round. If it has a rewind, the copy uses `after` as its frame, so keep that too. */
export function copyRound(round: Round, after: Frame): Round {
  const { count, action, result, why, direction, target, damage } = round.turns;
  return {
    number: round.number,
    key: round.key,
    opening: [...round.opening],
    turns: {
      count,
      action: action.slice(0, count),
      result: result.slice(0, count),
      why: why.slice(0, count),
      direction: direction.slice(0, count),
      target: target.slice(0, count),
      damage: damage.slice(0, count),
    },
    whys: [...round.whys],
    details: new Map(round.details),
    traces: new Map(round.traces),
    closing: [...round.closing],
    rewind: round.rewind && { ...round.rewind, frame: after },
    ...(round.plans && { plans: round.plans }),
    ...(round.forfeits && { forfeits: round.forfeits }),
  };
}
