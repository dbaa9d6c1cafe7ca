import type { Frame } from '../../../packages/core/frame.ts';
import type { Stage } from '../../../packages/core/stage.ts';
import type { ReplayReader } from '../../../packages/replay/replay.ts';
import { scan } from './scan.ts';

/** Every kind of unit first appears at placement or with a spawner's first firing. */
const SEARCHED_ROUNDS = 2000;

/** Picks out the units whose name, icon or strategy fits the text, in any letter case. Nothing if none can. */
function namedUnits(stage: Stage, text: string): ((frame: Frame) => number[]) | undefined {
  const fits = (name = '') => name.toLowerCase().includes(text.toLowerCase());
  const kinds = stage.kinds.map(({ name, icon }) => fits(name) || icon === text);
  const strategies = stage.strategies.map(({ name }) => fits(name));
  if (!kinds.includes(true) && !strategies.includes(true)) return undefined;
  return ({ units }) =>
    Array.from(units.id.subarray(0, units.count)).filter(
      (_, slot) => kinds[units.kind[slot]] || strategies[units.strategy[slot]],
    );
}

/** The ids that `7`, `#7` or a part of a name stands for: units in `frame`, or else the first to have that name. */
export async function findUnits(
  replay: ReplayReader,
  frame: Frame,
  query: string,
  signal: AbortSignal,
): Promise<number[]> {
  const text = query.normalize('NFKC').trim();
  if (/^#?\d+$/.test(text)) return [Number(text.replace('#', ''))];
  const unitsOf = namedUnits(replay.stage, query.trim());
  if (!unitsOf) return [];
  const present = unitsOf(frame);
  if (present.length > 0) return present;
  const rounds = { from: replay.firstRound, to: replay.firstRound + SEARCHED_ROUNDS };
  for await (const { after } of scan(replay, rounds, signal)) {
    const found = unitsOf(after);
    if (found.length > 0) return found;
  }
  return [];
}
