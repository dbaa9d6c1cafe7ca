import { copyRound } from '../../core/copy-round.ts';
import { cloneFrame } from '../../core/frame.ts';
import type { Transition } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import type { Header, MatchResult } from '../../replay/replay.ts';

/** A match to watch: a replay, or one that is played as it is watched. */
export interface Reel {
  readonly header: Header;
  readonly stage: Stage;
  readonly firstRound: number;
  /** The last that exists so far. */
  readonly lastRound: number;
  /** Set once no more rounds will come. */
  readonly result: MatchResult | undefined;
  /** The damage met so far. */
  readonly warnings: ReadonlySet<string>;
  /** Plays another round, while there is no result. */
  playOn(): Promise<void>;
  /** A round that exists, borrowed. In place of a lost one it gives the next in `direction`. */
  seek(round: number, direction: 1 | -1): Promise<Transition>;
  /** A whole replay of the rounds so far. */
  bytes(): Promise<Uint8Array>;
  close(): void;
}

export function keepTransition(stage: Stage, { before, round, after }: Transition): Transition {
  const kept = cloneFrame(stage, after);
  return { before: cloneFrame(stage, before), round: copyRound(round, kept), after: kept };
}
