import { eventsOf } from '../core/round-events.ts';
import { printable, toJson } from '../core/text.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { inPieces } from './pieces.ts';
import { rangeWithin, type RangeOptions } from './range.ts';

/** The header, every event of the range in order, and the result, as pieces of text that end on whole lines. */
export async function* jsonLines(replay: ReplayReader, options: RangeOptions = {}): AsyncGenerator<string> {
  const range = rangeWithin(replay, options);
  const { format, rules, seed, scenario, interventions, strategies, trace, clip } = replay.header;
  yield lineOf({ type: 'header', format, rules, seed, scenario, interventions, strategies, trace, clip });
  yield* inPieces(replay, { ...options, ...range }, (transition) => eventsOf(replay.stage, transition), lineOf);
  const { rounds, outcome, winner, stop } = replay.result;
  yield lineOf({ type: 'result', rounds, outcome, winner, stop });
}

function lineOf(value: object): string {
  // JSON leaves some terminal controls bare. Spelled as \u escapes, they parse to the same text.
  return `${printable(toJson(value))}\n`;
}
