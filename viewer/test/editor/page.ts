import { downloadAfter } from '../../../test/support/shared-browser.ts';
import { pointOf } from '../board.ts';

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const yamlArea = (page) => page.locator('arena-yaml textarea');
export const yamlOf = (page) => yamlArea(page).inputValue();

/** Waits until the editor's board has been painted as it now stands. */
export async function painted(page) {
  await page.locator('arena-editor-board canvas').waitFor();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  });
  return page;
}

export async function draw(page, tool, from, to = from) {
  await button(page, tool).click();
  await painted(page);
  const [start, end] = [await pointOf(page, from), await pointOf(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y);
  await page.mouse.up();
}

export async function enter(page, name, value) {
  await field(page, name).fill(value);
  await field(page, name).press('Enter');
}

export function downloadOf(page, name) {
  return downloadAfter(page, () => button(page, name).click());
}

export function overflowsSideways(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}
