import { killDeathRatio } from '../../core/figures.ts';
import type { Stage } from '../../core/stage.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS, TRACE_LIMITS } from '../limits.ts';
import type { ByteSource, MatchResult, RoundRange, Summary, TimelineMark } from '../replay.ts';
import {
  anyMap,
  binary,
  fields,
  label,
  list,
  MAX_TEXT_LENGTH,
  natural,
  nullable,
  oneOf,
  optional,
} from '../validators.ts';
import { roundNumber, roundRange, stateHash, whole, type Validator } from '../validators.ts';
import { MARK_TYPES, MAX_MARKS, MAX_SAMPLES, MAX_SERIES } from '../summary.ts';
import { validForfeits } from './chunk.ts';
import { block, fromBlock, MAX_VALUE_BYTES, toBlock } from './plain.ts';
import { packRecord, readRecord, viewOf, type FileRecord } from './records.ts';
import { teamOf } from './stage.ts';

export interface ChunkEntry extends RoundRange {
  readonly offsetBytes: number;
  readonly sizeBytes: number;
}

export interface Footer {
  /** The offset at which the footer was written. If it has moved, the offsets in its index are wrong too. */
  readonly offsetBytes: number;
  readonly chunks: readonly ChunkEntry[];
  /** Rounds that a repair could not save. */
  readonly lost: readonly RoundRange[];
  readonly result: MatchResult;
  readonly summary: Summary;
}

const large = whole(0, Number.MAX_SAFE_INTEGER);

const validResult = fields({
  outcome: oneOf('win', 'draw', 'limit', 'stopped'),
  winner: nullable(natural),
  rounds: roundNumber,
  unitRounds: large,
  hash: stateHash,
  stop: optional(
    fields({
      cause: oneOf('interrupted', 'hang', 'crash'),
      round: natural,
      unit: optional(natural),
      strategy: optional(label),
      message: optional(label),
      logs: optional(list(label, TRACE_LIMITS.logs)),
    }),
  ),
  forfeits: optional(validForfeits),
  fuel: optional(list(fields({ team: natural, used: large, peak: whole(0, 100) }), FORMAT_LIMITS.forfeits)),
});

/** Rising columns are stored as their steps, which deflate far better. */
function stepsOf(values: readonly number[]): number[] {
  return values.map((value, index) => value - (values[index - 1] ?? 0));
}

function summed(item: Validator<number>, maxLength: number, minLength = maxLength): Validator<number[]> {
  const steps = list(whole(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), maxLength, minLength);
  return (value, name) => {
    let sum = 0;
    return steps(value, name).map((step) => item((sum += step), name));
  };
}

function packTail(footerBytes: number): Uint8Array {
  const size = new Uint8Array(4);
  viewOf(size).setUint32(0, footerBytes);
  return packRecord('tail', { footer: size });
}

export const TAIL_BYTES = 40;

/** The footer and the tail that points back to it. */
export function packFooter({ offsetBytes, chunks, lost, result, summary }: Footer): Uint8Array[] {
  const stop = result.stop && { ...result.stop, message: result.stop.message?.slice(0, MAX_TEXT_LENGTH) };
  const figures = (name: 'alive' | 'kills' | 'deaths' | 'topKills') => result.teams.map((team) => team[name]);
  const data = {
    index: {
      from: stepsOf(chunks.map(({ from }) => from)),
      rounds: chunks.map(({ from, to }) => to - from + 1),
      offset: stepsOf(chunks.map((chunk) => chunk.offsetBytes)),
      size: chunks.map((chunk) => chunk.sizeBytes),
    },
    lost,
    teams: {
      alive: figures('alive'),
      kills: figures('kills'),
      deaths: figures('deaths'),
      topKills: figures('topKills'),
    },
    summary: {
      rounds: stepsOf(summary.rounds),
      teams: summary.teams.map(({ team, alive, kills, deaths }) => {
        return { team, alive: stepsOf(alive), kills: stepsOf(kills), deaths: stepsOf(deaths) };
      }),
      marks: summary.marks,
    },
  };
  const footer = packRecord('footer', {
    offset: offsetBytes,
    result: validResult({ ...result, stop }, 'result'),
    data: toBlock(data, 'footer'),
  });
  return [footer, packTail(footer.length)];
}

