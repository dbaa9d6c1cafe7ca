import { expect } from 'vitest';
import { withPlayback } from '../viewer.ts';

/** Asks again until the answer fits: the panels read in the background. */
export function eventually(read) {
  return expect.poll(read, { timeout: 60_000, interval: 25 });
}

export function textOf(locator) {
  return eventually(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ').trim());
}

export function placeOf(page) {
  return eventually(() => withPlayback(page, ({ round, turn, selectedUnit }) => ({ round, turn, unit: selectedUnit })));
}

export function button(scope, name) {
  return scope.getByRole('button', { name, exact: typeof name === 'string' });
}
