import { expect } from 'vitest';
import { downloadAfter } from '../../../test/support/shared-browser.ts';
import { pointOf } from '../board.ts';

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const textArea = (page) => page.locator('arena-code-editor').getByRole('textbox');

/** CodeMirror puts only the lines in view on the page, so the text is taken from its state. */
export async function textOf(page) {
  await textArea(page).waitFor();
  return page.locator('arena-code-editor').evaluate(({ view }) => view.state.doc.toString());
}

export async function setText(page, text) {
  await textArea(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await expect.poll(() => textOf(page)).toBe(text);
}

/** Presses a key as a Russian layout sends it: with a Cyrillic letter, and the code of the key in that place. */
export async function pressRussian(page, key, code, { ctrl = false } = {}) {
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code, modifiers: ctrl ? 2 : 0 });
  await session.detach();
}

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
