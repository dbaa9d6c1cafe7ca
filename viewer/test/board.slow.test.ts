import { describe, expect, test } from 'vitest';
import { play } from '../../test/support/matches.ts';
import { BOARD_COLORS } from '../board/colors.ts';
import { cameraOf, clickCell, colorOf, colorsIn, pointOf, press } from './board.ts';
import { settled, skipBrowserTests, useViewer, withPlayback } from './viewer.ts';

const [RED, BLUE] = ['#d55e00', '#0072b2'];
const { ground, accent, harm, heal, boost, crystal, scores } = BOARD_COLORS.light;
const HALF_HP = '#ffd75e';
const STILL = { reducedMotion: 'reduce' };

// They meet in round 3, and in round 4 Ada kills the other.
const DUEL = `
map: { rows: ["..........", "..........", "..........", "f#+......."] }
rules: { order: id }
units:
  - { at: [0, 1], team: 0, name: Ada, atk: 200 }
  - { at: [7, 1], team: 1, hp: 50 }
  - { at: [9, 3], team: 1, strategy: statue }
spawners:
  - { at: [9, 0], delay: 50, count: 1, unit: { team: 1 } }
`;
const statue = { decide: () => ({ type: 'idle' }) };
const duel = async () => (await play(DUEL, { strategies: { statue }, rounds: 12 })).bytes;

/** Unit 0 decides as given, on a map where nothing else moves. */
async function solo(decide, { abilities = [], stats = '' } = {}) {
  const scenario = `
map: { width: 12, height: 9 }
units:
  - { at: [3, 4], team: 0, strategy: solo, energy: 99, ${stats} }
  - { at: [10, 4], team: 1, strategy: statue }
`;
  return (await play(scenario, { strategies: { statue, solo: { abilities, decide } }, rounds: 6 })).bytes;
}

