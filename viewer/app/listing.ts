import type { ListedReplay } from '../../packages/server/replay-folder.ts';

export type { ListedReplay };

export interface Listing {
  /** Whether `arena view` was given one file and not a folder. */
  readonly single: boolean;
  readonly replays: readonly ListedReplay[];
}

/** What `arena view` is serving. Undefined on a static host, whatever that answers, and when the server has gone. */
export async function fetchListing(): Promise<Listing | undefined> {
  try {
    const listing = await (await fetch('api/replays', { cache: 'no-store' })).json();
    return Array.isArray(listing.replays) ? listing : undefined;
  } catch {
    return undefined;
  }
}

/**
 * What a `?replay=` may mean. It is a URL, but people also write a file's name there, in which `#`, `?` and `%` are
 * ordinary characters. A `#` can only be that, as no server is ever sent one.
 */
export function urlsOf(address: string): (URL | null)[] {
  const asUrl = address.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent);
  const asName = address.replace(/[#?%]/g, encodeURIComponent);
  return [...new Set([asUrl, asName])].map((url) => URL.parse(url, location.href));
}

/** A `.part` file whose recording has ended is listed under its final name. */
export function findListed({ replays }: Listing, address: string): ListedReplay | undefined {
  // Unlike decodeURIComponent, unescape accepts any bytes.
  const pathOf = (url: URL | null) => url?.origin === location.origin && unescape(url.pathname);
  const paths = [address, address.replace(/\.part$/, '')].flatMap(urlsOf).map(pathOf);
  const byPath = new Map(replays.map((replay) => [pathOf(URL.parse(replay.url, location.href)), replay]));
  return paths.map((path) => byPath.get(path)).find(Boolean);
}
