import { decode } from '@msgpack/msgpack';
import { need } from './arithmetic.ts';
import { applyChange } from './changes.ts';
import { readFrame } from './frames.ts';
import { stateHash } from './hash.ts';
import { openingsOf } from './openings.ts';
import { Context, RangeDecoder } from './range-decoder.ts';
import { fromBlock } from './records.ts';
import { finishRound, orderOfTurns } from './rounds.ts';
import { symbolsOf } from './symbols.ts';
import { NONE, turnsOf } from './turns.ts';

function streamsOf(stage, chunk) {
  const extras = chunk.extras ? fromBlock(chunk.extras) : [];
  const extra = () => {
    need(extras.length > 0, 'the extras run out');
    return extras.shift();
  };
  return { stage, decoder: new RangeDecoder(chunk.coded), contexts: new Context(), symbol: symbolsOf(chunk), extra };
}

/** Yields each round with the frame after it, which the next round alters. Checks the chunk's hash at the end. */
export function* playChunk(stage, chunk) {
  const streams = streamsOf(stage, chunk);
  const { decoder, contexts, extra } = streams;
  const [readOpening, readTurns] = [openingsOf(streams), turnsOf(streams)];
  const packedTraces = new Map(chunk.traces ? fromBlock(chunk.traces) : []);
  const packedPlans = new Map(chunk.plans ? fromBlock(chunk.plans) : []);
  const frame = readFrame(streams);
  let taken = 0;
  for (let number = chunk.from; number <= chunk.to; number++) {
    const count = frame.units.length;
    const key = decoder.raw(32) | 0;
    const opening = readOpening();
    for (const change of opening) applyChange(stage, frame, change);
    const { whys = [], details = [], closing = [], rewind } = decoder.bit(contexts.of('hasRest')) ? extra() : {};
    if (rewind) rewind.frame = readFrame(streams);
    const turns = readTurns(frame.units, count, key);
    const order = orderOfTurns(stage, frame.units, count, key);
    const traces = packedTraces.has(number) ? decode(packedTraces.get(number)) : [];
    const round = { number, key, opening, turns, order, whys, details, traces, closing, rewind };
    if (packedPlans.has(number)) round.plans = decode(packedPlans.get(number));
    const forfeits = chunk.forfeits?.filter((forfeit) => forfeit.round === number) ?? [];
    if (forfeits.length > 0) round.forfeits = forfeits;
    finishRound(stage, frame, round);
    taken += turns.filter(({ action }) => action !== NONE).length;
    yield { round, frame };
  }
  need(taken === chunk.turns && stateHash(stage, frame) === chunk.hash, 'a chunk leads to another state');
}
