import type { Transition } from '../core/round.ts';
import type { ReplayReader } from '../replay/replay.ts';
import type { RangeOptions } from './range.ts';

const PIECE_CHARACTERS = 1 << 16;

/** A line for each item of each round, gathered so that neither tiny rounds nor huge ones upset the writer. */
export async function* inPieces<Item>(
  replay: ReplayReader,
  { from, to, onLost, onRound }: RangeOptions,
  itemsOf: (transition: Transition) => Iterable<Item>,
  lineOf: (item: Item, round: number) => string,
): AsyncGenerator<string> {
  let piece = '';
  for await (const transition of replay.transitions({ from, to, onLost })) {
    onRound?.(transition.round.number);
    for (const item of itemsOf(transition)) {
      piece += lineOf(item, transition.round.number);
      if (piece.length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = '';
    }
  }
  if (piece) yield piece;
}
