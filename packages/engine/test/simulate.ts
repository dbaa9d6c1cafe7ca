import { inputOf } from '../../../test/support/inputs.ts';
import { isTurnEvent } from '../../core/events.ts';
import { unitState } from '../../core/figures.ts';
import { cloneFrame, createFrame } from '../../core/frame.ts';
import { TERRAIN_MARKS } from '../../core/grid.ts';
import { walkRound } from '../../core/round-events.ts';
import { Match } from '../match.ts';

/** Plays a scenario with no replay in between. `frames[r]` is the engine's own frame after round r. */
export function simulate(source, { strategies = {}, ...options } = {}) {
  const signatures = ['pawn', ...Object.keys(strategies)].map((name) => ({ name, ...strategies[name] }));
  const input = inputOf(source, signatures, options);
  const match = new Match(input, { strategies: new Map(Object.entries(strategies)), probe: options.probe });
  const { stage } = match;
  const walked = createFrame(stage);
  const events = [];
  const frames = [];
  while (!match.ending) {
    for (const event of walkRound(stage, walked, match.playRound())) events.push(event);
    frames.push(cloneFrame(stage, match.frame));
  }
  const unitsAfter = (round) =>
    Array.from({ length: frames[round].units.count }, (_, slot) => unitState(stage, frames[round], slot));
  return {
    stage,
    scenario: input.scenario,
    events,
    frames,
    ending: match.ending,
    unitsAfter,
    unitAfter: (round, id) => unitsAfter(round).find((unit) => unit.id === id),
    turnsOf: (id) => events.filter((event) => isTurnEvent(event) && event.unit === id),
    ofType: (type) => events.filter((event) => event.type === type),
    mapAfter: (round) => drawMap(stage, unitsAfter(round)),
  };
}

function drawMap({ width, height, terrain }, units) {
  const marks = Array.from(terrain, (code) => TERRAIN_MARKS[code]);
  for (const { x, y, icon } of units) marks[y * width + x] = icon;
  return Array.from({ length: height }, (_, y) => marks.slice(y * width, (y + 1) * width).join(''));
}

/**
 * A scenario from a drawn map. Capitals are units of team 0 and small letters of team 1, with ids in the order of
 * the alphabet, capitals first. `legend` gives a letter more fields.
 */
export function drawn(rows, legend = {}, { rules, ...rest } = {}) {
  const units = rows
    .flatMap((row, y) => row.split('').map((icon, x) => ({ icon, at: [x, y] })))
    .filter(({ icon }) => !'.f#+'.includes(icon))
    .sort((a, b) => a.icon.charCodeAt(0) - b.icon.charCodeAt(0))
    .map((unit) => ({ ...unit, team: unit.icon < 'a' ? 0 : 1, ...legend[unit.icon] }));
  const map = { rows: rows.map((row) => row.replace(/[^.f#+]/g, '.')) };
  return { map, units, rules: { order: 'id', maxRounds: 1, ...rules }, ...rest };
}

export const still = { decide: () => ({ type: 'idle' }) };

/** A strategy that takes each round's action from a list, by round from 1, and then idles. */
export function script(...actions) {
  return { decide: (view) => actions[view.round - 1] ?? { type: 'idle' } };
}
