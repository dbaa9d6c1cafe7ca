import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { play } from '../../test/support/matches.ts';
import { skipBrowserTests, useViewer, withPlayback } from './viewer.ts';

const positionOf = (page) => withPlayback(page, ({ round, selectedUnit }) => ({ round, unit: selectedUnit }));

describe.skipIf(skipBrowserTests)('the viewer', () => {
  const viewer = useViewer({ reusePage: true });
  let match;
  beforeAll(async () => (match = await play(5, { rounds: 40 })));

  describe('when a file will not open', () => {
    const alertFor = async (address) => (await viewer.visit(address)).getByRole('alert').innerText();

    test('shows that it is loading', async () => {
      const page = await viewer.visit();
      await page.route('**/slow.rpl', () => {}, { times: 1 });
      await page.goto(`${viewer.url}?replay=slow.rpl`);
      await expect.poll(() => page.getByRole('heading', { name: /Opening/ }).innerText()).toBe('Opening slow.rpl…');
    });

    test('says that it is missing', async () => {
      expect(await alertFor('?replay=gone.rpl')).toMatch(/gone.rpl could not be read[^]*404/);
    });

    test('asks nothing of another origin', async () => {
      const elsewhere = viewer.url.replace('127.0.0.1', 'localhost');
      expect(await alertFor(`?replay=${elsewhere}match.rpl`)).toMatch(/only loads replays from its own site/);
    });

    test('says to update for a newer format', async () => {
      const bytes = Buffer.from(match.bytes);
      bytes[bytes.indexOf('format') + 'format'.length] = 9;
      viewer.host('newer.rpl', bytes);
      expect(await alertFor('?replay=newer.rpl')).toMatch(/needs a newer arena[^]*9[^]*npm install/);
    });

    test('says what to do with one that has no intact round', async () => {
      viewer.host('stub.rpl', match.bytes.subarray(0, 300));
      expect(await alertFor('?replay=stub.rpl')).toMatch(/is damaged[^]*arena repair/);
    });
  });

  describe('with a damaged file', () => {
    let bytes;
    beforeAll(
      async () => ({ bytes } = await play(readFileSync('bench/scenarios/endless.yaml', 'utf8'), { rounds: 5000 })),
    );

    test('plays what is left of one that was cut off, with a warning', async () => {
      const page = await viewer.open(bytes.subarray(0, bytes.length >> 1), '#round=5000');
      await page.getByText('match.rpl is damaged or unfinished').waitFor();
      expect((await positionOf(page)).round).toSatisfy((round) => round > 0 && round < 5000);
    });

    test('steps over lost rounds, and names them', async () => {
      const page = await viewer.open(bytes.with(bytes.length >> 1, ~bytes[bytes.length >> 1]));
      const skipped = await withPlayback(page, async (playback) => {
        for (let round = 0; round <= 5000; round += 10) {
          await playback.seek(round);
          if (playback.round !== round) return { round, shown: playback.round, failure: playback.failure };
        }
      });
      expect(skipped.shown).toBeGreaterThan(skipped.round);
      await page.getByText(new RegExp(`Lost rounds: \\d+–${skipped.shown - 1}\\.`)).waitFor();
    });
  });
});
