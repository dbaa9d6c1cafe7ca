import type { Cell } from '../../../packages/core/grid.ts';
import type { Scenario, Shape, UnitGroup } from '../../../packages/scenario/scenario.ts';
import { SHAPE_NAMES } from '../../../packages/scenario/schema.ts';
import { forEachCell } from '../../../packages/scenario/shapes.ts';

export type CellTest = (x: number, y: number) => boolean;

export function isSameCell(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function cellsOf(shape: Shape, map: Scenario['map']): Cell[] {
  const cells: Cell[] = [];
  forEachCell(shape, map, (x, y) => cells.push([x, y]));
  return cells;
}

/** Shapes that cover exactly these cells in this order: one for each straight run. */
export function shapesOf(cells: readonly Cell[]): Shape[] {
  const stepAt = (index: number): Cell => [
    cells[index + 1][0] - cells[index][0],
    cells[index + 1][1] - cells[index][1],
  ];
  const shapes: Shape[] = [];
  for (let first = 0, last = 0; first < cells.length; first = ++last) {
    const [dx, dy] = first + 1 < cells.length ? stepAt(first) : [0, 0];
    const isLine = Math.max(Math.abs(dx), Math.abs(dy)) === 1;
    const isSpacedRow = dy === 0 && dx > 1;
    while ((isLine || isSpacedRow) && last + 1 < cells.length && isSameCell(stepAt(last), [dx, dy])) last++;
    const [from, to] = [cells[first], cells[last]];
    if (first === last) shapes.push({ at: from });
    else shapes.push(isLine ? { line: { from, to } } : { rect: { from, to, step: dx } });
  }
  return shapes;
}

/** The groups without those cells. One that loses some of its own falls apart into lines. */
export function cutGroups({ units, map }: Pick<Scenario, 'units' | 'map'>, isCut: CellTest): UnitGroup[] {
  return units.flatMap((group) => {
    const cells = cellsOf(group, map);
    const left = cells.filter(([x, y]) => !isCut(x, y));
    if (left.length === cells.length) return group;
    return onCells(group, left);
  });
}

/** A line or a rectangle without its part that is off the map. */
export function clipped(group: UnitGroup, map: Scenario['map']): UnitGroup[] {
  const { from, to } = 'line' in group ? group.line : 'rect' in group ? group.rect : { from: [0, 0], to: [0, 0] };
  const isWhole = [from, to].every(([x, y]) => x >= 0 && x < map.width && y >= 0 && y < map.height);
  return isWhole ? [group] : onCells(group, cellsOf(group, map));
}

function onCells(group: UnitGroup, cells: readonly Cell[]): UnitGroup[] {
  const unit = { ...group };
  for (const name of SHAPE_NAMES) Reflect.deleteProperty(unit, name);
  return shapesOf(cells).map((shape) => ({ ...shape, ...unit }));
}

/** `move` is a shift or a reflection. */
export function transformed<Piece extends Shape>(piece: Piece, move: (cell: Cell) => Cell): Piece {
  const shape: Shape = piece;
  if ('at' in shape) return { ...piece, at: move(shape.at) };
  if ('line' in shape) return { ...piece, line: { from: move(shape.line.from), to: move(shape.line.to) } };
  if ('circle' in shape) return { ...piece, circle: { ...shape.circle, center: move(shape.circle.center) } };
  if ('diamond' in shape) return { ...piece, diamond: { ...shape.diamond, center: move(shape.diamond.center) } };
  // Steps count from the top left, so the far corner has to be a cell of the rectangle's own.
  const { from, to, step } = shape.rect;
  const first = (axis: number) => Math.min(from[axis], to[axis]);
  const last = (axis: number) => first(axis) + step * Math.floor(Math.abs(to[axis] - from[axis]) / step);
  return { ...piece, rect: { from: move([first(0), first(1)]), to: move([last(0), last(1)]), step } };
}
