import { messageOf } from '../../packages/core/errors.ts';
import { firstDifference, type Difference } from '../../packages/tools/first-difference.ts';
import type { Playback } from '../playback/playback.ts';
import { Signal } from '../ui/signal.ts';
import { takeBreaks } from '../ui/take-breaks.ts';

type Finding =
  | { readonly kind: 'searching'; readonly round: number }
  | { readonly kind: 'different'; readonly difference: Difference }
  | { readonly kind: 'same' }
  | { readonly kind: 'failed'; readonly message: string };

/** The search for where a playback's two replays part. */
export class Comparison extends Signal {
  finding: Finding = { kind: 'searching', round: 0 };
  readonly #stopped = new AbortController();

  constructor(private readonly playback: Playback) {
    super();
  }

  /** With `thenShow`, goes to the difference, unless the user has moved on meanwhile. */
  async search(thenShow: boolean): Promise<void> {
    const { playback } = this;
    const [a, b] = playback.files;
    const startRound = playback.wantedRound;
    const pause = takeBreaks();
    const onRound = (round: number) => {
      this.#stopped.signal.throwIfAborted();
      if (round % 16 === 0) this.#report({ kind: 'searching', round });
      return pause();
    };
    try {
      const difference = await firstDifference(a.replay, b.replay, { onRound });
      this.#stopped.signal.throwIfAborted();
      this.#report(difference ? { kind: 'different', difference } : { kind: 'same' });
      if (thenShow && playback.wantedRound === startRound) await this.show();
    } catch (error) {
      this.#report({ kind: 'failed', message: messageOf(error) });
    }
  }

  async show(): Promise<void> {
    if (this.finding.kind !== 'different') return;
    const { round, unit } = this.finding.difference;
    this.playback.pause();
    await this.playback.seek(round);
    if (unit !== undefined) this.playback.selectUnit(unit);
  }

  stop(): void {
    this.#stopped.abort();
  }

  #report(finding: Finding): void {
    this.finding = finding;
    this.notify();
  }
}
