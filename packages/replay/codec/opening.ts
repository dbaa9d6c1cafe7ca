// Passes the changes that open a round to and from coder/openings.ts, which describes the rows.
import type { Change, Spawn } from '../../core/changes.ts';
import type { Stage } from '../../core/stage.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import { checkChangeCounts } from './check-frame.ts';
import type { Streams } from './extras.ts';

const END = 0;
const PLACED = 1;
const SPAWNED = 2;
const OTHER = 3;
const ROW_LENGTH = 5;
const BATCH_ROWS = 1024;

/** Every unit and spawner that can stand at once, with room for a fork's changes. */
const MAX_CHANGES = 2 * FORMAT_LIMITS.livingUnits;

/** A decoder passes no changes. `room` is how many more units the frame can hold. */
export function codeOpening(streams: Streams, given: readonly Change[], room: number): readonly Change[] {
  const { coder, extras, validators, stage } = streams;
  const decoded: Change[] = [];
  const others: Change[] = [];
  function readRows(rows: Int32Array, count: number, done: number): void {
    for (let index = 0; index < count; index++) {
      if (rows[index * ROW_LENGTH] === OTHER) {
        const change = extras.next(validators.change, 'change', given[done + index]);
        room += Number(change.type === 'remove') - Number(change.type === 'spawn');
        others.push(change);
        if (coder.decoding) decoded.push(change);
      } else {
        room--;
        if (coder.decoding) decoded.push(spawnIn(streams, rows, index * ROW_LENGTH));
      }
      if (room < 0 || done + index >= MAX_CHANGES) throw damaged('it has too many units');
    }
  }
  for (let done = 0, count = BATCH_ROWS; count === BATCH_ROWS; done += count) {
    if (!coder.decoding) writeRows(stage, given.slice(done, done + BATCH_ROWS), coder.changeRows());
    count = coder.wasm.codeChanges();
    readRows(coder.changeRows(), count, done);
  }
  checkChangeCounts([others], Infinity);
  return coder.decoding ? decoded : given;
}

function writeRows(stage: Stage, changes: readonly Change[], rows: Int32Array): void {
  // A full batch writes over this.
  rows[Math.min(changes.length, BATCH_ROWS - 1) * ROW_LENGTH] = END;
  for (let index = 0, row = 0; index < changes.length; index++, row += ROW_LENGTH) {
    const change = changes[index];
    rows[row] = tagOf(stage, change);
    if (change.type !== 'spawn') continue;
    rows[row + 1] = change.spawner ?? change.kind;
    rows[row + 2] = change.team;
    rows[row + 3] = change.at[0];
    rows[row + 4] = change.at[1];
  }
}

function tagOf(stage: Stage, change: Change): number {
  if (change.type !== 'spawn' || change.child) return OTHER;
  if (change.spawner === undefined) return PLACED;
  const { at, kind, team } = stage.spawners[change.spawner];
  const isBeside = Math.max(Math.abs(change.at[0] - at[0]), Math.abs(change.at[1] - at[1])) === 1;
  return isBeside && kind === change.kind && team === change.team ? SPAWNED : OTHER;
}

function spawnIn({ stage, validators }: Streams, rows: Int32Array, row: number): Spawn {
  const at = [rows[row + 3], rows[row + 4]] as const;
  if (at[0] < 0 || at[0] >= stage.width || at[1] < 0 || at[1] >= stage.height) {
    throw damaged('a unit is born off the map');
  }
  if (rows[row] === SPAWNED) {
    const spawner = rows[row + 1];
    return { type: 'spawn', kind: stage.spawners[spawner].kind, team: stage.spawners[spawner].team, at, spawner };
  }
  if (!stage.kinds[rows[row + 1]]) throw damaged('a unit has an unknown kind');
  return { type: 'spawn', kind: rows[row + 1], team: validators.team(rows[row + 2], 'team'), at };
}
