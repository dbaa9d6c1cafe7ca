import type { Crystal } from '../../packages/core/frame.ts';
import type { Selection } from '../../packages/core/moment.ts';
import type { RoundRange } from '../../packages/replay/replay.ts';
import type { Difference } from '../../packages/tools/first-difference.ts';
import type { Playback } from '../playback/playback.ts';
import { clamp } from '../ui/clamp.ts';
import { Signal } from '../ui/signal.ts';
import { takeBreaks } from '../ui/take-breaks.ts';

type Finding =
  | { readonly kind: 'searching'; readonly round: number }
  | { readonly kind: 'different'; readonly difference: Difference }
  | { readonly kind: 'same'; readonly rounds: RoundRange }
  | { readonly kind: 'failed'; readonly error: unknown };

/** The search for the first difference between a playback's two replays. */
export class Comparison extends Signal {
  finding: Finding = { kind: 'searching', round: 0 };
  /** The paths of the inputs that differ, as `arena diff` lists them. */
  inputs: readonly string[] = [];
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
      const [{ commonRounds, firstDifference }, { inputDifferences }] = await Promise.all([
        import('../../packages/tools/first-difference.ts'),
        import('../../packages/tools/input-differences.ts'),
      ]);
      this.inputs = inputDifferences(a.replay.header, b.replay.header).map(({ path }) => path);
      const difference = await firstDifference(a.replay, b.replay, { onRound });
      this.#stopped.signal.throwIfAborted();
      this.#report(
        difference ? { kind: 'different', difference } : { kind: 'same', rounds: commonRounds(a.replay, b.replay) },
      );
      if (thenShow && playback.wantedRound === startRound) await this.show();
    } catch (error) {
      this.#report({ kind: 'failed', error });
    }
  }

  /** Goes to the difference, or without one to a round that both replays hold. */
  async show(): Promise<void> {
    const { finding, playback } = this;
    if (finding.kind === 'same') await playback.seek(clamp(playback.round, finding.rounds.from, finding.rounds.to));
    if (finding.kind !== 'different') return;
    const { round, a } = finding.difference;
    const selection = subjectOf(finding.difference);
    // What A lacks can be inspected only in B.
    const side = selection && (a === null || a === false) ? 'b' : playback.moment.side;
    await playback.show({ round, selection: selection ?? playback.selection, side });
  }

  stop(): void {
    this.#stopped.abort();
  }

  #report(finding: Finding): void {
    this.finding = finding;
    this.notify();
  }
}

function subjectOf({ unit, spawner, field, a, b }: Difference): Selection | undefined {
  if (unit !== undefined) return { kind: 'unit', id: unit };
  if (spawner !== undefined) return { kind: 'spawner', id: spawner };
  return field === 'crystals' ? { kind: 'cell', at: ((a ?? b) as Crystal).at } : undefined;
}
