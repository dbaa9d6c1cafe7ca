import { expect } from 'vitest';
import { button, textOf } from '../editor/page.ts';
import { settled } from '../viewer.ts';

export const pane = (page) => page.getByRole('region', { name: /Workshop|工坊/ });
export const says = (page, words) => pane(page).getByText(words).first().waitFor();
export const problemsOn = (page) => page.locator('arena-bot-source').getByRole('status').innerText();
export const markedLines = (page) => page.locator('.cm-line.error').allInnerTexts();

/** Opens the workshop, and waits for its first match. */
export async function openWorkshop(viewer, options?) {
  const page = await viewer.visit('?workshop', options);
  await settled(page);
  return page;
}

/** Replaces a piece of the source, or without one all of it, as a paste would. */
export async function edit(page, insert, piece?) {
  const before = await textOf(page);
  const from = piece === undefined ? 0 : before.indexOf(piece);
  expect(from).toBeGreaterThanOrEqual(0);
  const changes = { from, to: from + (piece ?? before).length, insert };
  await page.locator('arena-code-editor').evaluate(({ view }, changes) => view.dispatch({ changes }), changes);
}

/** A bot whose `decide` has these lines, from line 3 on. */
export function botThat(...lines) {
  return ['export default {', 'decide(view) {', ...lines, "return { type: 'idle' };", '} };'].join('\n');
}

/** Does what plays a match, and waits until that is open. */
export async function newMatchAfter(page, act) {
  const address = () => new URL(page.url()).searchParams.get('replay');
  const before = address();
  await act();
  await expect.poll(address).not.toBe(before);
  await settled(page);
}

export const run = (page) => newMatchAfter(page, () => button(page, 'Run').click());
export const choose = (page, number) =>
  newMatchAfter(page, () => button(page, new RegExp(`^Challenge ${number}`)).click());

export async function replayOn(page) {
  const bytes = await page.evaluate(async () => {
    const { source } = document.querySelector('arena-app').playback.files.at(-1);
    return [...(await source.read(0, source.sizeBytes))];
  });
  return Buffer.from(bytes);
}

export function caretLine(page) {
  return page
    .locator('arena-code-editor')
    .evaluate(({ view: { state } }) => state.doc.lineAt(state.selection.main.head).number);
}
