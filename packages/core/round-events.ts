import { applyChange, namedSlot } from './apply-change.ts';
import { applyAction, applyOpening, closeRound, orderOfTurns } from './apply-round.ts';
import type { Change, Spawn } from './changes.ts';
import type { MatchEvent, TurnEvent, WorldEvent } from './events.ts';
import { teamFigures, unitState } from './figures.ts';
import { cloneFrame, copyFrame, TEAM_COLUMNS, type Frame } from './frame.ts';
import { NO_DIRECTION, STEP_X, STEP_Y, type Cell } from './grid.ts';
import { hashFrame } from './hash.ts';
import { ABILITY, ACTION_NAMES, ATTACK, FIRST_FAILURE, LETHAL, MOVE, NO_TURN, RESULT_NAMES, whyOf } from './round.ts';
import type { ActionName, FailureReason, Transition, Round } from './round.ts';
import type { Stage } from './stage.ts';
import type { Stats } from './stats.ts';
import { NO_UNIT, UNIT_COLUMNS } from './units.ts';

/** A round's events in the order in which they happened. */
export function eventsOf(stage: Stage, { before, round }: Pick<Transition, 'before' | 'round'>): Generator<MatchEvent> {
  return walkRound(stage, cloneFrame(stage, before), round);
}

/**
 * Takes `frame` through a round one event at a time. Each event is yielded just after it is applied, and the dead
 * stay in the frame at 0 hp until the rewind or `round` event.
 */
export function* walkRound(stage: Stage, frame: Frame, round: Round): Generator<MatchEvent> {
  const { number, turns } = round;
  yield* walkChanges(stage, frame, number, round.opening);
  for (const slot of orderOfTurns(stage, frame, round)) {
    if (turns.action[slot] === NO_TURN) continue;
    yield takeTurn(frame, round, slot);
    if (turns.result[slot] === LETHAL) {
      yield { round: number, type: 'death', unit: frame.units.id[turns.target[slot]], by: frame.units.id[slot] };
    }
    const changes = round.details.get(slot)?.changes;
    if (changes) yield* walkChanges(stage, frame, number, changes);
  }
  yield* walkChanges(stage, frame, number, round.closing);
  closeRound(frame, turns.count);
  if (round.rewind) {
    copyFrame(round.rewind.frame, frame);
    yield { round: number, type: 'rewind', unit: round.rewind.unit, toRound: round.rewind.to };
  }
  const plans = round.plans?.map((plan) => ({ ...plan, strategy: stage.strategies[plan.strategy].name }));
  yield {
    round: number,
    type: 'round',
    hash: hashFrame(stage, frame),
    teams: teamFigures(stage, frame),
    ...(plans && { plans }),
  };
}

/**
 * Walks a round as it was played, but yields only what the units in `slots` would have done with their rows in `other`.
 * Each of those events is applied to `frame` while it is yielded, and is then taken back.
 */
export function* walkOtherTurns(
  stage: Stage,
  frame: Frame,
  round: Round,
  other: Round,
  slots: { has(slot: number): boolean },
): Generator<TurnEvent> {
  applyOpening(stage, frame, round.opening);
  for (const slot of orderOfTurns(stage, frame, round)) {
    if (slots.has(slot)) {
      const restore = saveUnits(
        frame,
        [slot, other.turns.target[slot]].filter((own) => own !== NO_UNIT),
      );
      yield takeTurn(frame, other, slot);
      restore();
    }
    applyAction(frame, round, slot);
    for (const change of round.details.get(slot)?.changes ?? []) applyChange(stage, frame, change);
  }
}

/** Returns a function that undoes whatever one turn does to these units and their teams. */
function saveUnits(frame: Frame, slots: readonly number[]): () => void {
  const { units, teams, cooldowns } = frame;
  const cooldownCount = cooldowns.length;
  const saved = slots.flatMap((slot) => [
    ...UNIT_COLUMNS.map((name) => [units[name], slot, units[name][slot]] as const),
    ...TEAM_COLUMNS.map((name) => [teams[name], units.team[slot], teams[name][units.team[slot]]] as const),
  ]);
  return () => {
    for (const [column, index, value] of saved) column[index] = value;
    cooldowns.length = cooldownCount;
  };
}

function cellOf({ units }: Frame, slot: number): Cell {
  return [units.x[slot], units.y[slot]];
}

