import type { Frame } from '../../core/frame.ts';
import { NO_DIRECTION } from '../../core/grid.ts';
import { DONE, NO_TURN, type Turns } from '../../core/round.ts';
import { createContexts, SIGNED_CONTEXTS } from './range-coder.ts';
import type { Streams } from './streams.ts';

export class TurnCodec {
  private readonly contexts = createContexts(8 * SIGNED_CONTEXTS);

  constructor(private readonly streams: Streams) {}

  code(_frame: Frame, _key: number, turns: Turns, _whys: number): number {
    const { coder } = this.streams;
    const columns = [turns.action, turns.result, turns.why, turns.direction, turns.target, turns.damage];
    let taken = 0;
    for (let slot = 0; slot < turns.count; slot++) {
      for (let index = 0; index < 6; index++) {
        const skip = index > 0 && turns.action[slot] === NO_TURN;
        const value = skip
          ? [0, DONE, 0, NO_DIRECTION, -1, 0][index]
          : coder.signed(this.contexts, index * SIGNED_CONTEXTS, columns[index][slot]);
        if (coder.decoding) columns[index][slot] = value;
      }
      if (turns.action[slot] !== NO_TURN) taken++;
    }
    return taken;
  }

  closeRound(_dead: readonly number[], _rewound: boolean): void {}
}
