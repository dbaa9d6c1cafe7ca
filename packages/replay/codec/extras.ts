import type { Change } from '../../core/changes.ts';
import type { Frame } from '../../core/frame.ts';
import type { TurnDetail } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { BUFF_STATS, CRYSTAL_STATS, STAT_NAMES } from '../../core/stats.ts';
import { validStats, teamOf } from '../container/stage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import {
  cellOn,
  distance,
  fields,
  indexInto,
  label,
  list,
  natural,
  oneOf,
  optional,
  pair,
  real,
} from '../validators.ts';
import { roundNumber, variants, type Validator } from '../validators.ts';
import type { CodedStreams, Coder } from './coder.ts';

export const finite = real(-Number.MAX_VALUE, Number.MAX_VALUE);
/** A cell that a strategy named, which may be anywhere. */
export const anyCell = pair(finite, finite);

/** Validators for what is too rare or too varied to model, and is stored as msgpack beside the coded stream. */
function extraValidators(stage: Stage) {
  const cell = cellOn(stage);
  const team = teamOf(stage.teams);
  const unit = natural;
  const spawner = indexInto(stage.spawners);
  const forfeit = optional(oneOf(true));
  const crystal = { at: cell, stat: oneOf(...CRYSTAL_STATS) };
  const buff = { unit, ability: label, stat: oneOf(...BUFF_STATS), amount: distance };
  const change: Validator<Change> = variants('type', {
    spawner: { spawner },
    spent: { spawner, forfeit },
    spawn: {
      kind: indexInto(stage.kinds),
      team,
      at: cell,
      spawner: optional(spawner),
      child: optional(fields({ parent: unit, stats: validStats })),
    },
    damage: { unit, target: unit, damage: natural },
    heal: { unit, amount: natural, by: optional(unit) },
    teleport: { unit, to: cell, cause: oneOf('ability', 'fork') },
    buff: { ...buff, by: unit, rounds: natural },
    expire: buff,
    crystal,
    pickup: { unit, ...crystal, energy: natural, amount: distance },
    split: { unit, children: pair(unit, unit) },
    set: { unit, stat: oneOf(...STAT_NAMES), value: real(-Number.MAX_VALUE, Infinity) },
    strategy: { unit, strategy: indexInto(stage.strategies) },
    remove: { unit, forfeit },
    seed: { seed: label },
  });
  const detail: Validator<TurnDetail> = fields({
    ability: optional(label),
    at: optional(anyCell),
    rounds: optional(finite),
    cost: optional(natural),
    cooldown: optional(natural),
    message: optional(label),
    source: optional(label),
    changes: optional(list(change)),
  });
  const lists: Validator<Pick<Frame, 'crystals' | 'buffs' | 'cooldowns'>> = fields({
    crystals: list(fields(crystal), FORMAT_LIMITS.crystals),
    buffs: list(fields({ ...buff, rounds: natural })),
    cooldowns: list(fields({ unit, ability: label, rounds: natural })),
  });
  const round = fields({
    whys: optional(list(label, FORMAT_LIMITS.livingUnits)),
    details: optional(list(pair(natural, detail), FORMAT_LIMITS.livingUnits)),
    closing: optional(list(change)),
    rewind: optional(fields({ unit, to: roundNumber })),
  });
  return { team, change, lists, round };
}

const validatorsByStage = new WeakMap<Stage, ReturnType<typeof extraValidators>>();

/** What the parts of a chunk are coded through, in either direction. */
export interface Streams {
  readonly stage: Stage;
  readonly validators: ReturnType<typeof extraValidators>;
  readonly coder: Coder;
  readonly extras: Extras;
}

/** Starts `coder` on a chunk. With `stored` the streams are read, and without it they are written. */
export function startStreams(stage: Stage, coder: Coder, stored?: CodedStreams, extras: unknown[] = []): Streams {
  const validators = validatorsByStage.get(stage) ?? extraValidators(stage);
  validatorsByStage.set(stage, validators);
  coder.startChunk(stored);
  return { stage, validators, coder, extras: new Extras(coder.decoding, extras) };
}

/** A chunk's list of plain values, which runs both ways as the range coder does. */
class Extras {
  private taken = 0;

  constructor(
    private readonly decoding: boolean,
    readonly values: unknown[],
  ) {}

  next<T>(validate: Validator<T>, name: string, value: unknown): T {
    const checked = validate(this.decoding ? this.values[this.taken] : value, name);
    // A decoder lets go of the original, which may be large.
    this.values[this.taken++] = this.decoding ? undefined : checked;
    return checked;
  }
}
