import type { Moment } from '../../packages/core/moment.ts';
import { Playback } from '../playback/playback.ts';
import { Signal } from '../ui/signal.ts';
import { Comparison } from './comparison.ts';
import { findListed, type Listing } from './listing.ts';
import { openOrigin, servedOrigin, type Origin } from './replay-files.ts';

export interface Failure {
  readonly name: string;
  readonly error: unknown;
}

/** What the viewer has open: nothing, one replay, or two that are compared. */
export class Session extends Signal {
  playback: Playback | undefined;
  comparison: Comparison | undefined;
  /** Where each of `playback.files` came from; without a playback, what could not be opened. */
  origins: readonly Origin[] = [];
  /** What `arena view` serves. */
  listing: Listing | undefined;
  /** Whether that server has stopped answering. */
  disconnected = false;
  /** The name of what is being opened. It starts out empty, until the address has been read. */
  loading: string | undefined = '';
  /** The last attempt's. Whatever was open stays open. */
  failure: Failure | undefined;
  /** Whether the editor stands in front of all this. */
  editing = false;
  #attempt = 0;
  #link: Moment = {};

  /** Resolves to whether it opened: a newer call overtakes an older one. */
  open(origins: readonly Origin[], link: Moment = {}): Promise<boolean> {
    this.#link = link;
    if (!this.playback) this.origins = origins;
    return this.#try(origins, async (isCurrent) => {
      const playback = await Playback.open(await this.#openEach(origins), link);
      if (!isCurrent()) return;
      this.#adopt(playback, origins, link.round === undefined);
    });
  }

  /** Opens a replay beside the one that is inspected. */
  compareWith(origin: Origin): Promise<boolean> {
    const { playback } = this;
    return playback ? this.#change(playback, [this.origins[playback.inspected], origin], true) : this.open([origin]);
  }

  /** Keeps the replay that is inspected. */
  async stopComparing(): Promise<void> {
    const { playback } = this;
    if (playback) await this.#change(playback, [this.origins[playback.inspected]], false);
  }

  close(): void {
    this.#attempt++;
    this.#adopt(undefined, [], false);
    this.#settle(undefined);
  }

  setEditing(editing: boolean): void {
    this.editing = editing;
    if (editing) this.playback?.pause();
    this.notify();
  }

  /** For code that is fetched on first use, from a server that may have gone. */
  async loadPart(name: string, load: () => Promise<unknown>): Promise<void> {
    try {
      await load();
    } catch (error) {
      this.failure = { name, error };
      this.setEditing(false);
    }
  }

  dismissFailure(): void {
    this.#settle(undefined);
  }

  /** Takes the server's newest list, and reloads whatever has grown or has been recorded again. */
  async refresh(listing: Listing | undefined): Promise<void> {
    const changed =
      this.disconnected !== !listing || (listing && JSON.stringify(listing) !== JSON.stringify(this.listing));
    this.disconnected = !listing;
    this.listing = listing ?? this.listing;
    if (changed) this.notify();
    if (!listing || this.loading !== undefined) return;

    const origins = this.origins.map((origin) => {
      const listed = origin.address === undefined ? undefined : findListed(listing, origin.address);
      const stale =
        listed && (listed.version !== origin.listed?.version || listed.recording !== origin.listed.recording);
      return stale ? servedOrigin(origin.address!, listed) : origin;
    });
    if (origins.every((origin, index) => origin === this.origins[index])) return;
    if (this.playback) await this.#reload(this.playback, origins);
    else await this.open(origins, this.#link);
  }

  async #reload(playback: Playback, origins: readonly Origin[]): Promise<void> {
    const attempt = this.#attempt;
    // A file that is caught half written is tried again with the next list.
    const files = await this.#openEach(origins).catch(() => undefined);
    if (!files || attempt !== this.#attempt) return;
    void playback.replaceFiles(files);
    this.#adopt(playback, origins, false);
    this.notify();
  }

  #change(playback: Playback, origins: readonly Origin[], showDifference: boolean): Promise<boolean> {
    return this.#try(origins.slice(-1), async (isCurrent) => {
      const files = await this.#openEach(origins);
      if (!isCurrent()) return;
      const shown = playback.replaceFiles(files);
      this.#adopt(playback, origins, showDifference);
      await shown;
    });
  }

  #openEach(origins: readonly Origin[]) {
    const opened = (origin: Origin) => this.playback?.files[this.origins.indexOf(origin)];
    return Promise.all(origins.map(async (origin) => opened(origin) ?? openOrigin(origin)));
  }

  async #try(origins: readonly Origin[], work: (isCurrent: () => boolean) => Promise<void>): Promise<boolean> {
    const attempt = ++this.#attempt;
    const isCurrent = () => attempt === this.#attempt;
    const name = origins.map((origin) => origin.name).join(', ');
    this.loading = name;
    this.notify();
    const failure = await work(isCurrent).then(
      () => undefined,
      (error: unknown) => ({ name, error }),
    );
    if (isCurrent()) this.#settle(failure);
    return isCurrent() && !failure;
  }

  #adopt(playback: Playback | undefined, origins: readonly Origin[], showDifference: boolean): void {
    if (playback !== this.playback) this.playback?.pause();
    this.comparison?.stop();
    this.playback = playback;
    this.origins = origins;
    this.comparison = playback && origins.length > 1 ? new Comparison(playback) : undefined;
    void this.comparison?.search(showDifference);
  }

  #settle(failure: Failure | undefined): void {
    this.loading = undefined;
    this.failure = failure;
    this.notify();
  }
}
