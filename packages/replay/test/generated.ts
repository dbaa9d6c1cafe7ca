import { applyOpening, applyRound } from '../../core/apply-round.ts';
import type { Change } from '../../core/changes.ts';
import { below, draw } from '../../core/draws.ts';
import { cloneFrame, createFrame, type Frame } from '../../core/frame.ts';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../../core/grid.ts';
import { eventsOf } from '../../core/round-events.ts';
import { ABILITY, ATTACK, createTurns, DONE, FIXED_WHYS, IDLE, LETHAL, MOVE, NO_TURN } from '../../core/round.ts';
import type { Round } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { openReplay } from '../open.ts';
import type { Header, ReplayReader } from '../replay.ts';
import { bytesSource } from '../sources.ts';
import { ReplayWriter } from '../writer.ts';

const stats = { hp: 30, maxHp: 30, atk: 25, def: 25, range: 1.5, speed: 0, vision: Infinity, energy: 0 };

export const STAGE: Stage = {
  name: 'Generated',
  width: 12,
  height: 9,
  terrain: Uint8Array.from({ length: 108 }, (_, cell) => (cell < 40 ? cell % 4 : 0)),
  turns: 'sequential',
  order: 'shuffled',
  moves: 8,
  teams: [{ team: 0, name: 'Red', color: '#dd3333' }, { team: 1 }, { team: 5 }],
  kinds: [
    { icon: '兵', strategy: 0, stats, abilities: [] },
    {
      name: 'Ada',
      icon: '🧙',
      strategy: 1,
      stats: { ...stats, speed: 2, vision: 6.5, energy: 900 },
      abilities: ['zap'],
    },
  ],
  spawners: [{ at: [5, 5], team: 1, icon: '营', delay: 1, count: -1, kind: 0 }],
  strategies: [
    { name: 'pawn', abilities: [] },
    { name: 'mage', abilities: ['zap'] },
  ],
  abilities: [{ name: 'zap', effect: 'damage', amount: 9, radius: 0, cost: 1, reach: 3, cooldown: 2, level: 1 }],
  unlockCrystals: 3,
};

export const HEADER: Header = {
  format: 1,
  rules: 1,
  seed: '1',
  scenario: { name: 'Generated' },
  interventions: [{ type: 'remove', round: 3, unit: 1 }],
  strategies: [{ name: 'mage', hash: 'abc' }],
  trace: 'auto',
};

type Dice = (bound: number) => number;

export function diceOf(seed: number): Dice {
  let nth = 0;
  return (bound) => below(draw(seed, 0, 0, nth++), bound);
}

function someChange(roll: Dice, { units }: Frame): Change {
  const unit = units.id[roll(units.count)];
  const at = [roll(STAGE.width), roll(STAGE.height)] as const;
  const changes: Change[] = [
    { type: 'crystal', at, stat: 'atk' },
    { type: 'seed', seed: 'other' },
    { type: 'spent', spawner: 0 },
    { type: 'buff', unit, by: unit, ability: 'zap', stat: 'range', amount: 0.25, rounds: 3 },
    { type: 'expire', unit, ability: 'zap', stat: 'atk', amount: 1 },
    { type: 'pickup', unit, at, energy: 4, stat: 'vision', amount: 1 },
    { type: 'set', unit, stat: 'vision', value: roll(2) ? Infinity : 2.5 },
    { type: 'strategy', unit, strategy: roll(2) },
    { type: 'spawn', kind: 1, team: 5, at, child: { parent: unit, stats: { ...stats, range: 0.75 } } },
    { type: 'spawn', kind: 1, team: 0, at, spawner: 0 },
  ];
  return changes[roll(units.count > 0 ? changes.length : 3)];
}

function someOpening(roll: Dice, number: number, frame: Frame): Change[] {
  const opening: Change[] = number === 0 ? [{ type: 'spawner', spawner: 0 }] : [];
  for (let count = frame.units.count; count < 5; count++) {
    opening.push({ type: 'spawn', kind: roll(2), team: [0, 1, 5][roll(3)], at: [roll(12), roll(9)] });
  }
  if (roll(4) === 0) opening.push({ type: 'spawn', kind: 0, team: 1, at: [4 + roll(3), 4], spawner: 0 });
  if (number > 0 && roll(8) === 0) opening.push(someChange(roll, frame));
  return opening;
}

