import * as z from 'zod/mini';
import { readStored, storedKeys, writeStored, type StorageArea } from './storage.ts';

/** Of earlier versions, so that undo reaches across a reload without filling the browser's few megabytes. */
const MOST_HISTORY_CHARACTERS = 300_000;

/** A text in the making, with whatever else its editor keeps beside it. */
export interface DraftHistory<Content> {
  readonly now: Content;
  /** The steps of undo, oldest first. */
  readonly past: readonly Content[];
}

export interface StoredDraft<Content> extends DraftHistory<Content> {
  /** Its key in the browser's storage. */
  readonly key: string;
  readonly savedAtMs: number;
}

/**
 * Keeps drafts of one kind in the browser. Each tab writes under a key of its own, so no tab overwrites another's
 * work, and a draft stays until the user deletes it.
 */
export class DraftStore<Content extends { readonly text: string }> {
  readonly #schema;
  #key: string;

  /** `name` opens the storage key of every draft of this kind. */
  constructor(
    private readonly name: string,
    content: z.ZodMiniType<Content>,
  ) {
    this.#schema = z.object({
      now: content,
      past: z.array(content),
      key: z.optional(z.string()),
      savedAtMs: z._default(z.number(), 0),
    });
    this.#key = this.#newKey();
  }

  /** What this tab had before it was reloaded, or else a copy of the newest draft. */
  recall(): DraftHistory<Content> | undefined {
    const own = this.#read('sessionStorage', this.name);
    if (!own) return this.#all()[0];
    // A duplicated tab starts with a copy of the session's storage, and must not write under the same key.
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (navigation?.type === 'reload') this.#key = own.key ?? this.#key;
    else writeStored('sessionStorage', this.name, { ...own, key: this.#key });
    return own;
  }

  /** Returns whether the draft will outlive the tab. A browser may block storage, or have no room. */
  save({ now, past }: DraftHistory<Content>): boolean {
    let room = MOST_HISTORY_CHARACTERS;
    const tooOld = past.findLastIndex(({ text }) => (room -= text.length) < 0);
    const draft = { now, past: past.slice(tooOld + 1), key: this.#key, savedAtMs: Date.now() };
    // An older copy must not come back after a reload.
    if (!writeStored('sessionStorage', this.name, draft)) writeStored('sessionStorage', this.name, undefined);
    if (writeStored('localStorage', this.#key, draft)) return true;
    // Steps of undo give way to texts.
    for (const other of this.#all())
      if (other.past.length > 0) writeStored('localStorage', other.key, { ...other, past: [] });
    return writeStored('localStorage', this.#key, { ...draft, past: [] });
  }

  /** Leaves what has been saved among the other drafts. The next `save` begins a new one. */
  setAside(): void {
    this.#key = this.#newKey();
  }

  /** The drafts of other tabs and earlier visits, newest first. Of those with the same text there is one. */
  others(currentText: string): StoredDraft<Content>[] {
    const seen = new Set([currentText]);
    return this.#all().filter(({ now: { text } }) => !seen.has(text) && seen.add(text));
  }

  /** Deletes every draft with this text. */
  delete(text: string): void {
    for (const { key, now } of this.#all()) if (now.text === text) writeStored('localStorage', key, undefined);
  }

  #newKey(): string {
    return `${this.name}:${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  }

  #all(): StoredDraft<Content>[] {
    const drafts = storedKeys('localStorage').flatMap((key) => {
      const draft = key.split(':')[0] === this.name && this.#read('localStorage', key);
      return draft ? { ...draft, key } : [];
    });
    return drafts.toSorted((a, b) => b.savedAtMs - a.savedAtMs);
  }

  #read(area: StorageArea, key: string) {
    return this.#schema.safeParse(readStored(area, key)).data;
  }
}
