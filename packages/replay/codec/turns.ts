import type { Turns } from '../../core/round.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { codeIrregularTurn } from './irregular-turns.ts';
import { Past, STOOD, UNSEEN } from './past.ts';
import { codePawnTurn, isPawnTurn } from './pawn-turns.ts';
import { createContexts } from './range-coder.ts';
import type { Streams } from './streams.ts';
import { TargetCodec } from './targets.ts';
import { CONTEXTS, IRREGULAR } from './turn-contexts.ts';
import type { TurnModel } from './turn-model.ts';

/** Codes a chunk's turns in slot order, which spares both sides the shuffle. */
export class TurnCodec {
  private readonly contexts = createContexts(CONTEXTS);
  private readonly past = new Past();
  private readonly targets: TargetCodec;

  constructor(private readonly streams: Streams) {
    this.targets = new TargetCodec(streams.coder, this.contexts, streams.field, this.past);
  }

  /** Returns how many turns were taken. `units` stand after the round's opening. */
  code(units: Units, key: number, turns: Turns, whyCount: number): number {
    const { contexts, past, targets } = this;
    const { coder, field, stage } = this.streams;
    const { moves } = stage;
    const simultaneous = stage.turns === 'simultaneous';
    past.extendTo(units.count);
    targets.previous = NO_UNIT;
    field.place(units);
    try {
      return codeTurns({ coder, contexts, field, past, targets, moves, simultaneous, units, turns, key, whyCount });
    } finally {
      field.clear(units);
    }
  }

  /** `dead` are the slots that the round's end dropped. */
  closeRound(dead: readonly number[], rewound: boolean): void {
    if (rewound) this.past.forget();
    else this.past.drop(dead);
  }
}

function codeTurns(model: TurnModel): number {
  const { coder, contexts, past, turns } = model;
  let taken = 0;
  for (let slot = 0, form = UNSEEN; slot < turns.count; slot++) {
    const context = IRREGULAR + (form >= STOOD ? 8 : 0) + past.form[slot];
    const irregular = coder.bit(contexts, context, +(!coder.decoding && !isPawnTurn(model, slot)));
    form = past.form[slot] = irregular ? codeIrregularTurn(model, slot) : codePawnTurn(model, slot, form);
    if (form !== UNSEEN) taken++;
  }
  return taken;
}
