import type { Stage } from '../../core/stage.ts';
import { extraShapes, Extras, type ExtraShapes } from './extras.ts';
import { Field } from './field.ts';
import { RangeCoder } from './range-coder.ts';

/** What the parts of a chunk are coded through, in either direction. */
export interface Streams {
  readonly stage: Stage;
  readonly shapes: ExtraShapes;
  readonly field: Field;
  readonly coder: RangeCoder;
  readonly extras: Extras;
}

const sharedByStage = new WeakMap<Stage, Pick<Streams, 'shapes' | 'field'>>();

/** With `stored` they read, and without it they write. */
export function createStreams(stage: Stage, stored?: { coded: Uint8Array; extras: unknown[] }): Streams {
  const shared = sharedByStage.get(stage) ?? { shapes: extraShapes(stage), field: new Field(stage) };
  sharedByStage.set(stage, shared);
  const coder = new RangeCoder(stored?.coded);
  return { stage, ...shared, coder, extras: new Extras(coder.decoding, stored?.extras ?? []) };
}
