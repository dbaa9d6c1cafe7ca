import { TEAM_COLUMNS, type Frame } from '../../core/frame.ts';
import { LIMITS } from '../../core/limits.ts';
import type { UnitKind } from '../../core/stage.ts';
import { reserveUnits, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { checkFrame, checkTeams } from './check-frame.ts';
import { createContexts, NUMBER_CONTEXTS, SIGNED_CONTEXTS, type RangeCoder } from './range-coder.ts';
import type { Streams } from './streams.ts';

type WholeColumn = Int32Array | Uint16Array | Uint8Array;

/** Codes a whole frame, with contexts of its own. A decoder overwrites `frame`. */
export function codeFrame(streams: Streams, frame: Frame): void {
  const { coder, stage } = streams;
  const { units, teams, spawners } = frame;
  frame.nextId = coder.raw(31, frame.nextId);
  const count = coder.raw(20, units.count);
  if (count > LIMITS.livingUnits) throw damaged('it has too many units');
  reserveUnits(units, count);
  units.count = count;
  codeUnits(coder, stage.kinds, units);
  for (const column of TEAM_COLUMNS) codeColumn(coder, teams[column], teams[column].length);
  codeColumn(coder, spawners.active, spawners.active.length);
  codeColumn(coder, spawners.made, spawners.made.length);

  const listed = coder.raw(1, frame.crystals.length + frame.buffs.length + frame.cooldowns.length > 0 ? 1 : 0);
  const lists = listed ? streams.extras.next(streams.shapes.lists, 'frame', frame) : undefined;
  if (!coder.decoding) return;
  Object.assign(frame, lists ?? { crystals: [], buffs: [], cooldowns: [] });
  checkFrame(streams, frame);
  checkTeams(frame);
}

function codeUnits(coder: RangeCoder, kinds: readonly UnitKind[], units: Units): void {
  const { count } = units;
  const guesses = new Int32Array(count);
  const byKind = (guess: (kind: UnitKind) => number) => {
    for (let slot = 0; slot < count; slot++) {
      const same = slot > 0 && units.kind[slot] === units.kind[slot - 1];
      guesses[slot] = same ? guesses[slot - 1] : guess(kinds[units.kind[slot]]);
    }
    return guesses;
  };
  for (let slot = 0; slot < count; slot++) guesses[slot] = slot;
  codeColumn(coder, units.id, count, guesses);
  codeColumn(coder, units.kind, count);
  for (let slot = 0; slot < count; slot++) if (!kinds[units.kind[slot]]) throw damaged('a unit has an unknown kind');
  for (const name of ['team', 'x', 'y', 'crystals', 'kills', 'lived'] as const) codeColumn(coder, units[name], count);
  codeColumn(
    coder,
    units.strategy,
    count,
    byKind(({ strategy }) => strategy),
  );
  for (const name of ['hp', 'maxHp', 'atk', 'def', 'speed', 'energy'] as const) {
    codeColumn(
      coder,
      units[name],
      count,
      byKind(({ stats }) => stats[name]),
    );
  }
  for (const name of ['range', 'vision'] as const) {
    codeReals(coder, units[name], count, (slot) => kinds[units.kind[slot]].stats[name]);
  }
}

const STEPS = 0;
const RUNS = STEPS + 3 * SIGNED_CONTEXTS;

/** Codes how far each value is from its guess, as runs: a step from the run before, then a length. */
function codeColumn(coder: RangeCoder, column: WholeColumn, count: number, guesses?: Int32Array): void {
  if (count === 0) return;
  const contexts = createContexts(RUNS + 2 * NUMBER_CONTEXTS);
  const missAt = (slot: number) => (column[slot] - (guesses ? guesses[slot] : 0)) | 0;
  for (let start = 0, miss = 0, step = 0; start < count;) {
    let end = start + 1;
    if (!coder.decoding) while (end < count && missAt(end) === missAt(start)) end++;
    const context = miss === 0 ? 0 : step < 0 ? 1 : 2;
    step = coder.signed(contexts, STEPS + context * SIGNED_CONTEXTS, (missAt(start) - miss) | 0);
    miss = (miss + step) | 0;
    end = start + 1 + coder.number(contexts, RUNS + (miss === 0 ? 0 : NUMBER_CONTEXTS), end - start - 1);
    if (end > count) throw damaged('a column is longer than its frame');
    if (coder.decoding) for (; start < end; start++) column[start] = miss + (guesses ? guesses[start] : 0);
    start = end;
  }
}

const realBits = new DataView(new ArrayBuffer(8));

/** Codes a column that says which values miss their guess, and then those in full. */
function codeReals(coder: RangeCoder, column: Float64Array, count: number, guess: (slot: number) => number): void {
  const misses = new Uint8Array(count);
  if (!coder.decoding) for (let slot = 0; slot < count; slot++) misses[slot] = column[slot] === guess(slot) ? 0 : 1;
  codeColumn(coder, misses, count);
  for (let slot = 0; slot < count; slot++) {
    if (misses[slot] === 0) {
      column[slot] = guess(slot);
      continue;
    }
    realBits.setFloat64(0, column[slot]);
    for (const offset of [0, 4]) realBits.setInt32(offset, coder.raw(32, realBits.getInt32(offset)));
    column[slot] = realBits.getFloat64(0);
  }
}
