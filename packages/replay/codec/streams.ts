import type { Stage } from '../../core/stage.ts';
import { extraShapes, Extras, type ExtraShapes } from './extras.ts';
import { RangeCoder } from './range-coder.ts';

/** What the parts of a chunk are coded through, in either direction. */
export interface Streams {
  readonly stage: Stage;
  readonly shapes: ExtraShapes;
  readonly coder: RangeCoder;
  readonly extras: Extras;
}

const shapesByStage = new WeakMap<Stage, ExtraShapes>();

/** With `stored` they read, and without it they write. */
export function createStreams(stage: Stage, stored?: { coded: Uint8Array; extras: unknown[] }): Streams {
  const shapes = shapesByStage.get(stage) ?? extraShapes(stage);
  shapesByStage.set(stage, shapes);
  const coder = new RangeCoder(stored?.coded);
  return { stage, shapes, coder, extras: new Extras(coder.decoding, stored?.extras ?? []) };
}
