import { TEAM_COLUMNS, type Frame } from '../../core/frame.ts';
import type { UnitKind } from '../../core/stage.ts';
import { withEveryStat } from '../../core/stats.ts';
import { reserveUnits, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import { checkFrame, checkTeams } from './check-frame.ts';
import type { Coder } from './coder.ts';
import type { Streams } from './extras.ts';

/** Codes a whole frame, with contexts of its own. A decoder overwrites `frame`. */
export function codeFrame(streams: Streams, frame: Frame): void {
  const { coder, stage } = streams;
  const { units, teams, spawners } = frame;
  frame.nextId = coder.wasm.codeRaw(31, frame.nextId);
  const count = coder.wasm.codeRaw(20, units.count);
  if (count > FORMAT_LIMITS.livingUnits) throw damaged('it has too many units');
  reserveUnits(units, count);
  units.count = count;
  codeUnits(coder, stage.kinds, units);
  for (const name of TEAM_COLUMNS) codeColumn(coder, teams[name]);
  codeColumn(coder, spawners.active);
  codeColumn(coder, spawners.made);

  const hasLists = coder.wasm.codeRaw(
    1,
    Number(frame.crystals.length + frame.buffs.length + frame.cooldowns.length > 0),
  );
  const lists = hasLists ? streams.extras.next(streams.validators.lists, 'frame', frame) : undefined;
  if (!coder.decoding) return;
  Object.assign(frame, lists ?? { crystals: [], buffs: [], cooldowns: [] });
  checkFrame(streams, frame);
  checkTeams(frame);
}

function codeUnits(coder: Coder, kinds: readonly UnitKind[], units: Units): void {
  const { count } = units;
  coder.columns(count);
  coder.wasm.guessSlots(count);
  codeColumn(coder, units.id.subarray(0, count), true);
  codeColumn(coder, units.kind.subarray(0, count));
  const runs = runsOfKinds(coder, kinds, count);
  const guessByKind = (guesses: 'guesses' | 'realGuesses', guess: (kind: UnitKind) => number) => {
    const column = coder.columns(count)[guesses];
    for (const { kind, start, end } of runs) column.fill(guess(kind), start, end);
  };

  for (const name of ['team', 'x', 'y', 'crystals', 'kills', 'lived'] as const) {
    codeColumn(coder, units[name].subarray(0, count));
  }
  const [whole, real] = withEveryStat(
    ['strategy', 'hp', 'maxHp', 'atk', 'def', 'speed', 'energy'],
    ['range', 'vision'],
  );
  for (const name of whole) {
    guessByKind('guesses', (kind) => (name === 'strategy' ? kind.strategy : kind.stats[name]));
    codeColumn(coder, units[name].subarray(0, count), true);
  }
  for (const name of real) {
    guessByKind('realGuesses', ({ stats }) => stats[name]);
    codeRealColumn(coder, units[name].subarray(0, count));
  }
}

/** The column of kinds must be the last one coded. */
function runsOfKinds(coder: Coder, kinds: readonly UnitKind[], count: number) {
  const { values } = coder.columns(count);
  const runs: { kind: UnitKind; start: number; end: number }[] = [];
  for (let start = 0, end = 0; start < count; start = end) {
    const kind = kinds[values[start]];
    if (!kind) throw damaged('a unit has an unknown kind');
    end = coder.wasm.endOfRun(start, count);
    runs.push({ kind, start, end });
  }
  return runs;
}

function codeColumn(coder: Coder, column: Int32Array | Uint16Array | Uint8Array, hasGuesses = false): void {
  const { values } = coder.columns(column.length);
  if (!coder.decoding) values.set(column);
  coder.wasm.codeColumn(column.length, hasGuesses);
  if (coder.decoding) column.set(values.subarray(0, column.length));
}

function codeRealColumn(coder: Coder, column: Float64Array): void {
  const { reals } = coder.columns(column.length);
  if (!coder.decoding) reals.set(column);
  coder.wasm.codeRealColumn(column.length);
  if (coder.decoding) column.set(reals.subarray(0, column.length));
}
