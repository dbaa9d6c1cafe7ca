import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { arena, folderWith } from '../../test/support/cli.ts';
import { skipFirefoxTests } from '../../test/support/programs.ts';
import { play } from '../../test/support/matches.ts';
import { useFirefox } from './firefox.ts';

const { bytes, replay } = await play(5);

/** What the page holds once it has stopped seeking. */
async function stateOf(page, round) {
  await page.waitForFunction(
    (wanted) => {
      const playback = document.querySelector('arena-app')?.playback;
      return playback?.round === wanted && !playback.seeking;
    },
    {},
    round,
  );
  return page.evaluate(() => {
    const { transition, selectedUnit } = document.querySelector('arena-app').playback;
    const { count, hp } = transition.after.units;
    return { selectedUnit, hp: [...hp.subarray(0, count)].filter((points) => points > 0) };
  });
}

async function hpAfter(round) {
  for await (const { after } of replay.transitions({ from: round, to: round })) {
    return [...after.units.hp.subarray(0, after.units.count)].filter((points) => points > 0);
  }
}

async function coloursOnBoard(page) {
  const canvas = await page.waitForSelector('>>> arena-board >>> canvas');
  return canvas.evaluate(async (board) => {
    await new Promise(requestAnimationFrame);
    const { data } = board.getContext('2d').getImageData(0, 0, board.width, board.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}

describe.skipIf(skipFirefoxTests)('in Firefox', () => {
  const folder = folderWith({ 'match.rpl': bytes });
  const firefox = useFirefox(folder);

  test('a link opens at its moment, and seeks reach the rounds that Node reads', async () => {
    const page = await firefox.visit('?replay=match.rpl#round=38&unit=0');
    expect(await stateOf(page, 38)).toEqual({ selectedUnit: 0, hp: await hpAfter(38) });
    expect(await coloursOnBoard(page)).toBeGreaterThan(10);
    await page.keyboard.press('End');
    expect((await stateOf(page, replay.lastRound)).hp).toEqual(await hpAfter(replay.lastRound));
    await page.keyboard.press('ArrowLeft');
    expect((await stateOf(page, replay.lastRound - 1)).hp).toEqual(await hpAfter(replay.lastRound - 1));
    await page.evaluate(() => (location.hash = '#round=12'));
    expect((await stateOf(page, 12)).hp).toEqual(await hpAfter(12));
  });

  test('an exported page opens from the disk, and explains its unit', async () => {
    await arena('export match.rpl -o page.html --round 20 --unit 0', { cwd: folder });
    const page = await firefox.visit(pathToFileURL(join(folder, 'page.html')).href);
    expect(await stateOf(page, 20)).toEqual({ selectedUnit: 0, hp: await hpAfter(20) });
    expect(await coloursOnBoard(page)).toBeGreaterThan(10);
    await page.waitForSelector('>>> arena-inspector >>> ::-p-text(Why)');
    await page.keyboard.press('ArrowRight');
    expect((await stateOf(page, 21)).hp).toEqual(await hpAfter(21));
  });
});
