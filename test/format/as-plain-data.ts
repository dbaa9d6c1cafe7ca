import { applyOpening, orderOfTurns } from '../../packages/core/apply-round.ts';
import { cloneFrame } from '../../packages/core/frame.ts';
import { NO_TURN } from '../../packages/core/round.ts';
import { UNIT_COLUMNS } from '../../packages/core/units.ts';

const TURN_COLUMNS = ['action', 'result', 'why', 'direction', 'target', 'damage'];

function rowsOf(table, columns) {
  return Array.from({ length: table.count }, (_, slot) => {
    const row = {};
    for (const column of columns) row[column] = table[column][slot];
    return row;
  });
}

const listsOf = (columns) => Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, [...column]]));

function plainFrame({ units, teams, spawners, ...rest }) {
  return { ...rest, units: rowsOf(units, UNIT_COLUMNS), teams: listsOf(teams), spawners: listsOf(spawners) };
}

/** One of arena's transitions, in the shape that the small reader gives. */
export function asPlainData(stage, { before, round, after }) {
  const opened = cloneFrame(stage, before);
  applyOpening(stage, opened, round.opening);
  return {
    round: {
      ...round,
      turns: rowsOf(round.turns, TURN_COLUMNS).map((turn) => (turn.action === NO_TURN ? { action: NO_TURN } : turn)),
      order: [...orderOfTurns(stage, opened, round)],
      details: [...round.details],
      traces: [...round.traces],
      rewind: round.rewind && { ...round.rewind, frame: plainFrame(round.rewind.frame) },
    },
    frame: plainFrame(after),
  };
}
