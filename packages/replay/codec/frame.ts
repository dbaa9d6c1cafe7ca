import { TEAM_COLUMNS, type Frame } from '../../core/frame.ts';
import { LIMITS } from '../../core/limits.ts';
import type { UnitKind } from '../../core/stage.ts';
import { reserveUnits, type UnitColumn, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { checkFrame, checkTeams } from './check-frame.ts';
import { codeColumn, codeReals, runsOf } from './column.ts';
import type { RangeCoder } from './range-coder.ts';
import type { Streams } from './streams.ts';

type WholeColumn = Exclude<UnitColumn, 'range' | 'vision'>;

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
  for (const column of TEAM_COLUMNS) codeColumn(coder, teams[column]);
  codeColumn(coder, spawners.active);
  codeColumn(coder, spawners.made);

  const listed = coder.raw(1, frame.crystals.length + frame.buffs.length + frame.cooldowns.length > 0 ? 1 : 0);
  const lists = listed ? streams.extras.next(streams.shapes.lists, 'frame', frame) : undefined;
  if (!coder.decoding) return;
  Object.assign(frame, lists ?? { crystals: [], buffs: [], cooldowns: [] });
  checkFrame(streams, frame);
  checkTeams(frame);
}

function codeUnits(coder: RangeCoder, kinds: readonly UnitKind[], units: Units): void {
  const { count } = units;
  const code = (name: WholeColumn, guesses?: Int32Array) => codeColumn(coder, units[name].subarray(0, count), guesses);
  code('id', slotsUpTo(count));
  code('kind');
  const runs = runsOf(units.kind.subarray(0, count));
  if (runs.some(({ value }) => !kinds[value])) throw damaged('a unit has an unknown kind');
  const byKind = <Guesses extends Int32Array | Float64Array>(guesses: Guesses, guess: (kind: UnitKind) => number) => {
    for (const { value, start, end } of runs) guesses.fill(guess(kinds[value]), start, end);
    return guesses;
  };
  const [wholes, reals] = [new Int32Array(count), new Float64Array(count)];
  for (const name of ['team', 'x', 'y', 'crystals', 'kills', 'lived'] as const) code(name);
  code(
    'strategy',
    byKind(wholes, ({ strategy }) => strategy),
  );
  for (const name of ['hp', 'maxHp', 'atk', 'def', 'speed', 'energy'] as const) {
    code(
      name,
      byKind(wholes, ({ stats }) => stats[name]),
    );
  }
  for (const name of ['range', 'vision'] as const) {
    codeReals(
      coder,
      units[name].subarray(0, count),
      byKind(reals, ({ stats }) => stats[name]),
    );
  }
}

function slotsUpTo(count: number): Int32Array {
  const slots = new Int32Array(count);
  for (let slot = 0; slot < count; slot++) slots[slot] = slot;
  return slots;
}
