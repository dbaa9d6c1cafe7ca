import { draw, DX, DY } from './arithmetic.ts';
import { applyChange, credit, wound } from './changes.ts';
import { ABILITY, ATTACK, LETHAL, MOVE } from './turns.ts';

/** `units` stand after the opening. */
export function orderOfTurns(stage, units, count: number, key: number): number[] {
  const lots = units.slice(0, count).map(({ id }, slot) => (stage.order === 'id' ? slot : draw(key, 0, id)));
  return [...lots.keys()].sort((a, b) => units[b].speed - units[a].speed || lots[a] - lots[b]);
}

function applyTurn(frame, unit, { action, result, direction, target, damage }, { ability, cost = 0, cooldown = 0 }) {
  if (result > LETHAL) return;
  if (action === MOVE) {
    unit.x += DX[direction];
    unit.y += DY[direction];
  } else if (action === ATTACK) {
    wound(frame.units[target], damage);
    if (result === LETHAL) credit(frame, unit, frame.units[target]);
  } else if (action === ABILITY) {
    unit.energy -= cost;
    if (ability !== undefined && cooldown > 0) frame.cooldowns.push({ unit: unit.id, ability, rounds: cooldown + 1 });
  }
}

/** Applies all that follows the opening. */
export function finishRound(stage, frame, { order, turns, details, closing, rewind }): void {
  const detailsBySlot = new Map(details);
  for (const slot of order) {
    const detail = detailsBySlot.get(slot) ?? {};
    applyTurn(frame, frame.units[slot], turns[slot], detail);
    for (const change of detail.changes ?? []) applyChange(stage, frame, change);
  }
  for (const change of closing) applyChange(stage, frame, change);
  for (const slot of order) frame.units[slot].lived += 1;
  frame.units = frame.units.filter(({ hp }) => hp !== 0);
  for (const list of ['buffs', 'cooldowns']) {
    frame[list] = frame[list]
      .map((entry) => ({ ...entry, rounds: entry.rounds - 1 }))
      .filter(({ unit, rounds }) => rounds > 0 && frame.units.some(({ id }) => id === unit));
  }
  if (rewind) Object.assign(frame, structuredClone(rewind.frame));
}
