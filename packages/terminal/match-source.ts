import { copyRound } from '../core/copy-round.ts';
import { cloneFrame } from '../core/frame.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { IntactCursor, type Direction } from '../reading/intact-rounds.ts';
import { describeRounds } from '../replay/damage.ts';
import type { Header, MatchResult, ReplayReader } from '../replay/replay.ts';

/** A match to watch: a replay, or one that is played as it is watched. */
export interface MatchSource {
  readonly header: Header;
  readonly stage: Stage;
  readonly firstRound: number;
  /** The last round that exists so far. */
  readonly lastRound: number;
  /** Set once no more rounds will come. */
  readonly result: MatchResult | undefined;
  /** The damage met so far. */
  readonly warnings: ReadonlySet<string>;
  /** Plays another round, while there is no result. */
  playOn(): Promise<void>;
  /** The result is valid until the next call. For a lost round it gives the next intact one in `direction`. */
  seek(round: number, direction: Direction): Promise<Transition>;
  /** A whole replay of the rounds so far. */
  bytes(): Promise<Uint8Array>;
  close(): void;
}

export function keepTransition(stage: Stage, { before, round, after }: Transition): Transition {
  const kept = cloneFrame(stage, after);
  return { before: cloneFrame(stage, before), round: copyRound(round, kept), after: kept };
}

/** Plays a replay back, stepping over whatever is damaged. */
export function replaySource(replay: ReplayReader): MatchSource {
  const { header, stage, result, firstRound, lastRound } = replay;
  const cursor = new IntactCursor(replay);
  const warnings = new Set(replay.damage.problems);

  function noteDamage(): void {
    for (const lost of cursor.damage.lost) warnings.add(`It lacks ${describeRounds(lost)}.`);
  }

  async function seek(round: number, direction: Direction): Promise<Transition> {
    const found = await cursor.seek(round, direction);
    noteDamage();
    // The cursor turns back only when no intact round lies ahead, so the replay ends there.
    const { number } = found.round;
    if ((number - round) * direction < 0) source[direction === 1 ? 'lastRound' : 'firstRound'] = number;
    return found;
  }

  noteDamage();
  const bytes = () => replay.source.read(0, replay.source.sizeBytes);
  const source = { header, stage, result, warnings, firstRound, lastRound, seek, bytes, async playOn() {}, close() {} };
  return source;
}