describe.skipIf(skipBrowserTests)('the board', () => {
  const viewer = useViewer({ reusePage: true });

  test('draws units in team colours with icons, spawners and each terrain', async () => {
    const page = await viewer.open(await duel());
    expect(await colorOf(page, [0, 1])).toBe(RED);
    expect(await colorOf(page, [7, 1])).toBe(BLUE);
    expect(await colorsIn(page, [7.3, 1.3])).toContain('#ffffff');
    expect(await colorsIn(page, [9, 0])).toContain(BLUE);
    for (const code of [1, 2, 3]) expect(await colorOf(page, [code - 1, 3])).toBe(ground[code]);
  });

  test('draws an attack on its target, with the hp that is left', async () => {
    const bytes = await solo(() => ({ type: 'attack', target: 1 }), { stats: 'range: 9, atk: 100' });
    const page = await viewer.open(bytes, '#round=1');
    expect((await colorsIn(page, [5, 4])).some((color) => color < '#404040')).toBe(true);
    expect(await colorsIn(page, [10, 4])).toContain(HALF_HP);
    expect(await colorsIn(page, [3, 4])).not.toContain(HALF_HP);
  });

  test('draws a crystal, and the healing of a spring', async () => {
    const scenario = `
map: { rows: ["+....", ".....", "....."] }
crystals: { rate: 1 }
units:
  - { at: [0, 0], team: 0, strategy: statue }
  - { at: [1, 0], team: 1 }
`;
    const { bytes, events } = await play(scenario, { strategies: { statue }, rounds: 1 });
    const page = await viewer.open(bytes, '#round=1');
    const { at, stat } = events.find(({ type }) => type === 'crystal');
    expect(await colorsIn(page, at)).toContain(crystal[stat]);
    expect(await colorsIn(page, [0, 0.5])).toContain(heal);
  });

  test('a click selects a unit, a spawner, a cell or nothing', async () => {
    const page = await viewer.open(await duel());
    const selectionAt = async (at) => {
      await clickCell(page, at);
      return withPlayback(page, ({ selection }) => selection);
    };
    expect(await selectionAt([7, 1])).toEqual({ kind: 'unit', id: 1 });
    expect(await selectionAt([9, 0])).toEqual({ kind: 'spawner', id: 0 });
    expect(await selectionAt([1, 3])).toEqual({ kind: 'cell', at: [1, 3] });
    expect(await selectionAt([4, 5])).toBeUndefined();
  });

  test('a hover card gives the unit, its hp and its turn', async () => {
    const page = await viewer.open(await duel(), '#round=1');
    const { x, y } = await pointOf(page, [1, 1]);
    await page.mouse.move(x, y);
    const card = page.locator('arena-hover-card .floating');
    await expect.poll(() => card.innerText()).toMatch(/Ada #0[^]*100 \/ 100[^]*stepped/);
  });

  test('marks a death where it fell, and the dead unit can be clicked', async () => {
    const page = await viewer.open(await duel(), '#round=4');
    expect(await colorsIn(page, [4, 1])).toContain(BLUE);
    expect(await colorOf(page, [4, 1])).toBe(ground[0]);
    await clickCell(page, [4, 1]);
    await press(page, 'End');
    expect(await withPlayback(page, ({ selectedUnit }) => selectedUnit)).toBe(1);
  });

  test('shows the world turn by turn', async () => {
    const page = await viewer.open(await duel(), '', STILL);
    await press(page, '.');
    expect([await colorOf(page, [1, 1]), await colorOf(page, [7, 1])]).toEqual([RED, BLUE]);
    await press(page, '.');
    expect([await colorOf(page, [6, 1]), await colorOf(page, [7, 1])]).toEqual([BLUE, ground[0]]);
    await press(page, ',', ',');
    expect(await colorOf(page, [0, 1])).toBe(RED);
  });

  test.each([
    ['no-preference', true],
    ['reduce', false],
  ])('with motion set to %s, a step glides: %s', async (reducedMotion, glides) => {
    const page = await viewer.open(await duel(), '', { reducedMotion });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await withPlayback(page, (playback) => playback.step(1));
    await page.clock.runFor(120);
    expect((await colorOf(page, [0.5, 1])) === RED && (await colorsIn(page, [-0.1, 1])).includes(RED)).toBe(glides);
    await page.clock.runFor(500);
    expect([await colorOf(page, [0, 1]), await colorOf(page, [1, 1])]).toEqual([ground[0], RED]);
  });

  test('the wheel zooms about the pointer, a drag pans, and fit undoes both', async () => {
    const page = await viewer.open((await play(5, { rounds: 1 })).bytes);
    const fitted = await cameraOf(page);
    const point = await pointOf(page, [10, 10]);
    await page.mouse.move(point.x, point.y);
    await page.mouse.wheel(0, -300);
    await expect.poll(async () => (await cameraOf(page)).cellPx).toBeGreaterThanOrEqual(2 * fitted.cellPx);
    expect(Math.abs((await pointOf(page, [10, 10])).x - point.x)).toBeLessThan(3);

    await page.mouse.down();
    await page.mouse.move(point.x + 100, point.y + 40, { steps: 3 });
    await page.mouse.up();
    await settled(page);
    expect(Math.abs((await pointOf(page, [10, 10])).x - point.x - 100)).toBeLessThan(3);
    expect(await withPlayback(page, ({ selection }) => selection)).toBeUndefined();

    await page.getByRole('button', { name: 'Fit the map' }).click();
    expect(await cameraOf(page)).toEqual(fitted);
  });

  test('on a phone, two fingers zoom, a tap selects, and the canvas has every device pixel', async () => {
    const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
    const page = await viewer.open(await duel(), '', phone);
    const canvas = page.locator('arena-board canvas');
    expect(await canvas.evaluate(({ width, offsetWidth }) => width / offsetWidth)).toBe(3);
    const { x, y } = await pointOf(page, [7, 1]);
    await page.touchscreen.tap(x, y);
    expect(await withPlayback(page, ({ selectedUnit }) => selectedUnit)).toBe(1);

    const before = await cameraOf(page);
    const middle = await pointOf(page, [5, 2]);
    const tools = await page.context().newCDPSession(page);
    const touch = (type, gaps) =>
      tools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: gaps.map((gap, id) => ({ id, x: middle.x + gap, y: middle.y })),
      });

    await touch('touchStart', [-30, 30]);
    await touch('touchMove', [-60, 60]);
    await touch('touchEnd', []);
    expect((await cameraOf(page)).cellPx / before.cellPx).toBeCloseTo(2, 1);
  });

  test('keys zoom and pan, and following keeps the unit in the middle until a pan', async () => {
    const page = await viewer.open(await duel(), '#round=0&unit=0', STILL);
    const fitted = await cameraOf(page);
    await press(page, '+');
    expect((await cameraOf(page)).cellPx).toBe(fitted.cellPx * 1.5);
    await press(page, 'f', 'ArrowRight', 'ArrowRight');
    expect((await cameraOf(page)).center).toEqual([2.5, 1.5]);
    await press(page, 'd');
    expect((await cameraOf(page)).center[0]).toBeGreaterThan(2.5);
    expect(await withPlayback(page, ({ follow }) => follow)).toBe(false);
  });

  test.each([
    ['Collision map', 4, [1, 3]],
    ['Trails', 3, [1, 1]],
    ['Target lines', 1, [3, 1]],
    ['Heat map of deaths', 12, [4, 1]],
  ])('the layer "%s" switches on and off', async (name, round, at) => {
    const page = await viewer.open(await duel(), `#round=${round}`);
    const plain = await colorsIn(page, at);
    const elsewhere = await colorsIn(page, [6, 3]);
    await page.getByRole('button', { name: 'Layers' }).click();
    await page.getByRole('checkbox', { name }).check();
    await expect.poll(() => colorsIn(page, at)).not.toEqual(plain);
    expect(await colorOf(page, [6, 3])).toEqual(elsewhere[0]);
    await page.getByRole('checkbox', { name }).uncheck();
    await expect.poll(() => colorsIn(page, at)).toEqual(plain);
  });

  test("draws the selected unit's scores, path, range, vision and target", async () => {
    const decide = ({ trace }) => {
      trace.mark({ x: 3, y: 1 }, { value: 1 });
      trace.mark({ x: 4, y: 1 }, { value: 9 });
      trace.path([
        { x: 3, y: 4 },
        { x: 3, y: 7 },
      ]);
      return { type: 'idle', target: 1 };
    };
    const page = await viewer.open(await solo(decide, { stats: 'vision: 7' }), '#round=1&unit=0');
    expect([await colorOf(page, [3, 1]), await colorOf(page, [4, 1])]).toEqual([scores[0], scores.at(-1)]);
    expect(await colorsIn(page, [3, 6])).toContain(accent);
    expect(await colorsIn(page, [10.5, 4.5])).toContain(harm);
    const [inRange, inSight, unseen] = [
      await colorOf(page, [2, 3]),
      await colorOf(page, [6, 6]),
      await colorOf(page, [11, 8]),
    ];
    expect(inSight).toBe(ground[0]);
    expect(new Set([inRange, inSight, unseen]).size).toBe(3);
  });

  test.each([
    ['blinker', 'en-US', /Score/],
    ['prophet', 'en-US', /expected line/],
    ['tracker', 'zh-CN', /最短路径/],
  ])('draws and names what the %s thinks, in %s', async (hero, locale, legend) => {
    const scenario = `
map: { width: 12, height: 9 }
units: [{ at: [1, 4], strategy: ${hero}, energy: 99 }, { at: [10, 4], team: 1, strategy: statue }]`;
    const { bytes } = await play(scenario, { strategies: { statue }, rounds: 1 });
    const page = await viewer.open(bytes, '#round=1&unit=0', locale === 'en-US' ? {} : { locale });
    expect((await page.locator('arena-key li').allInnerTexts()).join()).toMatch(legend);
    const { paths, marks } = await withPlayback(page, ({ transition }) => transition.round.traces.get(0));
    if (paths) expect(await colorsIn(page, paths[0].cells.at(-2))).toContain(accent);
    else expect(await colorOf(page, marks.toSorted((a, b) => a.value - b.value)[0].at)).toBe(scores[0]);
  });

  test.each([
    ['blink', { at: { x: 7, y: 4 } }, [5, 4], RED],
    ['bolt', { target: 1 }, [6, 4], harm],
    ['ward', {}, [3, 4], boost],
    ['split', {}, [3, 4], accent],
  ])('leaves a mark for the ability %s', async (name, aim, at, color) => {
    const bytes = await solo(() => ({ type: 'ability', name, ...aim }), { abilities: [name] });
    const page = await viewer.open(bytes, '#round=0');
    const before = await colorsIn(page, at);
    // A jump, which is not animated.
    await press(page, 'End', 'g', '1', 'Enter');
    const gained = (await colorsIn(page, at)).filter((found) => !before.includes(found));
    expect(gained).toContain(color);
  });

  test('shows a rewind as one, with the world put back', async () => {
    const decide = ({ round, self }) =>
      round === 3 ? { type: 'ability', name: 'rewind', rounds: 2 } : { type: 'move', to: { x: self.x + 1, y: 4 } };
    const page = await viewer.open(await solo(decide, { abilities: ['rewind'] }), '#round=3', STILL);
    expect(await page.locator('arena-board-caption .rewind').innerText()).toMatch(/back to the end of round 0/);
    expect(await colorOf(page, [9, 0])).not.toBe(ground[0]);
    await clickCell(page, [3, 4]);
    expect(await withPlayback(page, ({ selectedUnit }) => selectedUnit)).toBe(0);
    await press(page, 'ArrowRight');
    expect(await page.locator('arena-board-caption .rewind').count()).toBe(0);
  });

  test('on the largest map a unit is a pixel, which can be clicked and zoomed up to a token', async () => {
    const scenario = `
map: { width: 4096, height: 4096 }
units:
  - { rect: { from: [1000, 1000], to: [1100, 1100] }, team: 0 }
  - { at: [4000, 3000], team: 1 }
`;
    const page = await viewer.open((await play(scenario, { rounds: 1 })).bytes, '', STILL);
    expect([await colorOf(page, [1050, 1050]), await colorOf(page, [4000, 3000])]).toEqual([RED, BLUE]);
    await clickCell(page, [4006, 3006]);
    await press(page, 'f');
    expect(await cameraOf(page)).toEqual({ cellPx: expect.closeTo(32, -1), center: [4000.5, 3000.5] });
    expect(await colorOf(page, [4000, 3000])).toBe(BLUE);
  });
});
