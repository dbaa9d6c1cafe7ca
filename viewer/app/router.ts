import { momentHash, parseMoment } from '../../packages/core/moment.ts';
import { HAS_ENGINE } from '../editor/load-editor.ts';
import type { Playback } from '../playback/playback.ts';
import { fetchListing, findListed } from './listing.ts';
import { embeddedReplay, servedOrigin } from './replay-files.ts';
import type { Session } from './session.ts';

const POLL_MS = 700;
/** Browsers refuse a page that rewrites its address more often than about this. */
const REWRITE_GAP_MS = 350;
const EDITOR_HASH = '#editor';
const PARAMETERS = ['replay', 'compare'];

/** Keeps the address and the session in step, both ways, and watches the server for changes. */
export class Router {
  #search = location.search;
  #followed?: { playback: Playback | undefined; unsubscribe?: () => void };
  #resting = false;

  constructor(private readonly session: Session) {}

  async start(): Promise<void> {
    const { session } = this;
    addEventListener('popstate', () => void this.#onNavigation());
    session.editing = asksForEditor();
    session.subscribe(() => this.#onSession());
    const embedded = embeddedReplay();
    if (embedded) {
      await session.open([embedded.origin], location.hash ? parseMoment(location.hash) : embedded.link);
      return;
    }
    session.listing = location.protocol === 'file:' ? undefined : await fetchListing();
    await this.#openAddress();
    while (session.listing) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (!document.hidden) await session.refresh(await fetchListing());
    }
  }

  /** Opens one served replay, compares two, or with none shows the list. Back returns to what was there. */
  async go(addresses: readonly string[]): Promise<void> {
    history.pushState(null, '', location.pathname + searchOf(addresses));
    await this.#openAddress();
  }

  async #openAddress(): Promise<void> {
    const { listing } = this.session;
    this.#search = location.search;
    const addresses = addressesIn(this.#search);
    if (addresses.length === 0 && listing?.single) addresses.push(...listing.replays.map(({ url }) => url));
    const link = parseMoment(location.hash);
    this.session.editing = asksForEditor();
    this.session.close();
    const origins = addresses.map((address) => servedOrigin(address, listing && findListed(listing, address)));
    if (origins.length > 0) await this.session.open(origins, link);
  }

  /** Also comes when the user edits the part after the `#`. */
  async #onNavigation(): Promise<void> {
    const { playback } = this.session;
    if (location.search !== this.#search || !playback) return this.#openAddress();
    const moment = parseMoment(location.hash);
    this.session.setEditing(asksForEditor());
    if (!this.session.editing) await playback.show(moment);
  }

  #onSession(): void {
    const { playback, origins, listing, editing } = this.session;
    if (editing !== asksForEditor()) {
      history.pushState(null, '', editing ? EDITOR_HASH : location.href.replace(EDITOR_HASH, ''));
    }
    if (playback !== this.#followed?.playback) {
      this.#followed?.unsubscribe?.();
      this.#followed = { playback, unsubscribe: playback?.subscribe(() => this.#writeHash()) };
    }
    if (!playback || editing) return;
    // A link must not name a served replay while another is on show.
    const addresses = origins.flatMap(({ address }) => address ?? []);
    const search = listing?.single && addresses.length === 1 && !this.#search ? '' : searchOf(addresses);
    if (search !== searchOf(addressesIn(this.#search))) {
      history.pushState(null, '', location.pathname + search);
      this.#search = location.search;
    }
    this.#writeHash();
  }

  #writeHash(): void {
    const { playback, editing } = this.session;
    if (
      this.#resting ||
      editing ||
      !playback ||
      playback.playing ||
      playback.seeking ||
      momentHash(playback.moment) === location.hash
    )
      return;
    history.replaceState(null, '', momentHash(playback.moment));
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#writeHash();
    }, REWRITE_GAP_MS);
  }
}

function asksForEditor(): boolean {
  return HAS_ENGINE && location.hash === EDITOR_HASH;
}

export function searchOf(addresses: readonly string[]): string {
  const pairs = addresses.map(
    (address, index) => `${PARAMETERS[index]}=${encodeURIComponent(address).replaceAll('%2F', '/')}`,
  );
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

function addressesIn(search: string): string[] {
  return PARAMETERS.flatMap((name) => new URLSearchParams(search).get(name) || []);
}
