import { addAlike, applyChange, creditKill, wound } from './apply-change.ts';
import { copyFrame, TEAM_COLUMNS, type Frame } from './frame.ts';
import { STEP_X, STEP_Y } from './grid.ts';
import { turnOrder } from './order.ts';
import { ABILITY, ATTACK, FIRST_FAILURE, LETHAL, MOVE, type Round, type TurnDetail, type Turns } from './round.ts';
import type { Stage } from './stage.ts';
import { deadSlots, dropDead, NO_UNIT, reserveUnits, slotOf, type Units } from './units.ts';

/** Takes `frame` from before the round to after it. */
export function applyRound(stage: Stage, frame: Frame, round: Round): void {
  applyOpening(stage, frame, round.opening);
  finishRound(stage, frame, round);
}

export function applyOpening(stage: Stage, frame: Frame, opening: Round['opening']): void {
  reserveUnits(frame.units, frame.units.count + opening.length);
  for (let index = 0; index < opening.length; index++) {
    const change = opening[index];
    applyChange(stage, frame, change);
    if (change.type === 'spawn' && !change.child) index += addAlike(frame, opening, index);
  }
}

/** Takes `frame` from after the round's opening to after the round. Returns the slots that the dead had. */
export function finishRound(stage: Stage, frame: Frame, round: Round): number[] {
  if (hasTurnChanges(round)) {
    for (const slot of orderOfTurns(stage, frame, round)) {
      applyAction(frame, round, slot);
      for (const change of round.details.get(slot)?.changes ?? []) applyChange(stage, frame, change);
    }
  } else {
    applyInAnyOrder(frame, round);
  }
  for (const change of round.closing) applyChange(stage, frame, change);
  const dead = closeRound(frame, round.turns.count);
  if (round.rewind) copyFrame(round.rewind.frame, frame);
  return dead;
}

/** Steps and plain attacks give the same frame in any order, so the shuffle can be skipped. */
function applyInAnyOrder(frame: Frame, round: Round): void {
  applySteps(frame.units, round.turns).forEach((slot) => applyAction(frame, round, slot));
}

/** Returns the slots of the attacks and abilities. */
function applySteps({ x, y }: Units, { count, action, result, direction }: Turns): number[] {
  const others: number[] = [];
  for (let slot = 0; slot < count; slot++) {
    // The processor cannot predict whether a step in a crowd works, so multiplying is far cheaper than branching.
    const stepped = +(action[slot] === MOVE) & +(result[slot] < FIRST_FAILURE);
    x[slot] += stepped * STEP_X[stepped * direction[slot]];
    y[slot] += stepped * STEP_Y[stepped * direction[slot]];
    if (action[slot] > MOVE) others.push(slot);
  }
  return others;
}

/**
 * The world after the turns of a round that has only steps and plain attacks, with the dead still there at 0 hp. It
 * shares with `before` what those cannot change, so neither frame may be changed afterwards.
 */
export function afterPlainTurns(before: Frame, round: Round): Frame {
  const { units, teams } = before;
  const frame = { ...before, units: { ...units }, teams: { ...teams } };
  for (const name of ['x', 'y'] as const) frame.units[name] = units[name].slice(0, units.count);
  for (const name of ['hp', 'kills'] as const) frame.units[name] = units[name].slice(0, units.count);
  for (const name of TEAM_COLUMNS) frame.teams[name] = teams[name].slice();
  applyInAnyOrder(frame, round);
  return frame;
}

function hasTurnChanges({ details }: Round): boolean {
  for (const detail of details.values()) if (detail.ability !== undefined || detail.changes) return true;
  return false;
}

/** The round's slots in the order in which they ran. `frame` stands after the round's opening. */
export function orderOfTurns(stage: Stage, frame: Frame, round: Round): Int32Array {
  return turnOrder(stage.order, frame.units, round.turns.count, round.key);
}

/** One turn's own effect, without the changes that follow from it. */
export function applyAction(frame: Frame, { turns, details }: Round, slot: number): void {
  if (turns.result[slot] >= FIRST_FAILURE) return;
  const action = turns.action[slot];
  if (action === MOVE) {
    frame.units.x[slot] += STEP_X[turns.direction[slot]];
    frame.units.y[slot] += STEP_Y[turns.direction[slot]];
  } else if (action === ATTACK) {
    wound(frame, turns.target[slot], turns.damage[slot]);
    if (turns.result[slot] === LETHAL) creditKill(frame, slot, turns.target[slot]);
  } else if (action === ABILITY) {
    payForAbility(frame, slot, details.get(slot) ?? {});
  }
}

export function payForAbility(frame: Frame, slot: number, { ability, cost = 0, cooldown = 0 }: TurnDetail): void {
  frame.units.energy[slot] -= cost;
  if (ability !== undefined && cooldown > 0) {
    frame.cooldowns.push({ unit: frame.units.id[slot], ability, rounds: cooldown + 1 });
  }
}

/** Ages the first `actors` units, ticks the timers and drops the dead. Returns the slots that the dead had. */
export function closeRound(frame: Frame, actors: number): number[] {
  const { units } = frame;
  age(units.lived, actors);
  const dead = deadSlots(units);
  dropDead(units, dead);
  if (frame.buffs.length > 0) frame.buffs = tick(frame, frame.buffs);
  if (frame.cooldowns.length > 0) frame.cooldowns = tick(frame, frame.cooldowns);
  return dead;
}

// A long loop gets its own function. Otherwise Node would optimise it together with code that has not run yet.
function age(lived: Int32Array, actors: number): void {
  for (let slot = 0; slot < actors; slot++) lived[slot]++;
}

function tick<Timer extends { unit: number; rounds: number }>(frame: Frame, timers: Timer[]): Timer[] {
  return timers
    .filter(({ unit, rounds }) => rounds > 1 && slotOf(frame.units, unit) !== NO_UNIT)
    .map((timer) => ({ ...timer, rounds: timer.rounds - 1 }));
}
