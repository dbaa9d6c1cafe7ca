import { momentHash, type Moment } from '../../packages/core/moment.ts';
import type { ReportedBot } from '../../packages/tools/report-sources.ts';
import { Playback } from '../playback/playback.ts';
import type { ReplayFile } from '../playback/track.ts';
import { Signal } from '../ui/signal.ts';
import { Comparison } from './comparison.ts';
import { findListed, type Listing } from './listing.ts';
import { openOrigin, originAt, type Origin } from './replay-files.ts';

export interface Failure {
  readonly name: string;
  readonly error: unknown;
}

/** Someone else's bots, for the workshop to show: those in the end of a link, or those in a report. */
export type Visitor = { readonly link: string } | { readonly file: ReplayFile; readonly bots: readonly ReportedBot[] };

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
  /** Why the last attempt to open a file failed. Whatever was open stays open. */
  failure: Failure | undefined;
  /** The names of files that were dropped with others, and for which there was no room. */
  leftOut: readonly string[] = [];
  /** Whether the editor is shown in place of the replay. */
  editing = false;
  /** Whether the workshop stands beside the match. */
  workshop = false;
  visitor: Visitor | undefined;
  /** The workshop's bots, once the user has let them run. A what-if plays with them. */
  bots: readonly ReportedBot[] | undefined;
  #attempt = 0;
  #moment: Moment = {};

  /**
   * Resolves to whether all opened: a newer call overtakes an older one. Of two replays, a sound one opens alone if the
   * other does not. Without a moment, a report, a clip or a page opens at its own.
   */
  open(origins: readonly Origin[], asked?: Moment): Promise<boolean> {
    const isSecondTry = !this.playback && namesOf(origins) === namesOf(this.origins);
    const moment = (this.#moment = asked ?? (isSecondTry ? this.#moment : {}));
    if (!this.playback) this.origins = origins;
    return this.#try(origins, async (isCurrent) => {
      const { opened, files, failure } = await this.#openEach(origins);
      const awaitsRounds = origins.some((origin) => origin.listed?.recording && !opened.includes(origin));
      if (files.length === 0 || awaitsRounds) return failure;
      const hasOwnMoment = files.length === 1 && !momentHash(moment);
      const playback = await Playback.open(files, hasOwnMoment ? (opened[0].moment ?? files[0].replay.moment) : moment);
      if (isCurrent()) this.#adopt(playback, opened, moment.round === undefined);
      return failure;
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
    this.leftOut = [];
    this.#adopt(undefined, [], false);
    this.#settle(undefined);
  }

  setEditing(editing: boolean): void {
    this.editing = editing;
    if (editing) this.playback?.pause();
    // The workshop would put a match of its own in place of the one that the editor runs.
    this.workshop &&= !editing;
    this.notify();
  }

  setWorkshop(workshop: boolean, visitor = this.visitor): void {
    [this.workshop, this.visitor] = [workshop, visitor];
    if (workshop) this.editing = false;
    this.notify();
  }

  /** For code that is fetched on first use, from a server that may have gone. */
  async loadPart(name: string, load: () => Promise<unknown>): Promise<void> {
    try {
      await load();
    } catch (error) {
      this.failure = { name, error };
      this.workshop = false;
      this.setEditing(false);
    }
  }

  setLeftOut(names: readonly string[]): void {
    this.leftOut = names;
    this.notify();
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
      const listed = findListed(listing, origin.address);
      const hasChanged = listed
        ? listed.version !== origin.listed?.version || listed.recording !== origin.listed.recording
        : origin.listed?.recording;
      return hasChanged ? originAt(origin.address, listing) : origin;
    });
    if (origins.every((origin, index) => origin === this.origins[index])) return;
    if (this.playback) await this.#reload(this.playback, origins);
    else await this.open(origins);
  }

  async #reload(playback: Playback, origins: readonly Origin[]): Promise<void> {
    const attempt = this.#attempt;
    const { opened, files } = await this.#openEach(origins);
    for (const [side, origin] of origins.entries()) {
      if (opened.includes(origin)) continue;
      // A file that is caught half written is tried again with the next list. One that was deleted stays as it was.
      if (origin.listed) return;
      files.splice(side, 0, { ...playback.files[side], recording: false });
    }
    if (attempt !== this.#attempt) return;
    void playback.replaceFiles(files);
    this.#adopt(playback, origins, false);
    this.notify();
  }

  #change(playback: Playback, origins: readonly Origin[], showDifference: boolean): Promise<boolean> {
    return this.#try(origins.slice(-1), async (isCurrent) => {
      const { files, failure } = await this.#openEach(origins);
      if (failure || !isCurrent()) return failure;
      const shown = playback.replaceFiles(files);
      this.#adopt(playback, origins, showDifference);
      await shown;
      return undefined;
    });
  }

  /** The origins that opened with their files, and why the first of the others did not. */
  async #openEach(origins: readonly Origin[]) {
    const known = (origin: Origin) => this.playback?.files[this.origins.indexOf(origin)];
    const results = await Promise.allSettled(origins.map(async (origin) => known(origin) ?? openOrigin(origin)));
    const opened: Origin[] = [];
    const files: ReplayFile[] = [];
    let failure: Failure | undefined;
    for (const [index, result] of results.entries()) {
      if (result.status === 'rejected') failure ??= { name: origins[index].name, error: result.reason };
      else {
        opened.push(origins[index]);
        files.push(result.value);
      }
    }
    return { opened, files, failure };
  }

  async #try(
    origins: readonly Origin[],
    work: (isCurrent: () => boolean) => Promise<Failure | undefined>,
  ): Promise<boolean> {
    const attempt = ++this.#attempt;
    const isCurrent = () => attempt === this.#attempt;
    const name = namesOf(origins);
    this.loading = name;
    this.setLeftOut([]);
    const failure = await work(isCurrent).catch((error: unknown) => ({ name, error }));
    if (isCurrent()) this.#settle(failure);
    return isCurrent() && !failure;
  }

  #adopt(playback: Playback | undefined, origins: readonly Origin[], showDifference: boolean): void {
    if (playback !== this.playback) this.playback?.pause();
    this.comparison?.stop();
    this.playback = playback;
    if (this.visitor && 'file' in this.visitor && !playback?.files.includes(this.visitor.file))
      this.visitor = undefined;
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

function namesOf(origins: readonly Origin[]): string {
  return origins.map(({ name }) => name).join(', ');
}
