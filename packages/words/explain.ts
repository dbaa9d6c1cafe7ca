import { isDamage } from '../replay/damage.ts';
import { checkUnit, LifeFinder } from '../reading/life.ts';
import { unitRound } from '../reading/unit-round.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { explainDecision, type Explanation } from './decision.ts';
import { describeEvent } from './events.ts';
import { Voice, type Language } from './voice.ts';

/** As `explainDecision`. For a unit that is not on the board, it also finds when it is born, or how it left. */
export async function explainInReplay(
  replay: ReplayReader,
  { round, unit }: { readonly round: number; readonly unit: number },
  language: Language = 'en',
): Promise<Explanation> {
  const explanation = explainDecision(replay.stage, await replay.cursor().seek(round), unit, language, replay.header);
  const describe = { unborn: birthLines, gone: exitLines }[explanation.status as string];
  try {
    return describe ? { ...explanation, reasons: await describe(replay, round, unit, language) } : explanation;
  } catch (error) {
    // The round that was asked for is intact, so damage elsewhere costs only the extra detail.
    if (isDamage(error)) return explanation;
    throw error;
  }
}

async function birthLines(replay: ReplayReader, round: number, unit: number, language: Language): Promise<string[]> {
  await checkUnit(replay, unit);
  const born = await new LifeFinder(replay, unit).birth(round);
  if (born === undefined || (await replay.cursor().seek(born)).after.nextId <= unit) return [];
  return [new Voice(replay.stage, language).say('life.born', { round: born })];
}

async function exitLines(replay: ReplayReader, round: number, unit: number, language: Language): Promise<string[]> {
  const { cause } = (await new LifeFinder(replay, unit).exit(round, round - 1)) ?? {};
  if (!cause) return [];
  const transition = await replay.cursor().seek(cause.round);
  const voice = Voice.ofRound(replay.stage, transition, language);
  if (cause.type === 'rewind') return [voice.say('life.undone', { round: cause.round }), describeEvent(voice, cause)];
  const { events } = unitRound(replay.stage, transition, unit);
  const blows = events.filter((event) => (event.type === 'attack' || event.type === 'damage') && event.target === unit);
  const lines = [...blows, cause].map((event) => describeEvent(voice, event));
  return [voice.say('life.ended', { round: cause.round }), ...lines];
}
