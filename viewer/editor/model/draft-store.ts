import * as z from 'zod/mini';

const KEY = 'arena.draft';
/** Of earlier versions, so that undo reaches across a reload without filling the browser's few megabytes. */
const MOST_KEPT_CHARACTERS = 300_000;

const VERSION = z.object({
  text: z.string(),
  seed: z.string(),
  /** Those of the replay that it came from. Units may name them, though the browser cannot play them. */
  usersStrategies: z.array(z.string()),
});
const STORED = z.object({ now: VERSION, past: z.array(VERSION) });

export type Version = z.output<typeof VERSION>;
export type StoredDraft = z.output<typeof STORED>;

/** A tab's own copy comes first, so that two tabs cannot overwrite each other's work. The other outlives the tab. */
const STORES = ['sessionStorage', 'localStorage'] as const;

export function recallDraft(): StoredDraft | undefined {
  for (const store of STORES) {
    try {
      return STORED.parse(JSON.parse(window[store].getItem(KEY)!));
    } catch {
      continue;
    }
  }
  return undefined;
}

/** Returns whether a reload will find it. A browser may block storage, or have no room. */
export function keepDraft({ now, past }: StoredDraft): boolean {
  let room = MOST_KEPT_CHARACTERS;
  const tooOld = past.findLastIndex(({ text }) => (room -= text.length) < 0);
  const stored = JSON.stringify({ now, past: past.slice(tooOld + 1) });
  const [isKept] = STORES.map((store) => {
    try {
      window[store].setItem(KEY, stored);
      return true;
    } catch {
      return false;
    }
  });
  return isKept;
}
