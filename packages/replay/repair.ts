import { closeCopy } from './clip.ts';
import { damaged, mergeRanges } from './damage.ts';
import type { ByteSink, MatchResult, ReplayReader, RoundRange } from './replay.ts';
import { ReplayWriter } from './writer.ts';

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
