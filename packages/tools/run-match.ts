import { applyRound } from '../core/apply-round.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Ending, Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Stop } from '../replay/replay.ts';
import type { MatchRunner } from './match-runner.ts';

export interface ObservedMatch {
  readonly stage: Stage;
  /** A frame that always holds the world after the latest round. Ask for it before the first round. */
  readonly trackFrame: () => Frame;
  /** Ends the match once every observer has seen the current round. */
  readonly stop: () => void;
}

/**
 * Called once, before round 0. The function that it returns gets each round, which it must copy to keep, and
 * with the last one the ending. If it returns a promise, the match waits for it.
 */
export type MatchObserver = (match: ObservedMatch) => (round: Round, ending?: Ending) => void | Promise<void>;

export interface MatchEnd {
  readonly stage: Stage;
  readonly ending: Ending;
  /** Set if the match hung, crashed or was interrupted. An observer's `stop` counts as an interruption. */
  readonly stop?: Stop;
}

const STOPPED: Ending = { outcome: 'stopped', winner: null };

/** The match loop: plays a match and shows each round to the observers, in their order. */
export async function runMatch(
  runner: Pick<MatchRunner, 'play'>,
  input: MatchInput,
  observers: readonly MatchObserver[],
  signal?: { readonly aborted: boolean },
): Promise<MatchEnd> {
  const { stage, steps, frame: enginesFrame, settle } = await runner.play(input);
  let ownFrame: Frame | undefined;
  let isStopped = false;
  const match: ObservedMatch = {
    stage,
    trackFrame: () => enginesFrame ?? (ownFrame ??= createFrame(stage)),
    stop: () => void (isStopped = true),
  };
  const iterator = Symbol.asyncIterator in steps ? steps[Symbol.asyncIterator]() : steps[Symbol.iterator]();
  try {
    const listeners = observers.map((observer) => observer(match));
    // Only promises are awaited, since an await costs as much as a small round.
    for (;;) {
      const next = iterator.next();
      const step = next instanceof Promise ? await next : next;
      if (step.done) throw new Error('The match gave no ending.');
      const { round, ending } = step.value;
      const settling = round && settle?.();
      const stop = settling ? await settling : step.value.stop;
      if (stop || !round) return { stage, ending: STOPPED, stop };
      if (ownFrame) applyRound(stage, ownFrame, round);
      for (const listener of listeners) {
        const pending = listener(round, ending);
        if (pending) await pending;
      }
      if (ending) return { stage, ending };
      if (isStopped || signal?.aborted)
        return { stage, ending: STOPPED, stop: { cause: 'interrupted', round: round.number + 1 } };
    }
  } finally {
    await iterator.return?.();
  }
}
