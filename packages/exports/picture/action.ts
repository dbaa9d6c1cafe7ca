import type { Change } from '../../core/changes.ts';
import type { Cell } from '../../core/grid.ts';
import type { Selection } from '../../core/moment.ts';
import { ATTACK, FIRST_FAILURE, LETHAL, NO_TURN, type Transition } from '../../core/round.ts';
import { NO_UNIT, slotOf } from '../../core/units.ts';
import { cellIn, idOfSlot, RoundPlaces } from '../../reading/places.ts';
import type { BoardPainter } from './board.ts';
import { INK, MAGIC, PAPER } from './colors.ts';
import { blend, type Color } from './raster.ts';
import { SHAPED_FROM_PIXELS } from './sprites.ts';

function connect(
  board: BoardPainter,
  from: Cell | undefined,
  to: Cell | undefined,
  color: Color,
  dashed = false,
): void {
  const thickness = Math.max(1, board.side / 9);
  if (from && to) board.raster.line(board.middle(from), board.middle(to), thickness, color, dashed ? 4 : Infinity);
}

/** A line from the attacker to a spark on its target, or to a cross where that fell. */
function drawBlow(
  board: BoardPainter,
  places: RoundPlaces,
  unit: number,
  target: number,
  lethal: boolean,
  color: Color,
): void {
  const at = places.lastCell(target);
  if (!at) return;
  connect(board, places.lastCell(unit), at, color);
  const { raster, sprites, side } = board;
  if (side < SHAPED_FROM_PIXELS) return;
  if (lethal) raster.stamp(sprites.masks.of('cross', side, 0.6), ...board.corner(at), INK);
  else if (cellIn(places.transition.after, target))
    raster.stamp(sprites.masks.of('star', side, 0.34), ...board.corner(at), PAPER);
}

function drawChange(board: BoardPainter, places: RoundPlaces, change: Change): void {
  if (change.type === 'teleport') connect(board, cellIn(places.transition.before, change.unit), change.to, MAGIC, true);
  if (change.type === 'damage') {
    drawBlow(board, places, change.unit, change.target, !cellIn(places.transition.after, change.target), MAGIC);
  }
}

/** The round's attacks, deaths and abilities. After a rewind, a border round the board is drawn instead. */
export function drawActions(board: BoardPainter, transition: Transition): void {
  const { before, round } = transition;
  const { raster, sprites } = board;
  if (round.rewind) return raster.outline(0, 0, raster.width, raster.height, 4, MAGIC);
  const { turns } = round;
  const places = new RoundPlaces(transition);
  for (let slot = 0; slot < turns.count; slot++) {
    if (turns.action[slot] !== ATTACK || turns.result[slot] >= FIRST_FAILURE) continue;
    const color = blend(sprites.teamColors[before.units.team[slot]], INK, 0.55);
    const target = idOfSlot(before, turns.target[slot]);
    drawBlow(board, places, before.units.id[slot], target, turns.result[slot] === LETHAL, color);
  }
  for (const { changes = [] } of round.details.values()) {
    for (const change of changes) drawChange(board, places, change);
  }
}

/** Frames what is selected. `shown` is the round that is drawn, or one turn of `whole`. */
export function drawSelection(board: BoardPainter, shown: Transition, selection: Selection, whole: Transition): void {
  const places = new RoundPlaces(shown);
  let at: Cell | undefined;
  if (selection.kind === 'unit') at = places.lastCell(selection.id);
  else at = selection.kind === 'cell' ? selection.at : board.stage.spawners[selection.id]?.at;
  if (!at) return;
  if (selection.kind === 'unit') drawPlan(board, places, whole, selection.id);
  const [left, top] = board.corner(at);
  board.raster.outline(left - 5, top - 5, board.side + 10, board.side + 10, 5, PAPER);
  board.raster.outline(left - 4, top - 4, board.side + 8, board.side + 8, 3, INK);
}

/** The paths that a unit planned in the round, and a dashed line to its target. */
function drawPlan(board: BoardPainter, places: RoundPlaces, { before, round }: Transition, unit: number): void {
  const slot = slotOf(before.units, unit);
  if (slot === NO_UNIT || round.turns.action[slot] === NO_TURN) return;
  for (const { cells } of round.traces.get(slot)?.paths ?? []) {
    cells.forEach((cell, index) => connect(board, cells[index - 1], cell, MAGIC));
  }
  const target = round.turns.target[slot];
  if (target !== NO_UNIT) connect(board, places.lastCell(unit), places.lastCell(idOfSlot(before, target)), INK, true);
}