/** The record that the file's tail points to. */
export async function readLastRecord(source: ByteSource): Promise<FileRecord> {
  const tail = await readRecord(source, source.sizeBytes - TAIL_BYTES);
  const size = binary(tail.fields.footer, 'footer');
  if (tail.fields.kind !== 'tail' || size.length !== 4) throw damaged('it has no tail');
  return readRecord(source, tail.offsetBytes - viewOf(size).getUint32(0));
}

export function unpackFooter(stage: Stage, { fields: record }: FileRecord): Footer {
  oneOf('footer')(record.kind, 'kind');
  const offsetBytes = large(record.offset, 'offset');
  const data = anyMap(fromBlock(block(record.data, 'data')), 'data');
  const result = { ...validResult(record.result, 'result'), teams: unpackTeams(stage, data.teams) };
  if (result.winner !== null) teamOf(stage.teams)(result.winner, 'winner');
  const team = teamOf(stage.teams);
  for (const forfeit of result.forfeits ?? []) team(forfeit.team, 'forfeits');
  const chunks = unpackIndex(data.index, offsetBytes);
  if (chunks.at(-1)?.to !== result.rounds) throw damaged('its index and its result disagree');
  const lost = list(roundRange, FORMAT_LIMITS.rounds)(data.lost, 'lost');
  if (lost.some(({ from, to }) => from > to)) throw damaged('a range of lost rounds runs backwards');
  const round = whole(chunks[0].from, result.rounds);
  return { offsetBytes, chunks, lost, result, summary: unpackSummary(stage, data.summary, round) };
}

function unpackTeams({ teams }: Stage, value: unknown): MatchResult['teams'] {
  const column = list(natural, teams.length, teams.length);
  const validate = fields({ alive: column, kills: column, deaths: column, topKills: column });
  const { alive, kills, deaths, topKills } = validate(value, 'teams');
  return teams.map(({ team }, row) => ({
    team,
    alive: alive[row],
    kills: kills[row],
    deaths: deaths[row],
    kd: killDeathRatio(kills[row], deaths[row]),
    topKills: topKills[row],
  }));
}

function unpackIndex(value: unknown, endBytes: number): ChunkEntry[] {
  const starts = summed(roundNumber, FORMAT_LIMITS.rounds + 1, 0)(anyMap(value, 'index').from, 'from');
  const { rounds, offset, size } = fields({
    rounds: list(whole(1, FORMAT_LIMITS.chunkRounds), starts.length, starts.length),
    offset: summed(large, starts.length),
    size: list(whole(1, MAX_VALUE_BYTES), starts.length, starts.length),
  })(value, 'index');
  return starts.map((from, row) => {
    const fits = from + rounds[row] <= (starts[row + 1] ?? Infinity);
    if (!fits || offset[row] + size[row] > (offset[row + 1] ?? endBytes)) throw damaged('its index is out of order');
    return { from, to: from + rounds[row] - 1, offsetBytes: offset[row], sizeBytes: size[row] };
  });
}

function unpackSummary(stage: Stage, value: unknown, round: Validator<number>): Summary {
  const stored = anyMap(value, 'summary');
  const rounds = summed(round, MAX_SAMPLES, 1)(stored.rounds, 'rounds');
  if (rounds.some((each, index) => each <= rounds[index - 1])) throw damaged('its summary is out of order');
  const team = teamOf(stage.teams);
  const samples = summed(natural, rounds.length);
  const series = fields({ team, alive: samples, kills: samples, deaths: samples });
  const mark = fields({ round, type: label, unit: optional(natural), team: optional(team) });
  const marks = list(mark, MAX_MARKS)(stored.marks, 'marks');
  return {
    rounds,
    teams: list(series, MAX_SERIES)(stored.teams, 'teams'),
    marks: marks.filter(({ type }) => (MARK_TYPES as readonly string[]).includes(type)) as TimelineMark[],
  };
}
