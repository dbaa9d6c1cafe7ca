import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod/mini';
import { DraftStore } from '../../editor/draft-store.ts';

const draftOf = (text, ...past) => ({ now: { text }, past: past.map((old) => ({ text: old })) });

/** Like the browser's, its own properties are its keys. */
function storage(items = {}, mostCharacters = Infinity) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, value) {
      if (Object.values({ ...items, [key]: value }).join('').length > mostCharacters) throw new Error('Full');
      items[key] = value;
    },
  };
  return Object.setPrototypeOf(items, methods);
}

/** Opens a page in the tab that has this session storage. */
function openPage(session = storage(), type = 'navigate', name = 'arena.draft') {
  vi.stubGlobal('sessionStorage', session);
  vi.spyOn(performance, 'getEntriesByType').mockReturnValue([{ type }]);
  const store = new DraftStore(name, z.object({ text: z.string() }));
  return { store, session, recalled: store.recall() };
}

const allTexts = () =>
  openPage()
    .store.others('')
    .map(({ now }) => now.text)
    .toSorted();

beforeEach(() => {
  vi.stubGlobal('window', globalThis);
  vi.stubGlobal('localStorage', storage());
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

test('a reload goes on with its draft, and a duplicated tab begins another', () => {
  const { store, session } = openPage();
  store.save(draftOf('first'));
  openPage(session, 'reload').store.save(draftOf('reloaded'));
  const twin = openPage(storage({ ...session }), 'back_forward');
  expect(twin.recalled.now.text).toBe('reloaded');
  openPage(twin.session, 'reload').store.save(draftOf('twin'));
  expect(allTexts()).toEqual(['reloaded', 'twin']);
});

test('the one draft that the first release stored opens, with its history, and is never overwritten', () => {
  localStorage.setItem('arena.draft', JSON.stringify(draftOf('old', 'older')));
  const { store, recalled } = openPage();
  expect(recalled).toMatchObject(draftOf('old', 'older'));
  store.save(draftOf('new'));
  expect(allTexts()).toEqual(['new', 'old']);
});

test('drafts of another kind, and damaged ones, are not listed', () => {
  openPage(storage(), 'navigate', 'arena.draft-bot').store.save(draftOf('bot'));
  localStorage.setItem('arena.draft:1', '{');
  expect(allTexts()).toEqual([]);
});

test('a full storage gives up history, and never a text', () => {
  vi.stubGlobal('localStorage', storage({}, 1000));
  openPage().store.save(draftOf('first', 'x'.repeat(700)));
  expect(openPage().store.save(draftOf('y'.repeat(500)))).toBe(true);
  expect(openPage().store.save(draftOf('z'.repeat(500)))).toBe(false);
  expect(allTexts()).toEqual(['first', 'y'.repeat(500)]);
});
