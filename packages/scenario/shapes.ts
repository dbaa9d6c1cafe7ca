import { isWithin, type Cell } from '../core/grid.ts';
import type { Shape } from './scenario.ts';

interface Size {
  readonly width: number;
  readonly height: number;
}

type Visit = (x: number, y: number) => void;

/** Visits a shape's cells that are on the map, in placement order. The part that is off the map costs nothing. */
export function forEachCell(shape: Shape, size: Size, visit: Visit): void {
  if ('at' in shape) walkLine(shape.at, shape.at, size, visit);
  else if ('line' in shape) walkLine(shape.line.from, shape.line.to, size, visit);
  else if ('rect' in shape) fillRect(shape.rect.from, shape.rect.to, shape.rect.step, size, visit);
  else if ('circle' in shape) fillRows(shape.circle, circleHalfWidth, size, visit);
  else fillRows(shape.diamond, (radius, dy) => Math.floor(radius) - Math.abs(dy), size, visit);
}

/** A line never reverses on either axis, so once it has left the map it cannot come back. */
function walkLine(from: Cell, to: Cell, { width, height }: Size, visit: Visit): void {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const stepsToEnter = Math.max(0, -from[0], from[0] - width + 1, -from[1], from[1] - height + 1);
  for (let step = stepsToEnter; step <= Math.max(Math.abs(dx), Math.abs(dy)); step++) {
    const x = from[0] + Math.sign(dx) * Math.min(step, Math.abs(dx));
    const y = from[1] + Math.sign(dy) * Math.min(step, Math.abs(dy));
    if (x < 0 || x >= width || y < 0 || y >= height) return;
    visit(x, y);
  }
}

function fillRect(from: Cell, to: Cell, step: number, { width, height }: Size, visit: Visit): void {
  const firstOnMap = (start: number) => (start >= 0 ? start : ((start % step) + step) % step);
  const left = firstOnMap(Math.min(from[0], to[0]));
  const right = Math.min(Math.max(from[0], to[0]), width - 1);
  const bottom = Math.min(Math.max(from[1], to[1]), height - 1);
  if (left > right) return;
  for (let y = firstOnMap(Math.min(from[1], to[1])); y <= bottom; y += step) {
    for (let x = left; x <= right; x += step) visit(x, y);
  }
}

function circleHalfWidth(radius: number, dy: number): number {
  // The root may be rounded either way; `isWithin` decides, as it does for attack ranges.
  const guess = Math.round(Math.sqrt(radius * radius - dy * dy));
  return isWithin(guess, dy, radius) ? guess : guess - 1;
}

function fillRows(
  { center: [centerX, centerY], radius }: { readonly center: Cell; readonly radius: number },
  halfWidthAt: (radius: number, dy: number) => number,
  { width, height }: Size,
  visit: Visit,
): void {
  const reach = Math.floor(radius);
  if (centerX + reach < 0 || centerX - reach >= width) return;
  for (let y = Math.max(0, centerY - reach); y <= Math.min(height - 1, centerY + reach); y++) {
    const halfWidth = halfWidthAt(radius, y - centerY);
    const right = Math.min(width - 1, centerX + halfWidth);
    for (let x = Math.max(0, centerX - halfWidth); x <= right; x++) visit(x, y);
  }
}
