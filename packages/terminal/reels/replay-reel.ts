import type { Transition } from '../../core/round.ts';
import { damaged, describeRounds, isDamage } from '../../replay/damage.ts';
import type { ReplayReader } from '../../replay/replay.ts';
import type { Reel } from './reel.ts';

/** Plays a replay back, stepping over whatever is damaged. */
export function replayReel(replay: ReplayReader): Reel {
  const { header, stage, result, damage, source } = replay;
  const cursor = replay.cursor();
  const warnings = new Set([...damage.problems, ...damage.lost.map((lost) => `It lacks ${describeRounds(lost)}.`)]);
  const range = { firstRound: replay.firstRound, lastRound: replay.lastRound };

  async function firstIntact(round: number, direction: 1 | -1): Promise<Transition | undefined> {
    for (; round >= reel.firstRound && round <= reel.lastRound; round += direction) {
      const gap = damage.lost.find(({ from, to }) => from <= round && round <= to);
      try {
        if (!gap) return await cursor.seek(round);
        round = direction === 1 ? gap.to : gap.from;
      } catch (error) {
        if (!isDamage(error)) throw error;
        warnings.add(error.message);
      }
    }
    return undefined;
  }

  async function seek(round: number, direction: 1 | -1): Promise<Transition> {
    const ahead = await firstIntact(round, direction);
    if (ahead) return ahead;
    const behind = await firstIntact(round, direction === 1 ? -1 : 1);
    if (!behind) throw damaged('none of its rounds can be read');
    reel[direction === 1 ? 'lastRound' : 'firstRound'] = behind.round.number;
    return behind;
  }

  const bytes = () => source.read(0, source.sizeBytes);
  const reel = { header, stage, result, warnings, ...range, seek, bytes, async playOn() {}, close() {} };
  return reel;
}
