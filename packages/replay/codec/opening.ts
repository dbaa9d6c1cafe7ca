import type { Change, Spawn } from '../../core/changes.ts';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../../core/grid.ts';
import { LIMITS } from '../../core/limits.ts';
import { damaged } from '../damage.ts';
import { SIGNED_CONTEXTS } from './coder.ts';
import type { Streams } from './extras.ts';

/** Each change of an opening starts with one of these. */
const END = 0;
const PLACED = 1;
const SPAWNED = 2;
const OTHER = 3;

const TAGS = 0;
const DIRECTIONS = TAGS + 4 * 4;
const SPAWNERS = DIRECTIONS + 16 * 8;
const REPEATS = SPAWNERS + 2 * SIGNED_CONTEXTS;
const STEPS = REPEATS + 2;
const CONTEXTS = STEPS + 4 * SIGNED_CONTEXTS;

/** Every unit and spawner that can stand at once, with room for a fork's changes. */
const MAX_CHANGES = 2 * LIMITS.livingUnits;

/** Codes the changes that open rounds. Births are modelled, since there may be millions; the rest are extras. */
export class OpeningCodec {
  /** The first of its own. */
  private readonly contexts: number;
  /** The kind, team, x and y of the last unit placed, and how they differed from those of the one before. */
  private readonly placed = [0, 0, 0, 0];
  private readonly steps = [0, 0, 0, 0];
  private repeated = 0;
  private lastSpawner = -1;

  constructor(private readonly streams: Streams) {
    this.contexts = streams.coder.wasm.newContexts(CONTEXTS);
  }

  /** A decoder passes no changes. `room` is how many more units a frame can hold. */
  code(changes: readonly Change[], room: number): readonly Change[] {
    const { coder, extras, validators } = this.streams;
    const decoded: Change[] = [];
    this.lastSpawner = -1;
    for (let index = 0, tag = END; index <= MAX_CHANGES && room >= 0; index++) {
      let change: Change | undefined = changes.at(index);
      tag = coder.wasm.codeTree(this.contexts + TAGS + 4 * tag, 2, tagOf(this.streams, change));
      if (tag === END) return coder.decoding ? decoded : changes;
      if (tag === OTHER) change = extras.next(validators.change, 'change', change);
      else change = tag === PLACED ? this.codePlaced(change as Spawn) : this.codeSpawned(change as Spawn);
      if (change.type === 'spawn') room--;
      else if (change.type === 'remove') room++;
      if (coder.decoding) decoded.push(change);
    }
    throw damaged('it has too many units');
  }

  private codePlaced(spawn: Spawn | undefined): Spawn {
    const { placed, steps, contexts } = this;
    const { coder } = this.streams;
    const wanted = spawn ? [spawn.kind, spawn.team, spawn.at[0], spawn.at[1]] : placed;
    let repeats = 1;
    for (let field = 0; field < 4; field++) if (wanted[field] - placed[field] !== steps[field]) repeats = 0;
    this.repeated = coder.wasm.codeBit(contexts + REPEATS + this.repeated, repeats);
    for (let field = 0; field < 4; field++) {
      if (!this.repeated)
        steps[field] = coder.wasm.codeSigned(contexts + STEPS + field * SIGNED_CONTEXTS, wanted[field] - placed[field]);
      placed[field] += steps[field];
    }
    return spawn ?? this.checked({ type: 'spawn', kind: placed[0], team: placed[1], at: [placed[2], placed[3]] });
  }

  private codeSpawned(spawn: Spawn | undefined): Spawn {
    const { coder, stage } = this.streams;
    const context = SPAWNERS + (this.lastSpawner < 0 ? 0 : SIGNED_CONTEXTS);
    const expected = this.lastSpawner + 1;
    const spawner = expected + coder.wasm.codeSigned(this.contexts + context, (spawn?.spawner ?? 0) - expected);
    if (!stage.spawners[spawner]) throw damaged('it names a spawner that does not exist');
    this.lastSpawner = spawner;
    const { kind, team, at } = stage.spawners[spawner];
    const side = coder.wasm.toward(stage.width - 1 - 2 * at[0], stage.height - 1 - 2 * at[1]);
    const wanted = spawn ? directionFromSpawner(this.streams, spawn) : 0;
    const direction = coder.wasm.codeTree(this.contexts + DIRECTIONS + 8 * side, 3, wanted);
    const cell = [at[0] + STEP_X[direction], at[1] + STEP_Y[direction]] as const;
    return spawn ?? this.checked({ type: 'spawn', kind, team, at: cell, spawner });
  }

  private checked(spawn: Spawn): Spawn {
    const { stage, validators } = this.streams;
    const { kind, team, at } = spawn;
    const onMap = at[0] >= 0 && at[0] < stage.width && at[1] >= 0 && at[1] < stage.height;
    if (!onMap || !stage.kinds[kind]) throw damaged('a unit is born off the map or of an unknown kind');
    validators.team(team, 'team');
    return spawn;
  }
}

function tagOf(streams: Streams, change: Change | undefined): number {
  if (!change) return END;
  if (change.type !== 'spawn' || change.child) return OTHER;
  if (change.spawner === undefined) return PLACED;
  return directionFromSpawner(streams, change) === NO_DIRECTION ? OTHER : SPAWNED;
}

/** `NO_DIRECTION` unless the unit is its spawner's template, on a cell beside it. */
function directionFromSpawner({ stage, coder }: Streams, spawn: Spawn): number {
  const { at, kind, team } = stage.spawners[spawn.spawner!];
  const dx = spawn.at[0] - at[0];
  const dy = spawn.at[1] - at[1];
  const usual = kind === spawn.kind && team === spawn.team && Math.abs(dx) <= 1 && Math.abs(dy) <= 1;
  return usual ? coder.wasm.toward(dx, dy) : NO_DIRECTION;
}
