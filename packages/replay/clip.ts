import { ArenaError } from '../core/errors.ts';
import { momentHash, momentWithin, type Moment } from '../core/moment.ts';
import { ReplayWriter } from './writer.ts';
import type { ByteSink, MatchResult, ReplayReader, RoundRange } from './replay.ts';

export interface Clip extends RoundRange {
  /** Where the clip opens. */
  readonly moment?: Moment;
}

/** Writes a range of rounds as a replay that opens alone. The rounds keep their numbers. */
export async function clipReplay(replay: ReplayReader, clip: Clip, sink: ByteSink): Promise<MatchResult> {
  const { from, to, moment = replay.moment } = clip;
  const header = { ...replay.header, clip: { from, to }, opensAt: momentHash(momentWithin(moment, clip)) || undefined };
  let writer: ReplayWriter | undefined;
  for await (const { before, round } of replay.transitions({ from, to })) {
    writer ??= new ReplayWriter(sink, header, replay.stage, before);
    writer.add(round);
  }
  if (!writer) throw new ArenaError('usage', `A clip cannot start at round ${from} and end at round ${to}, before it.`);
  return closeCopy(writer, replay, to);
}

/** A copy has its source's ending only if it reaches its source's last round. */
export function closeCopy(
  writer: ReplayWriter,
  { result }: ReplayReader,
  lastRound: number,
  lost?: readonly RoundRange[],
): MatchResult {
  const forfeits = result.forfeits?.filter(({ round }) => round <= lastRound);
  if (lastRound === result.rounds) return writer.close(result, result.stop, lost, forfeits);
  return writer.close({ outcome: 'stopped', winner: null }, undefined, lost, forfeits);
}
