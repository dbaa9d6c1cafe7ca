import type { Outcome } from '../../packages/core/round.ts';

export interface ListedReplay {
  readonly name: string;
  readonly url: string;
  readonly bytes: number;
  /** Changes whenever the file does. */
  readonly version: string;
  readonly recording: boolean;
  readonly scenario?: string;
  readonly seed?: string;
  readonly rounds?: number;
  readonly outcome?: Outcome;
  readonly winner?: number | null;
  /** Why it cannot be opened, or what is wrong with it. */
  readonly problem?: string;
}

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

/** A file keeps its place when the recorder renames it from `.part`. */
export function findListed({ single, replays }: Listing, address: string): ListedReplay | undefined {
  const pathOf = (url: string) => URL.parse(url, location.href)?.pathname;
  const path = pathOf(address);
  return (
    replays.find(({ url }) => pathOf(url) === path) ??
    replays.find(({ url }) => `${pathOf(url)}.part` === path || (single && pathOf(url) === `${path}.part`))
  );
}
