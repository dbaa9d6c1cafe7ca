// Writes some of a replay's rounds as a new replay: a range of them for a clip, or the intact ones for a repair.
import { ArenaError } from '../core/errors.ts';
import { momentHash, momentWithin, type Moment } from '../core/moment.ts';
import { damaged, mergeRanges } from './damage.ts';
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

export interface Repair {
  readonly result: MatchResult;
  /** How many rounds the new file holds. */
  readonly keptRounds: number;
  /** The rounds known to be missing, which the new file names too. Those cut off with a footer cannot be known. */
  readonly lost: readonly RoundRange[];
}

/** Writes every intact round of a damaged or unfinished replay as a sound file, with gaps where rounds are lost. */
export async function repairReplay(replay: ReplayReader, sink: ByteSink): Promise<Repair> {
  const missing = [...replay.damage.lost];
  let writer: ReplayWriter | undefined;
  let lastRound = -1;
  let keptRounds = 0;
  for await (const { before, round } of replay.transitions({ onLost: (range) => missing.push(range) })) {
    if (!writer) writer = new ReplayWriter(sink, replay.header, replay.stage, before);
    else if (round.number > lastRound + 1) writer.skipTo(before);
    writer.add(round);
    lastRound = round.number;
    keptRounds++;
  }
  if (!writer) throw damaged('none of its rounds is intact');
  const lost = mergeRanges(missing);
  return { result: closeCopy(writer, replay, lastRound, lost), keptRounds, lost };
}

/** A copy has the source's outcome only if it includes the source's last round. */
function closeCopy(
  writer: ReplayWriter,
  { result }: ReplayReader,
  lastRound: number,
  lost?: readonly RoundRange[],
): MatchResult {
  const forfeits = result.forfeits?.filter(({ round }) => round <= lastRound);
  if (lastRound === result.rounds) return writer.close(result, result.stop, lost, forfeits);
  return writer.close({ outcome: 'stopped', winner: null }, undefined, lost, forfeits);
}
