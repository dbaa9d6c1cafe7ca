import { settled } from './viewer.ts';

/** The point on the page of a cell's middle. */
export function pointOf(page, [x, y], side = 0) {
  return page
    .locator('arena-board, arena-editor-board')
    .nth(side)
    .evaluate(
      (board, [x, y]) => {
        const { left, top } = board.getBoundingClientRect();
        return { x: left + board.viewport.x(x) / devicePixelRatio, y: top + board.viewport.y(y) / devicePixelRatio };
      },
      [x, y],
    );
}

export async function clickCell(page, at, side = 0) {
  const { x, y } = await pointOf(page, at, side);
  await page.mouse.click(x, y);
  await settled(page);
}

/** The colours on the canvas within a cell, as `#rrggbb`, the commonest first. */
export function colorsIn(page, at, side = 0) {
  return page
    .locator('arena-board canvas')
    .nth(side)
    .evaluate((canvas, [x, y]) => {
      const { left, top, cell } = canvas.getRootNode().host.viewport;
      const side = Math.max(1, Math.round(cell));
      const corner = [Math.floor(left + x * cell), Math.floor(top + y * cell)];
      const { data } = canvas.getContext('2d').getImageData(...corner, side, side);
      const counts = new Map();
      for (let start = 0; start < data.length; start += 4) {
        const color = `#${Array.from(data.subarray(start, start + 3), (part) => part.toString(16).padStart(2, '0')).join('')}`;
        counts.set(color, (counts.get(color) ?? 0) + 1);
      }
      return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
    }, at);
}

export async function colorOf(page, at, side = 0) {
  return (await colorsIn(page, at, side))[0];
}

/** The cell size in CSS pixels, and the place on the map that is in the middle. */
export async function cameraOf(page, side = 0) {
  await settled(page);
  return page
    .locator('arena-board')
    .nth(side)
    .evaluate(({ viewport }) => ({ cellPx: viewport.cellPx, center: viewport.center }));
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}
