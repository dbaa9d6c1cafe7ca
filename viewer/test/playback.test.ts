import { beforeAll, describe, expect, test, vi } from 'vitest';
import { isTurnEvent } from '../../packages/core/events.ts';
import { hashFrame } from '../../packages/core/hash.ts';
import { play } from '../../test/support/matches.ts';
import { Playback } from '../playback/playback.ts';

let match, short;
const fileOf = ({ replay }, more = {}) => ({ name: 'match.rpl', source: replay.source, replay, ...more });

beforeAll(async () => {
  [match, short] = [await play(5, { rounds: 30 }), await play(5, { rounds: 10 })];
});

/** Runs this many frames of a tenth of a second, and gives the round after each. */
async function runFrames(playback, start, frames) {
  let onFrame;
  vi.stubGlobal('requestAnimationFrame', (callback) => (onFrame = callback));
  vi.stubGlobal('cancelAnimationFrame', () => (onFrame = undefined));
  start();
  const rounds = [];
  for (let frame = 0; frame < frames && onFrame; frame++) {
    onFrame(frame * 100);
    if (playback.seeking) await playback.seek(playback.wantedRound);
    rounds.push(playback.round);
  }
  return rounds;
}

describe('seeking', () => {
  test('a newer seek takes the place of those that wait', async () => {
    const playback = await Playback.open([fileOf(match)], { round: 0 });
    const shown = new Set();
    playback.subscribe(() => shown.add(playback.round));
    await Promise.all([5, 9, 14, 20].map((round) => playback.seek(round)));
    expect([...shown]).toEqual([0, 5, 20]);
  });

  test('a transition stays as it was after playback moves on', async () => {
    const playback = await Playback.open([fileOf(match)], { round: 22 });
    const { transition } = playback;
    await playback.seek(3);
    const recorded = match.events.filter(({ round }) => round === 22);
    expect(transition.events).toEqual(recorded);
    expect(hashFrame(match.stage, transition.after)).toBe(recorded.at(-1).hash);
  });

  test('the world after a plain round is that after its last turn, and leaves the one before it alone', async () => {
    const fight = {
      map: { width: 9, height: 5 },
      units: [0, 8].map((x) => ({ line: { from: [x, 0], to: [x, 4] }, team: x })),
    };
    const { replay } = await play(fight);
    const playback = await Playback.open([fileOf({ replay })], { round: 0 });
    for (let round = 1; round <= replay.lastRound; round++) {
      await playback.seek(round);
      const { stage, transition } = playback;
      const before = hashFrame(stage, transition.before);
      expect(hashFrame(stage, transition.played)).toBe(hashFrame(stage, transition.afterTurns(Infinity)));
      expect(hashFrame(stage, transition.before)).toBe(before);
    }
    expect(playback.transition.played.units.hp).toContain(0);
  });

  test('turns come in the order in which they ran, forwards and back', async () => {
    const playback = await Playback.open([fileOf(match)], { round: 0 });
    const actors = match.events.filter((event) => event.round === 1 && isTurnEvent(event)).map(({ unit }) => unit);
    const stepped = [];
    for (const _ of actors) {
      await playback.stepTurn(1);
      stepped.push(playback.frame.units.id[playback.transition.turnSlots[playback.turn]]);
    }
    expect(stepped).toEqual(actors);
    await playback.stepTurn(1);
    expect([playback.round, playback.turn]).toEqual([1, undefined]);
    await playback.stepTurn(-1);
    expect([playback.round, playback.turn]).toEqual([1, actors.length - 1]);
  });

  test('the shorter of two replays waits at its end', async () => {
    const playback = await Playback.open([fileOf(short), fileOf(match)], { round: 25 });
    expect([playback.round, ...playback.sides.map(({ transition }) => transition.round.number)]).toEqual([25, 10, 25]);
  });

  test('a file that is too short for the round reaches it when it has grown', async () => {
    const playback = await Playback.open([fileOf(match)], { round: 25 });
    await playback.replaceFiles([fileOf(short)]);
    expect(playback.round).toBe(10);
    await playback.replaceFiles([fileOf(match)]);
    expect(playback.round).toBe(25);
  });
});

describe('playing', () => {
  const at = async (round, more?) => {
    const playback = await Playback.open([fileOf(short, more)], { round });
    playback.setSpeed(10);
    return playback;
  };

  test('stops at the end', async () => {
    const playback = await at(7);
    expect(await runFrames(playback, () => playback.play(), 9)).toEqual([8, 9, 10, 10]);
    expect(playback.playing).toBe(false);
  });

  test('goes backwards', async () => {
    const playback = await at(3);
    expect(await runFrames(playback, () => playback.play(-1), 3)).toEqual([2, 1, 0]);
  });

  test('goes round a loop', async () => {
    const playback = await at(0);
    playback.setLoop({ from: 6, to: 4 });
    expect(await runFrames(playback, () => playback.play(), 5)).toEqual([4, 5, 6, 4, 5]);
  });

  test('stops before a lost end', async () => {
    const replay = Object.create(short.replay, {
      damage: { value: { intact: false, lost: [{ from: 9, to: 10 }], problems: [] } },
      cursor: { value: () => short.replay.cursor() },
    });
    const playback = await Playback.open([fileOf({ replay })], { round: 7 });
    playback.setSpeed(10);
    await runFrames(playback, () => playback.play(), 9);
    expect([playback.round, playback.playing]).toEqual([8, false]);
  });

  test('waits at the end of a file that is being recorded', async () => {
    const playback = await at(10, { recording: true });
    expect(await runFrames(playback, () => playback.play(), 3)).toEqual([10, 10, 10]);
    expect(playback.playing).toBe(true);
  });
});
