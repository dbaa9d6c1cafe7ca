import { applyRound } from '../core/apply-round.ts';
import { copyFrame, createFrame } from '../core/frame.ts';
import type { Moment, Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';

/** Sets each round of a match in play between its frames, as a replay would. A moment is borrowed until the next. */
export function momentMaker(stage: Stage): (round: Round) => Moment {
  const [before, after] = [createFrame(stage), createFrame(stage)];
  return (round) => {
    copyFrame(after, before);
    applyRound(stage, after, round);
    return { before, round, after };
  };
}
