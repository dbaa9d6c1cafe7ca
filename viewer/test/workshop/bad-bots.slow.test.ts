import { describe, expect, test } from 'vitest';
import { button } from '../editor/page.ts';
import { skipBrowserTests, useViewer } from '../viewer.ts';
import { botThat, edit, openWorkshop, problemsOn, run, says } from './page.ts';

const STALL = 'Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);';

describe.skipIf(skipBrowserTests)('a bad bot in the workshop', () => {
  const viewer = useViewer();

  test('ends with a message at the line of its loop, or of its hoard', async () => {
    const page = await openWorkshop(viewer);
    await edit(page, botThat('let n = 0;', 'while (view.round > 1) {', 'for (let i = 0; i < 9; i++) n++;', '}'));
    await run(page);
    await page
      .getByText(/forfeited in round 4/)
      .first()
      .waitFor();
    await expect.poll(() => problemsOn(page)).toMatch(/^Line 4 The bot ran out of fuel.* Round 2$/);

    await edit(page, botThat('const hoard = [];', 'for (;;)', 'hoard.push(new Float64Array(1e6));'));
    await expect.poll(() => problemsOn(page)).toMatch(/^Line 5 The bot used more memory/);

    await edit(page, `const a = 1;\nfor (;;) {}\n${botThat()}`);
    await expect.poll(() => problemsOn(page)).toMatch(/^Line 2 The bot ran out of fuel/);
  });

  test('is ended when it stalls in a built-in, or by Stop, and the next one runs', async () => {
    const page = await openWorkshop(viewer);
    await edit(page, botThat('const a = 1;', 'if (view.round === 2)', STALL));
    await expect.poll(() => problemsOn(page)).toMatch(/^Line 5 The bot gave no answer for 5 seconds.* Round 2$/);

    await button(page, 'Play 20 seeds').click();
    await says(page, 'Won 0 of 0');
    await button(page, 'Stop').click();
    expect(await button(page, 'Stop').isDisabled()).toBe(true);
    await expect.poll(() => page.workers().length).toBe(0);

    await edit(page, botThat());
    await run(page);
    await says(page, 'Not won yet.');
    await expect.poll(() => problemsOn(page)).toBe('');
  });
});
