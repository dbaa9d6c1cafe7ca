import { applyRound } from '../core/apply-round.ts';
import { copyFrame, createFrame } from '../core/frame.ts';
import type { Transition, Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';

/** Sets each round of a match in play between its frames, as a replay would. A transition is borrowed until the next. */
export function transitionMaker(stage: Stage): (round: Round) => Transition {
  const [before, after] = [createFrame(stage), createFrame(stage)];
  return (round) => {
    copyFrame(after, before);
    applyRound(stage, after, round);
    return { before, round, after };
  };
}
