import { teamFigures } from '../core/figures.ts';
import { eventsOf } from '../core/round-events.ts';
import type { Transition } from '../core/round.ts';
import { printable, toJson } from '../core/text.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { rangeWithin, type RangeOptions } from './range.ts';
import { csvLine, PIECE_CHARACTERS } from './table-writers.ts';

/** The header, every event of the range in order, and the result, as pieces of text that end on whole lines. */
export async function* jsonLines(replay: ReplayReader, options: RangeOptions = {}): AsyncGenerator<string> {
  const range = rangeWithin(replay, options);
  const { format, rules, seed, scenario, interventions, strategies, trace, forfeit, clip } = replay.header;
  yield lineOf({ type: 'header', format, rules, seed, scenario, interventions, strategies, trace, forfeit, clip });
  yield* inPieces(replay, { ...options, ...range }, (transition) => eventsOf(replay.stage, transition), lineOf);
  const { rounds, outcome, winner, stop, forfeits } = replay.result;
  yield lineOf({ type: 'result', rounds, outcome, winner, stop, forfeits });
}

function lineOf(value: object): string {
  // JSON leaves some terminal controls bare. Spelled as \u escapes, they parse to the same text.
  return `${printable(toJson(value))}\n`;
}

/** A row for each team at the end of each round, as pieces of text that end on whole lines. */
export async function* teamCsv(replay: ReplayReader, options: RangeOptions = {}): AsyncGenerator<string> {
  const range = rangeWithin(replay, options);
  const names = new Map(replay.stage.teams.map(({ team, name }) => [team, name]));
  yield csvLine(['round', 'team', 'name', 'alive', 'kills', 'deaths', 'kd', 'topKills']);
  yield* inPieces(
    replay,
    { ...options, ...range },
    ({ after }) => teamFigures(replay.stage, after),
    ({ team, alive, kills, deaths, kd, topKills }, round) =>
      csvLine([round, team, names.get(team), alive, kills, deaths, kd, topKills]),
  );
}

/** A line for each item of each round, gathered into pieces of a size that is efficient to write. */
async function* inPieces<Item>(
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
