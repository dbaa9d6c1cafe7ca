import type { Turns } from '../../core/round.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { IrregularTurns } from './irregular-turns.ts';
import { SIGNED_CONTEXTS } from './range-coder.ts';
import type { Streams } from './streams.ts';
import type { SymbolWriter } from './symbols.ts';
import { chooseForms } from './turn-forms.ts';
import { FAR_OFFSETS, headingTo, TARGET_SLOTS, TurnModel, type TurnCodec } from './turn-model.ts';
import { ABSENT, IRREGULAR, KILLED, VEERED, WAS_STUCK } from './turn-symbols.ts';
import { FAR_OFFSET, GUESSED, KEPT, LATE_FAILURE, LOCATED, MAX_OFFSET, NUMBERED, VEER } from './turn-symbols.ts';

/** A turn's own, two for its target, a direction and a late failure. */
const MAX_SYMBOLS_A_TURN = 5;

/** Writes turns in slot order, which spares both sides the shuffle. `TurnReader` mirrors it. */
export class TurnWriter implements TurnCodec {
  readonly model: TurnModel;
  readonly irregular: IrregularTurns;
  private forms = new Uint8Array(0);

  constructor(
    private readonly streams: Streams,
    private readonly symbols: SymbolWriter,
  ) {
    this.model = new TurnModel(streams.field);
    this.irregular = new IrregularTurns(streams.coder);
  }

  code(units: Units, key: number, turns: Turns): number {
    if (this.forms.length < turns.count) this.forms = new Uint8Array(2 * turns.count);
    this.symbols.reserve(MAX_SYMBOLS_A_TURN * turns.count);
    this.model.startRound();
    const taken = chooseForms(this.streams.stage, units, key, turns, this.forms);
    for (let slot = 0; slot < turns.count; slot++) this.put(units, turns, slot);
    return taken;
  }

  private put(units: Units, turns: Turns, slot: number): void {
    const { model, symbols } = this;
    const form = this.forms[slot];
    const context = model.contextOf(units, slot);
    const old = model.past.target[slot];
    const wanted = form === ABSENT ? old : turns.target[slot];
    const target = wanted < units.count ? wanted : NO_UNIT;
    let source = KEPT;
    if (target === old) symbols.put(context, form);
    else source = this.putChanged(units, context, form, target, model.guess(units, slot));
    if (form === ABSENT) return;

    const { moves, turns: mode } = this.streams.stage;
    const heading = headingTo(units, slot, target, moves);
    if (form === VEERED) symbols.put(VEER + heading, turns.direction[slot]);
    if (form === IRREGULAR) this.irregular.code(units, turns, slot, target, heading);
    else if (mode === 'simultaneous' && form !== WAS_STUCK && form !== KILLED)
      symbols.put(LATE_FAILURE + form, turns.result[slot]);
    model.remember(slot, (source << 3) | form, target, heading);
  }

  /** Writes the symbol of a turn with a new target, and that target. Returns its source. */
  private putChanged({ x, y }: Units, context: number, form: number, target: number, guess: number): number {
    const { model, symbols } = this;
    const standsAlone = target !== NO_UNIT && model.field.at(x[target], y[target]) === target;
    const source = target === guess ? GUESSED : standsAlone ? LOCATED : NUMBERED;
    symbols.put(context, (source << 3) | form);
    if (source === LOCATED) {
      this.putOffset(0, x[target] - x[model.base]);
      this.putOffset(1, y[target] - y[model.base]);
    } else if (source === NUMBERED) {
      this.streams.coder.number(model.contexts, TARGET_SLOTS, target + 1);
    }
    return source;
  }

  private putOffset(axis: number, offset: number): void {
    const { model } = this;
    const isFar = Math.abs(offset) > MAX_OFFSET;
    this.symbols.put(model.offsetContext + axis, isFar ? FAR_OFFSET : offset + MAX_OFFSET);
    if (isFar) this.streams.coder.signed(model.contexts, FAR_OFFSETS + axis * SIGNED_CONTEXTS, offset);
  }
}
