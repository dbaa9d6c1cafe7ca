import { draw, DX, DY, need, toward } from './arithmetic.ts';
import { readTarget } from './targets.ts';

export const [NONE, MOVE, ATTACK, ABILITY] = [0, 2, 3, 4];
export const [DONE, LETHAL, BLOCKED] = [0, 1, 2];
const [IN_RANGE, APPROACH, SIDESTEP] = [1, 2, 3];

const usual = (a, b) => (a.atk <= 0 ? 0 : Math.max(1, Math.floor((25 * a.atk) / (b.def + 25))));

function boardOf({ width, height }, units) {
  const cells = new Map(units.map((unit) => [unit.y * width + unit.x, unit]));
  const at = (x, y) => (x >= 0 && y >= 0 && x < width && y < height ? (cells.get(y * width + x) ?? null) : null);
  return { units, at, slots: new Map(units.map((unit, slot) => [unit, slot])) };
}

/** Gives the function `readTurns` of a chunk. A turn's `target` is a slot, or -1. */
export function turnsOf(streams) {
  // A rewind's frame has new unit objects, which start without a past.
  const pasts = new WeakMap();
  const pastOf = (unit) => pasts.get(unit) ?? { aim: null, mood: 0, heading: 8 };

  return (units, count: number, key: number) => {
    const board = boardOf(streams.stage, units);
    const aimOf = (unit) => (board.slots.has(pastOf(unit).aim) ? pastOf(unit).aim : null);
    let [lastMood, latest, earlier] = [0, null, null];
    return units.slice(0, count).map((unit) => {
      const { mood, heading: faced } = pastOf(unit);
      const aim = aimOf(unit);
      const ahead = board.at(unit.x + DX[faced], unit.y + DY[faced]);
      const symbol = streams.symbol(8 * mood + (lastMood >= 3 ? 4 : 0) + (aim ? 0 : 2) + (ahead ? 0 : 1));
      const [source, form] = [symbol >>> 3, symbol % 8];
      if (form === 7) return { action: NONE };

      const lead = ahead?.team === unit.team ? aimOf(ahead) : ahead;
      const target = readTarget(streams, board, source, unit, aim, [latest, earlier, lead]);
      need(target || form === 6, 'a turn lacks its target');
      const heading = target ? toward(target.x - unit.x, target.y - unit.y, streams.stage.moves) : 8;
      const turn = { target: board.slots.get(target) ?? -1 };
      if (form === 6) Object.assign(turn, readAnyTurn(streams, units.length, unit, target, heading));
      else Object.assign(turn, readUsualTurn(streams, form, key, unit, target, heading));

      lastMood = nextMood(form, source === 0 && (mood === 2 || mood === 3));
      pasts.set(unit, { aim: target, mood: lastMood, heading });
      if (target !== latest) [earlier, latest] = [latest, target];
      return turn;
    });
  };
}

function nextMood(form: number, wasBlocked: boolean): number {
  return (wasBlocked ? [2, 2, 4, 5, 6, 6, 7] : [1, 1, 3, 5, 6, 6, 7])[form];
}

function readUsualTurn({ stage, symbol }, form, key, unit, target, heading) {
  const late = () => (stage.turns === 'sequential' ? DONE : symbol(81 + form));
  if (form <= 1) {
    const direction = form === 0 ? heading : symbol(72 + heading);
    return { action: MOVE, why: APPROACH, direction, result: late(), damage: 0 };
  }
  if (form <= 3) {
    const direction = (draw(key, 1, unit.id) >>> 29) & (stage.moves === 4 ? ~1 : ~0);
    return { action: MOVE, why: SIDESTEP, direction, result: form === 2 ? late() : BLOCKED, damage: 0 };
  }
  const result = form === 4 ? late() : LETHAL;
  return { action: ATTACK, why: IN_RANGE, direction: 8, result, damage: result <= LETHAL ? usual(unit, target) : 0 };
}

function readAnyTurn({ decoder, contexts }, unitCount, unit, target, heading) {
  const born = target ? 0 : decoder.number(contexts.of('unborn'));
  const action = decoder.tree(contexts.of('actions').of(target ? 1 : 0), 3);
  const result = decoder.tree(contexts.of('results').of(action), 4);
  const why = decoder.number(contexts.of('reasons').of(action));
  const direction = decoder.tree(contexts.of('directions').of(action === MOVE ? heading : 9), 4);
  const lands = action === ATTACK && result <= LETHAL;
  const damage = ((lands && target ? usual(unit, target) : 0) + decoder.signed(contexts.of('damages'))) | 0;
  return { action, result, why, direction, damage, ...(born > 0 && { target: unitCount + born - 1 }) };
}
