import { sidestepDirection } from '../../core/draws.ts';
import { directionAlong, NO_DIRECTION } from '../../core/grid.ts';
import {
  ATTACK,
  BLOCKED,
  DONE,
  LETHAL,
  MOVE,
  NO_TURN,
  WHY_APPROACH,
  WHY_IN_RANGE,
  WHY_SIDESTEP,
} from '../../core/round.ts';
import type { Turns } from '../../core/round.ts';
import { damageOf } from '../../core/stats.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { IrregularTurns } from './irregular-turns.ts';
import { SIGNED_CONTEXTS } from './range-coder.ts';
import type { Streams } from './streams.ts';
import type { SymbolWriter } from './symbols.ts';
import { FAR_OFFSETS, TARGET_SLOTS, turnContext, TurnModel, type TurnCodec } from './turn-model.ts';
import { ABSENT, APPROACHED, ATTACKED, IRREGULAR, KILLED, SIDESTEPPED, VEERED, WAS_STUCK } from './turn-symbols.ts';
import {
  FAR_OFFSET,
  FRESH,
  GUESSED,
  KEPT,
  LATE_FAILURE,
  LOCATED,
  MAX_OFFSET,
  NEXT_MOODS,
  NUMBERED,
  VEER,
} from './turn-symbols.ts';

/** A turn's own, two for its target, a direction and a late failure. */
const MAX_SYMBOLS_A_TURN = 5;

/** Writes turns in slot order, which spares both sides the shuffle. `TurnReader` mirrors it. */
export class TurnWriter implements TurnCodec {
  readonly model: TurnModel;
  readonly irregular: IrregularTurns;

  constructor(
    private readonly streams: Streams,
    private readonly symbols: SymbolWriter,
  ) {
    this.model = new TurnModel(streams.field);
    this.irregular = new IrregularTurns(streams.coder);
  }

  code(units: Units, key: number, turns: Turns): number {
    const { model, symbols } = this;
    const { field, stage } = this.streams;
    const { target: targets, mood: moods, heading: headings } = model.past;
    const { x, y, id, count: unitCount } = units;
    const { count, action, result, why, direction, target: wanted, damage } = turns;
    const { moves } = stage;
    const simultaneous = stage.turns === 'simultaneous';
    let taken = count;
    let lastMood = FRESH;
    let latest = NO_UNIT;
    let earlier = NO_UNIT;
    symbols.reserve(MAX_SYMBOLS_A_TURN * count);
    for (let slot = 0; slot < count; slot++) {
      const old = targets[slot];
      const mood = moods[slot];
      const context = turnContext(mood, lastMood, old, field.beside(x[slot], y[slot], headings[slot]));
      if (action[slot] === NO_TURN) {
        symbols.put(context, ABSENT);
        taken--;
        continue;
      }

      const target = wanted[slot] < unitCount ? wanted[slot] : NO_UNIT;
      const outcome = result[slot];
      let heading = NO_DIRECTION;
      let form = IRREGULAR;
      if (target !== NO_UNIT) {
        heading = directionAlong(x[target] - x[slot], y[target] - y[slot], moves);
        if (outcome > BLOCKED && !simultaneous) form = IRREGULAR;
        else if (action[slot] !== MOVE || damage[slot] !== 0 || outcome === LETHAL)
          form = attackForm(units, turns, slot);
        else if (why[slot] === WHY_SIDESTEP) {
          if (direction[slot] === sidestepDirection(key, id[slot], moves)) form = SIDESTEPPED + +(outcome === BLOCKED);
        } else if (why[slot] === WHY_APPROACH && outcome !== BLOCKED)
          form = APPROACHED + +(direction[slot] !== heading);
      }

      let source = KEPT;
      if (target === old) symbols.put(context, form);
      else source = this.putChanged(units, context, form, target, model.guess(units, slot, old, latest, earlier));
      if (form === VEERED) symbols.put(VEER + heading, direction[slot]);
      if (form === IRREGULAR) this.irregular.code(units, turns, slot, target, heading);
      else if (simultaneous && form !== WAS_STUCK && form !== KILLED) symbols.put(LATE_FAILURE + form, outcome);

      targets[slot] = target;
      headings[slot] = heading;
      moods[slot] = lastMood = NEXT_MOODS[(mood << 5) | (source << 3) | form];
      if (target !== latest) {
        earlier = latest;
        latest = target;
      }
    }
    return taken;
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

/** The form of a turn that has a target and is no plain move. */
function attackForm({ atk, def }: Units, turns: Turns, slot: number): number {
  const result = turns.result[slot];
  const isPlain =
    turns.action[slot] === ATTACK && turns.why[slot] === WHY_IN_RANGE && turns.direction[slot] === NO_DIRECTION;
  const damage = result === DONE || result === LETHAL ? damageOf(atk[slot], def[turns.target[slot]]) : 0;
  if (!isPlain || result === BLOCKED || turns.damage[slot] !== damage) return IRREGULAR;
  return result === LETHAL ? KILLED : ATTACKED;
}
