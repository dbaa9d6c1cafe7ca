import { momentHash, parseMoment } from '../../packages/core/moment.ts';
import { HAS_ENGINE } from '../editor/load-editor.ts';
import type { Playback } from '../playback/playback.ts';
import { LINK_PREFIX } from '../workshop/load-workshop.ts';
import { fetchListing } from './listing.ts';
import { EMBEDDED_ADDRESS, embeddedOrigin, originAt } from './replay-files.ts';
import type { Session } from './session.ts';

const POLL_MS = 700;
/** Browsers refuse a page that rewrites its address more often than about this. */
const REWRITE_GAP_MS = 350;
/** Some browsers list every address in their history, so playback writes few. */
const PLAYING_REWRITE_GAP_MS = 1000;
const EDITOR_HASH = '#editor';
const WORKSHOP = 'workshop';
const PARAMETERS = ['replay', 'compare'];

/** Keeps the address and the session in step, both ways, and watches the server for changes. */
export class Router {
  /** The replays that the present entry of the history names. */
  #addresses = addressesIn(location.search);
  /** What the page shows when its address names no replay. */
  #defaults: readonly string[] = [];
  #followed?: { playback: Playback; unsubscribe: () => void };
  /** While an address is being opened, correcting it must add no entry, or Back would never get past it. */
  #arrivals = 0;
  #writtenAtMs = -Infinity;
  #writeTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly session: Session) {}

  async start(): Promise<void> {
    const { session } = this;
    addEventListener('popstate', () => void this.#onNavigation());
    addEventListener('beforeunload', () => this.#writeMoment());
    this.#readPanes();
    session.subscribe(() => this.#onSession());
    if (embeddedOrigin()) this.#defaults = [EMBEDDED_ADDRESS];
    else if (location.protocol !== 'file:') session.listing = await fetchListing();
    if (session.listing?.single) this.#defaults = session.listing.replays.map(({ url }) => url);
    await this.#openAddress();
    while (session.listing) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (!document.hidden) await session.refresh(await fetchListing());
    }
  }

  /** Opens one served replay, compares two, or with none shows the list. Back returns to what was there. */
  async go(addresses: readonly string[]): Promise<void> {
    this.#writeMoment();
    history.pushState(null, '', location.pathname + searchOf(addresses));
    await this.#openAddress();
  }

  async #openAddress(): Promise<void> {
    const { session } = this;
    const moment = parseMoment(location.hash);
    this.#follow(undefined);
    this.#addresses = addressesIn(location.search);
    this.#arrivals++;
    this.#readPanes();
    session.close();
    const origins = this.#shownAddresses.map((address) => originAt(address, session.listing));
    if (origins.length > 0) await session.open(origins, moment);
    this.#arrivals--;
  }

  #readPanes(): void {
    const { session } = this;
    [session.editing, session.workshop] = [asksForEditor(), asksForWorkshop()];
    session.visitor = holdsBot() ? { link: location.hash } : undefined;
  }

  get #shownAddresses(): readonly string[] {
    return this.#addresses.length > 0 || holdsBot() ? this.#addresses : this.#defaults;
  }

  /** Also comes when the user edits the part after the `#`. */
  async #onNavigation(): Promise<void> {
    const { playback } = this.session;
    if (!playback || holdsBot() || !areSame(addressesIn(location.search), this.#addresses)) return this.#openAddress();
    const moment = parseMoment(location.hash);
    this.session.workshop = asksForWorkshop();
    this.session.setEditing(asksForEditor());
    if (!this.session.editing) await playback.show(moment);
  }

  #onSession(): void {
    const { playback, origins, editing, workshop } = this.session;
    const addresses = origins.map(({ address }) => address);
    const showsOthers = playback && !editing && !areSame(addresses, this.#shownAddresses);
    const movesOn = showsOthers || editing !== asksForEditor();
    if (movesOn || workshop !== asksForWorkshop()) {
      // The workshop plays a match as it opens. An entry for each would keep Back from getting past the two.
      const isFirstMatch = showsOthers && this.#addresses.length === 0 && asksForWorkshop();
      const isNewEntry = this.#arrivals === 0 && (movesOn ? !isFirstMatch : !playback);
      if (isNewEntry) this.#writeMoment();
      if (showsOthers) this.#addresses = addresses;
      const search = searchOf(this.#addresses);
      const url =
        location.pathname +
        search +
        (workshop ? `${search ? '&' : '?'}${WORKSHOP}` : '') +
        (editing ? EDITOR_HASH : '');
      history[isNewEntry ? 'pushState' : 'replaceState'](null, '', url);
    }
    this.#follow(editing ? undefined : playback);
    this.#writeMomentSoon();
  }

  /** The address gives the moment of this playback from now on. */
  #follow(playback: Playback | undefined): void {
    if (playback === this.#followed?.playback) return;
    this.#followed?.unsubscribe();
    this.#followed = playback && { playback, unsubscribe: playback.subscribe(() => this.#writeMomentSoon()) };
  }

  #writeMomentSoon(): void {
    const playback = this.#followed?.playback;
    clearTimeout(this.#writeTimer);
    if (!playback || playback.seeking) return;
    const gapMs = playback.playing ? PLAYING_REWRITE_GAP_MS : REWRITE_GAP_MS;
    const waitMs = this.#writtenAtMs + gapMs - performance.now();
    if (waitMs > 0) this.#writeTimer = setTimeout(() => this.#writeMoment(), waitMs);
    else this.#writeMoment();
  }

  #writeMoment(): void {
    const hash = this.#followed && momentHash(this.#followed.playback.moment);
    if (!hash || hash === location.hash || asksForEditor()) return;
    history.replaceState(null, '', hash);
    this.#writtenAtMs = performance.now();
  }
}

function asksForEditor(): boolean {
  return HAS_ENGINE && location.hash === EDITOR_HASH;
}

function holdsBot(): boolean {
  return HAS_ENGINE && location.hash.startsWith(LINK_PREFIX);
}

function asksForWorkshop(): boolean {
  return holdsBot() || (HAS_ENGINE && new URLSearchParams(location.search).has(WORKSHOP));
}

export function searchOf(addresses: readonly string[]): string {
  const pairs = addresses.map(
    (address, index) => `${PARAMETERS[index]}=${encodeURIComponent(address).replace(/%2F|%3A/g, decodeURIComponent)}`,
  );
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

function addressesIn(search: string): string[] {
  return PARAMETERS.flatMap((name) => new URLSearchParams(search).get(name) || []);
}

function areSame(a: readonly string[], b: readonly string[]): boolean {
  return searchOf(a) === searchOf(b);
}
