import { sidestepDirection } from '../../core/draws.ts';
import { directionAlong, NO_DIRECTION, STEP_X, STEP_Y } from '../../core/grid.ts';
import { ATTACK, BLOCKED, DONE, LETHAL, MOVE, NO_TURN, RESULT_NAMES, type Turns } from '../../core/round.ts';
import { WHY_APPROACH, WHY_IN_RANGE, WHY_SIDESTEP } from '../../core/round.ts';
import { damageOf } from '../../core/stats.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import { IrregularTurns } from './irregular-turns.ts';
import { SIGNED_CONTEXTS } from './range-coder.ts';
import type { Streams } from './streams.ts';
import type { SymbolReader } from './symbols.ts';
import { FAR_OFFSETS, TARGET_SLOTS, turnContext, TurnModel, type TurnCodec } from './turn-model.ts';
import { ABSENT, APPROACHED, ATTACKED, IRREGULAR, KILLED, VEERED, WAS_STUCK } from './turn-symbols.ts';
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

/** Reads what `TurnWriter` wrote, and refuses any turn that could not be applied. */
export class TurnReader implements TurnCodec {
  readonly model: TurnModel;
  readonly irregular: IrregularTurns;

  constructor(
    private readonly streams: Streams,
    private readonly symbols: SymbolReader,
  ) {
    this.model = new TurnModel(streams.field);
    this.irregular = new IrregularTurns(streams.coder);
  }

  code(units: Units, key: number, turns: Turns): number {
    const { model, symbols } = this;
    const { field, stage } = this.streams;
    const { target: targets, mood: moods, heading: headings } = model.past;
    const { x, y, id } = units;
    const { count, action, result, why, direction, target: aims } = turns;
    const { moves, width, height } = stage;
    const simultaneous = stage.turns === 'simultaneous';
    let taken = count;
    let lastMood = FRESH;
    let latest = NO_UNIT;
    let earlier = NO_UNIT;
    action.fill(MOVE, 0, count);
    turns.damage.fill(0, 0, count);
    for (let slot = 0; slot < count; slot++) {
      const old = targets[slot];
      const mood = moods[slot];
      const ownX = x[slot];
      const ownY = y[slot];
      const symbol = symbols.take(turnContext(mood, lastMood, old, field.beside(ownX, ownY, headings[slot])));
      const form = symbol & 7;
      if (form === ABSENT) {
        action[slot] = NO_TURN;
        result[slot] = DONE;
        taken--;
        continue;
      }

      const source = symbol >> 3;
      const target =
        source === KEPT ? old : this.takeChanged(units, source, model.guess(units, slot, old, latest, earlier));
      if (target === NO_UNIT && form !== IRREGULAR) throw damaged('a turn lacks its target');
      const heading = target === NO_UNIT ? NO_DIRECTION : directionAlong(x[target] - ownX, y[target] - ownY, moves);
      aims[slot] = target;
      if (form < ATTACKED) {
        const isApproach = form <= VEERED;
        why[slot] = isApproach ? WHY_APPROACH : WHY_SIDESTEP;
        direction[slot] =
          form === APPROACHED ? heading : isApproach ? this.takeVeer(heading) : sidestepDirection(key, id[slot], moves);
        result[slot] = form === WAS_STUCK ? BLOCKED : simultaneous ? this.takeLateFailure(form) : DONE;
      } else if (form === IRREGULAR) {
        this.irregular.code(units, turns, slot, target, heading);
      } else {
        const outcome = form === KILLED ? LETHAL : simultaneous ? this.takeLateFailure(form) : DONE;
        fillAttack(units, turns, slot, target, outcome);
      }
      if (ownX === 0 || ownY === 0 || ownX === width - 1 || ownY === height - 1) this.checkStep(units, turns, slot);

      targets[slot] = target;
      headings[slot] = heading;
      moods[slot] = lastMood = NEXT_MOODS[(mood << 5) | symbol];
      if (target !== latest) {
        earlier = latest;
        latest = target;
      }
    }

    return taken;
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

  private checkStep({ x, y }: Units, { action, result, direction }: Turns, slot: number): void {
    if (action[slot] !== MOVE || result[slot] !== DONE) return;
    const onMap = this.model.field.contains(x[slot] + STEP_X[direction[slot]], y[slot] + STEP_Y[direction[slot]]);
    if (!onMap) throw damaged('a unit steps off the map');
  }
}

function fillAttack({ atk, def }: Units, turns: Turns, slot: number, target: number, result: number): void {
  turns.action[slot] = ATTACK;
  turns.result[slot] = result;
  turns.why[slot] = WHY_IN_RANGE;
  turns.direction[slot] = NO_DIRECTION;
  if (result <= LETHAL) turns.damage[slot] = damageOf(atk[slot], def[target]);
}
