import { ArenaError } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { isDamage } from '../replay/damage.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { explainDecision, type Explanation } from './decision.ts';
import { Voice, type Language } from './voice.ts';

/** As `explainDecision`. For a unit that is not on the board it also searches out when it comes, or how it went. */
export async function explainInReplay(
  replay: ReplayReader,
  { round, unit }: { readonly round: number; readonly unit: number },
  language: Language = 'en',
): Promise<Explanation> {
  const { stage, firstRound, lastRound } = replay;
  const cursor = replay.cursor();
  const explanation = explainDecision(stage, await cursor.seek(round), unit, language, replay.header);
  if (explanation.status !== 'unborn' && explanation.status !== 'gone') return explanation;

  /** The first round after which `holds`, given that it does after `to`. */
  async function firstWhere(from: number, to: number, holds: (after: Frame) => boolean): Promise<number> {
    while (from < to) {
      const middle = (from + to) >>> 1;
      if (holds((await cursor.seek(middle)).after)) to = middle;
      else from = middle + 1;
    }
    return to;
  }

  const voice = new Voice(stage, language);
  try {
    if (explanation.status === 'unborn') {
      await checkUnit(replay, unit);
      const born = await firstWhere(round, lastRound, ({ nextId }) => nextId > unit);
      return { ...explanation, reasons: [voice.say('life.born', { round: born })] };
    }
    const ended = await firstWhere(firstRound, round, (it) => it.nextId > unit && slotOf(it.units, unit) === NO_UNIT);
    const last = explainDecision(stage, await cursor.seek(ended), unit, language);
    if (last.status === 'gone') return explanation;
    const fate = last.status === 'acted' ? [...last.results, ...last.later] : last.reasons;
    const naming = fate.filter((line) => new RegExp(`#${unit}\\b`).test(line));
    return { ...explanation, reasons: [voice.say('life.ended', { round: ended }), ...naming] };
  } catch (error) {
    // The round that was asked for is intact, so damage elsewhere costs only the extra detail.
    if (isDamage(error)) return explanation;
    throw error;
  }
}

/** Refuses an id that no unit of the replay ever has. */
export async function checkUnit(replay: ReplayReader, unit: number): Promise<void> {
  let nextId = Infinity;
  // If the last round is damaged, there is no telling.
  for await (const { after } of replay.transitions({ from: replay.lastRound, onLost() {} })) nextId = after.nextId;
  if (unit < nextId) return;
  const known = nextId === 0 ? 'has no units' : `has units 0 to ${nextId - 1}`;
  throw new ArenaError('usage', `There is no unit ${unit}: the replay ${known}.`);
}
