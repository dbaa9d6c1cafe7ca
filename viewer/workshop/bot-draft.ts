import { DraftStore } from '../editor/draft-store.ts';
import { readStored, writeStored } from '../editor/storage.ts';
import { Signal } from '../ui/signal.ts';
import { fromStored, starter, STORED, toStored, type FileId, type Project, type StoredProject } from './project.ts';

/** Which link or report this tab's draft began from. */
const ORIGIN_KEY = 'arena.bot-origin';

/** The bot that is being written. Each change is stored at once. */
export class BotDraft extends Signal {
  readonly #store = new DraftStore('arena.bot', STORED);
  now: Project;
  /** Counts the projects that have been begun, each of which has an undo history of its own. */
  generation = 0;
  /** Whether the browser has stored the latest change. */
  #isSaved = true;
  /** Drafts that the user has left and the browser would not store. They last as long as the page. */
  #unstored: StoredProject[] = [];
  #origin = readStored('sessionStorage', ORIGIN_KEY);
  /** The user's own work, while a link or a report that they have not changed stands in front of it. */
  #behind?: { readonly project: Project; readonly origin: unknown };

  constructor() {
    super();
    const recalled = this.#store.recall();
    this.now = recalled ? fromStored(recalled.now) : starter();
  }

  /** Whether all of the user's work will outlive the tab. */
  get isAllStored(): boolean {
    return this.#isSaved && this.#unstored.length === 0;
  }

  /** The drafts that were left here, in other tabs and on earlier visits. */
  others(): { readonly now: StoredProject; readonly savedAtMs: number }[] {
    return [...this.#unstored.map((now) => ({ now, savedAtMs: 0 })), ...this.#store.others(toStored(this.now).text)];
  }

  delete({ text }: StoredProject): void {
    this.#unstored = this.#unstored.filter((other) => other.text !== text);
    this.#store.delete(text);
    this.notify();
  }

  /** Shows a link's or a report's bots. They become a draft when they are changed, and those changes outlive a reload. */
  visit(project: Project, origin: string): void {
    if (origin === this.#origin) return;
    this.#behind ??= { project: this.now, origin: this.#origin };
    this.#begin(project, origin);
    this.notify();
  }

  /** Goes back to the user's own work, unless the visitor has been changed. */
  endVisit(): void {
    if (!this.#behind) return;
    this.#begin(this.#behind.project, this.#behind.origin);
    this.#behind = undefined;
    this.notify();
  }

  /** Begins another bot. The one before stays among the stored drafts. */
  start(project: Project): void {
    this.#setAside();
    this.#unstored = this.#unstored.filter(({ text }) => text !== toStored(project).text);
    this.#begin(project, undefined);
    this.change({});
  }

  /** The user has asked to run it. */
  release(): void {
    if (!this.now.isHeld) return;
    if (!this.#behind) return this.change({ isHeld: false });
    this.now = { ...this.now, isHeld: false };
    this.notify();
  }

  type(id: FileId, text: string): void {
    const { name, kind, files } = this.now.bots[id.bot];
    // A report's compiled code is left behind, as it is that of the old text.
    const edited = { name, kind, files: files.with(id.file, { ...files[id.file], text }) };
    this.change({ bots: this.now.bots.with(id.bot, edited) });
  }

  change(fields: Partial<Project>): void {
    if (this.#behind) this.#setAside();
    this.now = { ...this.now, ...fields };
    this.#isSaved = this.#store.save({ now: toStored(this.now), past: [] });
    writeStored('sessionStorage', ORIGIN_KEY, this.#isSaved ? this.#origin : undefined);
    this.notify();
  }

  #setAside(): void {
    if (!this.#isSaved) this.#unstored.unshift(toStored(this.#behind?.project ?? this.now));
    this.#store.setAside();
    this.#behind = undefined;
  }

  #begin(project: Project, origin: unknown): void {
    [this.now, this.#origin] = [project, origin];
    this.generation++;
  }
}