/** A round that follows no strategy, so that it defeats every prediction, yet leaves a sound frame. */
function someRound(roll: Dice, number: number, before: Frame, earlier: Frame): Round {
  const opening = someOpening(roll, number, before);
  const frame = cloneFrame(STAGE, before);
  applyOpening(STAGE, frame, opening);
  const { units } = frame;
  const turns = { ...createTurns(before.units.count), count: before.units.count };
  const round = { number, key: draw(roll(1e9), 0, 0, 0), opening, turns, details: new Map(), traces: new Map() };
  const struck = new Set<number>();
  for (let slot = 0; slot < turns.count; slot++) {
    const target = roll(units.count + 1) - 1;
    let [action, result, direction, damage] = [roll(6), roll(3) ? DONE : 2 + roll(7), NO_DIRECTION, 0];
    if (action === MOVE) {
      direction = roll(8);
      const [x, y] = [units.x[slot] + STEP_X[direction], units.y[slot] + STEP_Y[direction]];
      if (x < 0 || y < 0 || x >= STAGE.width || y >= STAGE.height) result = 2;
    } else if (action === ATTACK && result === DONE) {
      if (target < 0 || struck.has(target)) action = IDLE;
      else damage = [0, 12, 1e9][roll(3)];
      if (damage > 0 && damage >= units.hp[target]) result = LETHAL;
      struck.add(target);
    } else if (action === ABILITY && result === DONE) {
      round.details.set(slot, { ability: 'zap', at: [1, 2], cost: 0, cooldown: 2, changes: [someChange(roll, frame)] });
    }
    if (action !== NO_TURN && result >= 7)
      round.details.set(slot, { message: 'No <b>', source: 'bot.ts:3', at: [-4, 99] });
    if (action !== NO_TURN && roll(9) === 0) round.traces.set(slot, TRACE);
    turns.action[slot] = action;
    turns.result[slot] = action === NO_TURN ? DONE : result;
    turns.why[slot] = roll(FIXED_WHYS.length + 2);
    [turns.direction[slot], turns.target[slot], turns.damage[slot]] = [direction, target, damage];
  }
  const closing = roll(6) === 0 && turns.count > 0 ? [someChange(roll, frame)] : [];
  const rewind = number > 2 && roll(30) === 0 ? { unit: 0, to: number - 2, frame: earlier } : undefined;
  return { ...round, whys: ['bold', '勇'], closing, ...(rewind && { rewind }) };
}

const TRACE = {
  candidates: [{ label: 'left', at: [1, 1], score: -0.5, terms: { near: 2 }, chosen: true }],
  paths: [{ cells: [[0, 0]] }],
  marks: [{ at: [3, 3], value: 1e300 }],
  values: { depth: 3, mood: 'calm', sure: false },
  notes: ['hm'],
  cut: true,
};

/** A made-up match with every kind of turn, with the events that each round should give back. */
export function generateMatch(seed: number, lastRound: number) {
  const roll = diceOf(seed);
  const frames = [createFrame(STAGE)];
  const rounds: Round[] = [];
  for (let number = 0; number <= lastRound; number++) {
    rounds.push(someRound(roll, number, frames[number], frames[number - 1]));
    frames.push(cloneFrame(STAGE, frames[number]));
    applyRound(STAGE, frames[number + 1], rounds[number]);
  }
  const events = rounds.map((round) => [...eventsOf(STAGE, { before: frames[round.number], round })]);
  return { rounds, frames, events };
}

/** The records of a replay. A new chunk is forced before each round in `breaks`. */
export function writeRecords(rounds: readonly Round[], breaks: number[] = [], stage = STAGE): Uint8Array[] {
  const records: Uint8Array[] = [];
  const writer = new ReplayWriter((record) => records.push(record), HEADER, stage);
  for (const round of rounds) {
    if (breaks.includes(round.number)) writer.skipTo(writer.frame);
    writer.add(round);
  }
  writer.close({ outcome: 'limit', winner: null });
  return records;
}

export function open(...pieces: Uint8Array[]): Promise<ReplayReader> {
  return openReplay(bytesSource(new Uint8Array(Buffer.concat(pieces))));
}

/** The events of each round that can be read, by round, and the ranges that cannot. */
export async function readAll(replay: ReplayReader) {
  const events = new Map();
  const lost: unknown[] = [];
  for await (const transition of replay.transitions({ onLost: (range) => lost.push(range) })) {
    events.set(transition.round.number, [...eventsOf(replay.stage, transition)]);
  }
  return { events, lost };
}
