import type { Transition } from '../../core/round.ts';
import { IntactCursor, type Direction } from '../../reading/intact-rounds.ts';
import { describeRounds } from '../../replay/damage.ts';
import type { ReplayReader } from '../../replay/replay.ts';
import type { Reel } from './reel.ts';

/** Plays a replay back, stepping over whatever is damaged. */
export function replayReel(replay: ReplayReader): Reel {
  const { header, stage, result, firstRound, lastRound, source } = replay;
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
    if ((number - round) * direction < 0) reel[direction === 1 ? 'lastRound' : 'firstRound'] = number;
    return found;
  }

  noteDamage();
  const bytes = () => source.read(0, source.sizeBytes);
  const reel = { header, stage, result, warnings, firstRound, lastRound, seek, bytes, async playOn() {}, close() {} };
  return reel;
}
