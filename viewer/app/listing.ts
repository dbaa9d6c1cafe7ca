import type { Listing as ListedReplay } from '../../packages/server/shelf.ts';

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

export function findListed({ replays }: Listing, address: string): ListedReplay | undefined {
  const pathOf = (url: string) => URL.parse(url, location.href)?.pathname;
  return replays.find(({ url }) => pathOf(url) === pathOf(address));
}
