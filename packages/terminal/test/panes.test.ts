import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import infinite from '../../../test/cases/infinite.ts';
import { RoundPlaces } from '../../reading/places.ts';
import { fileNamed, MatchPage, suggestedName } from '../match-page.ts';
import { messagesOf } from '../messages.ts';
import { replaySource } from '../match-source.ts';
import { Canvas } from '../screen/canvas.ts';

const CORNERS = `
map: { width: 300, height: 300 }
rules: { maxRounds: 1 }
units:
  - { at: [2, 2], team: 0, icon: 将, name: Ada }
  - { at: [290, 2], team: 1, icon: 卒 }
  - { at: [2, 280], team: 1, icon: 马 }`;

async function pageOf(source, { moment, ...options } = {}) {
  const { replay } = await play(source, options);
  const page = new MatchPage({ refresh() {}, close() {}, fail() {} }, { speed: 8, paused: true, inputs: [], moment });
  await page.open(replaySource(replay));
  const look = (width = 120, height = 40, hasColor = true) => {
    const canvas = new Canvas(width, height, hasColor);
    page.draw(canvas);
    return canvas.toText();
  };
  const after = (...keys) => {
    for (const key of keys) page.press(key);
    return look();
  };
  return { page, look, after };
}

describe('the panes', () => {
  test('open at a moment, and show its turn until the round changes', async () => {
    const moment = { round: 2, turn: 1, selection: { kind: 'unit', id: 1 } };
    const { page, look, after } = await pageOf(9, { rounds: 3, moment });
    expect(look()).toMatch(/after turn 1[^]*#1/);
    after('right');
    await expect.poll(() => page.playback.round).toBe(3);
    expect(look()).not.toContain('after turn');
  });

  test('show NaN and infinities as what they are', async () => {
    const moment = { round: 1, selection: { kind: 'unit', id: 0 } };
    const { look } = await pageOf(9, { strategies: { infinite }, use: ['0=infinite'], rounds: 1, moment });
    for (const text of ['ratio NaN', '-Infinity  wall', 'dist = Infinity']) expect(look(160, 60)).toContain(text);
  });

  test('fill every row to the same width, whatever the icons', async () => {
    const icons = ['兵', '🐉', '👨‍👩‍👧', '❤️', 'K', 'Knight', 'a将', '\u200b'];
    const units = icons.map((icon, x) => ({ at: [x, 0], team: x, icon }));
    const { look } = await pageOf(JSON.stringify({ map: { width: 8, height: 2 }, units }), { rounds: 1 });
    const rows = look(100, 30).split('\n').slice(1, -1);
    expect(rows.join('\n')).toContain('兵🐉👨‍👩‍👧❤️K Kna ? ');
    expect(new Set(rows.map((row) => stringWidth(row)))).toEqual(new Set([100]));
  });

  test.each([
    [1, 1],
    [20, 7],
    [33, 9],
    [59, 40],
    [60, 18],
    [80, 24],
    [200, 17],
    [250, 70],
  ])('keep their borders in %i × %i', async (width, height) => {
    const { page, look } = await pageOf(10, { rounds: 1 });
    for (const key of ['', 'tab', 'z', 'v', 'v', 'v', 'v', 'v']) {
      page.press(key);
      const text = look(width, height);
      if (width < 20) expect(text).not.toContain('╭');
      else for (const row of text.split('\n').slice(1, -1)) expect(row, text).toMatch(/^[╭│╰].*[╮│╯]$/);
    }
  });

  test('take turns in a small window', async () => {
    const { page, look } = await pageOf(5, { rounds: 1 });
    const titles = Array.from({ length: 5 }, () => {
      const title = /╭─ (\w+)/.exec(look(50, 14))[1];
      page.press('v');
      return title;
    });
    expect(titles).toEqual(['Map', 'Collision', 'Messages', 'Teams', 'Map']);
  });

  test('show team numbers when only colour would tell teams apart', async () => {
    const { look } = await pageOf(
      '{ map: { width: 3, height: 1 }, units: [{ at: [0, 0], team: 0 }, { at: [2, 0], team: 1 }] }',
    );
    expect(look(100, 30, false)).toContain('0 · 1 ');
  });
});

describe('a large map', () => {
  test('opens on a unit, pans away, and comes back on Esc', async () => {
    const { look, after } = await pageOf(CORNERS);
    expect(look()).toContain('马·');
    expect(after('l', 'l', 'l', 'l')).not.toContain('马·');
    expect(after('escape')).toContain('马·');
  });

  test('follows the pick, which moves by name, by side and by id', async () => {
    const { after } = await pageOf(CORNERS);
    expect(after('u', 'a', 'd', 'a', 'enter')).toMatch(/from \[0, 0\][^]*Decision of #0/);
    expect(after('l')).toMatch(/卒·[^]*Decision of #1/);
    expect(after('tab')).toContain('Decision of #2');
    expect(after('tab')).toContain('Decision of #0');
    expect(after('u', 'B', 'o', 'b', 'enter')).toContain('No unit on the board is called "Bob".');
  });
});

describe('the team table', () => {
  test('wraps into blocks', async () => {
    const { look } = await pageOf(4, { rounds: 1 });
    const text = look(110, 30);
    expect(text).toMatch(/Alive +KD +Top .*Alive +KD +Top/);
    expect(text.match(/■ \d+ /g)).toHaveLength(13);
  });

  test('pages through 10,000 teams', async () => {
    const source =
      '{ map: { width: 100, height: 100 }, units: [{ rect: { from: [0, 0], to: [99, 99] }, team: each }] }';
    const { look, after } = await pageOf(source, { rounds: 1 });
    const perPage = Number(/Teams 1–(\d+) of 10,000/.exec(look())[1]);
    expect(after(']')).toContain(`Teams ${perPage + 1}–${2 * perPage} of 10,000`);
    expect(after('[', '[', '[')).toContain('Teams 1–');
  });
});

test('the messages of a crowded round put deaths before attacks, and count the rest', async () => {
  const { replay, stage, events } = await play(5, { rounds: 20 });
  const { round } = events.find(({ type }) => type === 'death');
  const ofRound = events.filter((event) => event.round === round && event.type !== 'round');
  const texts = messagesOf(stage, await replay.cursor().seek(round)).map(({ text }) => text);
  const deaths = ofRound.filter(({ type }) => type === 'death').length;
  expect(texts.filter((text) => text.includes('was killed'))).toHaveLength(Math.min(10, deaths));
  expect(texts.at(-1)).toContain(`(${ofRound.length - 10} more events)`);
});

test("a stranger's name and seed cannot choose where a replay is saved", () => {
  expect(suggestedName({ stage: { name: '../../Evil 名' }, header: { seed: '/etc/x' } })).toBe('evil-etc-x.rpl');
  expect(fileNamed('notes.txt')).toBe('notes.txt.rpl');
});

test.each([1, 10])('in save %i a death is marked where the unit fell', async (save) => {
  // The thief's rewinds would undo deaths.
  const { replay, events } = await play(save, { rounds: 100, use: ['5=pawn'] });
  const lastCells = new Map();
  const expected = [];
  for (const event of events) {
    if (['spawn', 'move', 'teleport'].includes(event.type)) lastCells.set(event.unit, event.to ?? event.at);
    if (event.type === 'death') expected.push(`${event.round}: ${lastCells.get(event.unit)}`);
  }
  const marked = [];
  for await (const transition of replay.transitions()) {
    marked.push(
      ...new RoundPlaces(transition).deathCells().map((cell) => `${transition.round.number}: ${cell.join()}`),
    );
  }
  expect(marked.length).toBeGreaterThan(0);
  expect(marked.toSorted()).toEqual(expected.toSorted());
});
