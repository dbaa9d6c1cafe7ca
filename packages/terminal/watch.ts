import { MatchPage, type WatchOptions } from './match-page.ts';
import type { Reel } from './reels/reel.ts';
import { Screen, type ScreenOptions } from './screen/screen.ts';

/** The match that was on screen last, as it stood when the user left. */
export interface Watched extends Pick<Reel, 'stage' | 'header' | 'result'> {
  /** The replays written. */
  readonly saved: readonly string[];
}

/** Shows a match until the user leaves. */
export async function watch(reel: Reel, options: WatchOptions & ScreenOptions): Promise<Watched> {
  const screen = new Screen(options);
  const page = new MatchPage(screen, options);
  await page.open(reel);
  try {
    await screen.show(page);
    const { stage, header, result } = page.playback.reel;
    return { stage, header, result, saved: page.saved };
  } finally {
    page.close();
  }
}
