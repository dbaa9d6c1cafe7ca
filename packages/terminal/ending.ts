import type { Stage } from '../core/stage.ts';
import type { MatchResult } from '../replay/replay.ts';
import { describeOutcome, describeStop } from '../words/endings.ts';
import { Voice } from '../words/voice.ts';

/** The outcome, and what cut the match short if anything did. */
export function endingLines(stage: Stage, result: MatchResult): string[] {
  const voice = new Voice(stage);
  return [describeOutcome(voice, result), ...(result.stop ? [describeStop(voice, result.stop)] : [])];
}