function takeTurn(frame: Frame, round: Round, slot: number): TurnEvent {
  const { units } = frame;
  const { turns, number } = round;
  const from = cellOf(frame, slot);
  applyAction(frame, round, slot);

  const unit = units.id[slot];
  const target = turns.target[slot];
  const trace = round.traces.get(slot);
  const motive = {
    ...(target !== NO_UNIT && { target: units.id[target] }),
    why: whyOf(round, slot),
    ...(trace && { trace }),
  };
  if (turns.result[slot] >= FIRST_FAILURE) {
    return { round: number, type: 'fail', unit, ...failureOf(round, slot, from), ...motive };
  }
  switch (turns.action[slot]) {
    case MOVE:
      return { round: number, type: 'move', unit, from, to: cellOf(frame, slot), ...motive };
    case ATTACK: {
      const hit = { target: units.id[target], damage: turns.damage[slot], hp: units.hp[target] };
      return { round: number, type: 'attack', unit, ...hit, ...motive };
    }
    case ABILITY: {
      const { ability = '', cost = 0, at } = round.details.get(slot) ?? {};
      return { round: number, type: 'ability', unit, ability, cost, ...(at && { at }), ...motive };
    }
    default:
      return { round: number, type: 'idle', unit, ...motive };
  }
}

function failureOf({ turns, details }: Round, slot: number, [x, y]: Cell) {
  const direction = turns.direction[slot];
  const { ability, message, source, at: aimedAt } = details.get(slot) ?? {};
  const at: Cell | undefined = direction === NO_DIRECTION ? aimedAt : [x + STEP_X[direction], y + STEP_Y[direction]];
  return {
    action: ACTION_NAMES[turns.action[slot]] as ActionName,
    reason: RESULT_NAMES[turns.result[slot]] as FailureReason,
    ...(at && { at }),
    ...(ability !== undefined && { ability }),
    ...(message !== undefined && { message }),
    ...(source !== undefined && { source }),
  };
}

function* walkChanges(stage: Stage, frame: Frame, round: number, changes: readonly Change[]): Generator<WorldEvent> {
  for (const change of changes) {
    const event = takeChange(stage, frame, round, change);
    yield event;
    if (event.type === 'damage' && event.hp === 0) yield { round, type: 'death', unit: event.target, by: event.unit };
  }
}

function takeChange(stage: Stage, frame: Frame, round: number, change: Change): WorldEvent {
  const was = 'unit' in change ? unitState(stage, frame, namedSlot(frame, change.unit)) : undefined;
  applyChange(stage, frame, change);
  const hpOf = (id: number) => frame.units.hp[namedSlot(frame, id)];
  switch (change.type) {
    case 'spawner': {
      const { team, at } = stage.spawners[change.spawner];
      return { round, ...change, team, at };
    }
    case 'spawn':
      return spawnEvent(stage, frame, round, change);
    case 'damage':
      return { round, ...change, hp: hpOf(change.target) };
    case 'heal':
      return { round, ...change, hp: hpOf(change.unit) };
    case 'teleport':
      return { round, type: 'teleport', unit: change.unit, from: [was!.x, was!.y], to: change.to, cause: change.cause };
    case 'set':
      return { round, ...change, value: finiteOrNull(change.value), was: finiteOrNull(was![change.stat]) };
    case 'strategy':
      return { round, ...change, strategy: stage.strategies[change.strategy].name, was: was!.strategy };
    default:
      return { round, ...change };
  }
}

export function finiteOrNull(value: number): number | null {
  return value === Infinity ? null : value;
}

function spawnEvent(stage: Stage, frame: Frame, round: number, { team, at, spawner, child }: Spawn): WorldEvent {
  const born = unitState(stage, frame, frame.units.count - 1);
  const { hp, maxHp, atk, def, range, speed, vision, energy, strategy, icon, name } = born;
  return {
    round,
    type: 'spawn',
    unit: born.id,
    ...(spawner !== undefined && { spawner }),
    ...(child && { parent: child.parent }),
    team,
    at,
    hp,
    maxHp,
    atk,
    def,
    range,
    speed,
    ...(vision !== Infinity && { vision }),
    energy,
    strategy,
    icon,
    ...(name !== undefined && { name }),
  } satisfies WorldEvent & Omit<Stats, 'vision'>;
}
