import { applyOpening, applyRound, orderOfTurns } from '../core/apply-round.ts';
import { ArenaError } from '../core/errors.ts';
import { cloneFrame } from '../core/frame.ts';
import { selectedUnit, type Moment } from '../core/moment.ts';
import { NO_TURN, turnsTaken, type Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { countOf } from '../core/text.ts';
import { checkRound } from '../replay/cursor.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { checkUnit } from './life.ts';
import { boardsOf } from './unit-round.ts';

/** The slot of the unit that took a round's turn, counted from 1. It refuses a turn that the round does not have. */
function slotOfTurn(stage: Stage, { before, round }: Transition, turn: number): number {
  const opened = cloneFrame(stage, before);
  applyOpening(stage, opened, round.opening);
  const slot: number | undefined = orderOfTurns(stage, opened, round).filter(
    (each) => round.turns.action[each] !== NO_TURN,
  )[turn - 1];
  if (slot !== undefined) return slot;
  const has = countOf(turnsTaken(round), 'turn');
  throw new ArenaError('usage', `There is no turn ${turn}: round ${round.number} has ${has}.`);
}

/** The unit whose decision a moment is about: the selected one, or else the one whose turn it is. */
export async function decidingUnit(replay: ReplayReader, moment: Moment): Promise<number | undefined> {
  const { round, turn } = moment;
  const selected = selectedUnit(moment);
  if (selected !== undefined || round === undefined || turn === undefined) return selected;
  const transition = await replay.cursor().seek(round);
  return transition.before.units.id[slotOfTurn(replay.stage, transition, turn)];
}

/** One turn as if it were a whole round, between the boards just before and just after it. */
export function turnAsTransition(stage: Stage, transition: Transition, turn: number): Transition {
  const slot = slotOfTurn(stage, transition, turn);
  const { turns, details } = transition.round;
  const round = {
    ...transition.round,
    opening: [],
    turns: { ...turns, action: turns.action.map((action, each) => (each === slot ? action : NO_TURN)) },
    details: new Map([...details].filter(([each]) => each === slot)),
    closing: [],
    rewind: undefined,
  };
  const before = boardsOf(stage, transition, slot).met;
  const after = cloneFrame(stage, before);
  applyRound(stage, after, round);
  return { before, round, after };
}

/** Refuses a moment whose turn, unit, spawner or cell the replay does not have. */
export async function checkMoment(replay: ReplayReader, { round = replay.lastRound, turn, selection }: Moment) {
  const { stage } = replay;
  checkRound({ from: replay.firstRound, to: replay.lastRound }, round);
  if (turn !== undefined) slotOfTurn(stage, await replay.cursor().seek(round), turn);
  if (selection?.kind === 'unit') await checkUnit(replay, selection.id);
  if (selection?.kind === 'spawner' && !stage.spawners[selection.id]) {
    const known = stage.spawners.length === 0 ? 'has no spawners' : `has spawners 0 to ${stage.spawners.length - 1}`;
    throw new ArenaError('usage', `There is no spawner ${selection.id}: the replay ${known}.`);
  }
  if (selection?.kind !== 'cell') return;
  const [x, y] = selection.at;
  if (!(x >= 0 && y >= 0 && x < stage.width && y < stage.height))
    throw new ArenaError('usage', `There is no cell [${x}, ${y}]: the map is ${stage.width} x ${stage.height}.`);
}
