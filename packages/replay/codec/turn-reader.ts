import { NO_DIRECTION } from '../../core/grid.ts';
import { BLOCKED, DONE, LETHAL, RESULT_NAMES, type Turns } from '../../core/round.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { checkSteps } from './check-frame.ts';
import { IrregularTurns } from './irregular-turns.ts';
import { SIGNED_CONTEXTS } from './range-coder.ts';
import type { Streams } from './streams.ts';
import type { SymbolReader } from './symbols.ts';
import { fillTurns } from './turn-forms.ts';
import { FAR_OFFSETS, headingTo, TARGET_SLOTS, TurnModel, type TurnCodec } from './turn-model.ts';
import { ABSENT, IRREGULAR, KILLED, VEERED, WAS_STUCK } from './turn-symbols.ts';
import { FAR_OFFSET, GUESSED, KEPT, LATE_FAILURE, LOCATED, MAX_OFFSET, NUMBERED, VEER } from './turn-symbols.ts';

const RESULT_BY_FORM = Uint8Array.from({ length: 8 }, (_, form) =>
  form === WAS_STUCK ? BLOCKED : form === KILLED ? LETHAL : DONE,
);

/** Reads what `TurnWriter` wrote, and refuses any turn that could not be applied. */
export class TurnReader implements TurnCodec {
  readonly model: TurnModel;
  readonly irregular: IrregularTurns;
  private forms = new Uint8Array(0);

  constructor(
    private readonly streams: Streams,
    private readonly symbols: SymbolReader,
  ) {
    this.model = new TurnModel(streams.field);
    this.irregular = new IrregularTurns(streams.coder);
  }

  code(units: Units, key: number, turns: Turns): number {
    if (this.forms.length < turns.count) this.forms = new Uint8Array(2 * turns.count);
    this.model.startRound();
    this.takeAll(units, turns);
    const taken = fillTurns(this.streams.stage, units, key, turns, this.forms);
    checkSteps(this.streams.field, units, turns);
    return taken;
  }

  private takeAll(units: Units, turns: Turns): void {
    for (let slot = 0; slot < turns.count; slot++) this.take(units, turns, slot);
  }

  /** Reads a turn's form, and the columns that do not follow from it. */
  private take(units: Units, turns: Turns, slot: number): void {
    const { model } = this;
    const symbol = this.symbols.take(model.contextOf(units, slot));
    const form = (this.forms[slot] = symbol & 7);
    if (form === ABSENT) return;
    const source = symbol >> 3;
    const target =
      source === KEPT ? model.past.target[slot] : this.takeChanged(units, source, model.guess(units, slot));
    if (target === NO_UNIT && form !== IRREGULAR) throw damaged('a turn lacks its target');

    const { moves, turns: mode } = this.streams.stage;
    const heading = headingTo(units, slot, target, moves);
    turns.target[slot] = target;
    turns.direction[slot] = form === VEERED ? this.takeVeer(heading) : heading;
    turns.result[slot] = RESULT_BY_FORM[form];
    if (form === IRREGULAR) this.irregular.code(units, turns, slot, target, heading);
    else if (mode === 'simultaneous' && form !== WAS_STUCK && form !== KILLED)
      turns.result[slot] = this.takeLateFailure(form);
    model.remember(slot, symbol, target, heading);
  }

  private takeChanged({ x, y, count }: Units, source: number, guess: number): number {
    const { model } = this;
    if (source === GUESSED) return guess;
    if (source === LOCATED)
      return model.field.at(x[model.base] + this.takeOffset(0), y[model.base] + this.takeOffset(1));
    const target = this.streams.coder.number(model.contexts, TARGET_SLOTS, 0) - 1;
    if (source !== NUMBERED || target >= count) throw damaged('a unit aims at one that does not exist');
    return target;
  }

  private takeOffset(axis: number): number {
    const { model } = this;
    const symbol = this.symbols.take(model.offsetContext + axis);
    if (symbol !== FAR_OFFSET) return symbol - MAX_OFFSET;
    return this.streams.coder.signed(model.contexts, FAR_OFFSETS + axis * SIGNED_CONTEXTS, 0);
  }

  private takeVeer(heading: number): number {
    const direction = this.symbols.take(VEER + heading);
    if (direction > NO_DIRECTION) throw damaged('a turn is impossible');
    return direction;
  }

  /** In a simultaneous round, an action that was sound when it was chosen can fail when it runs. */
  private takeLateFailure(form: number): number {
    const result = this.symbols.take(LATE_FAILURE + form);
    if (result === LETHAL || result >= RESULT_NAMES.length) throw damaged('a turn is impossible');
    return result;
  }
}
