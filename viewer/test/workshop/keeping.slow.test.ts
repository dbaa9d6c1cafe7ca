import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { skipPythonTests } from '../../../test/support/programs.ts';
import { button, downloadOf, enter, field, textOf } from '../editor/page.ts';
import { accessibilityFindings, drop, reload, settled, skipBrowserTests, useViewer } from '../viewer.ts';
import { botThat, choose, edit, newMatchAfter, openWorkshop, pane, replayOn, run, says } from './page.ts';

const SOLUTION = readFileSync('viewer/test/workshop/solution.ts', 'utf8');
const HELD = 'none of it has run';

describe.skipIf(skipBrowserTests)('a bot in the workshop', () => {
  const viewer = useViewer();

  test('survives a reload, Back and a second tab', async () => {
    const page = await openWorkshop(viewer);
    const [first, second] = [botThat('// first'), botThat('// second')];
    await edit(page, first);
    await run(page);
    await reload(page);
    expect(await textOf(page)).toBe(first);
    await page.goto('about:blank');
    await page.goBack();
    expect(await textOf(page)).toBe(first);

    const other = await page.context().newPage();
    await other.goto(`${viewer.url}?workshop`);
    expect(await textOf(other)).toBe(first);
    await edit(other, second);
    await reload(page);
    expect(await textOf(page)).toBe(first);
    await button(page, 'Drafts and files').click();
    await button(page, /^my-bot.ts · Target practice/).click();
    await expect.poll(() => textOf(page)).toBe(second);
  });

  test('says so when the storage is full, and can still be had', async () => {
    const page = await openWorkshop(viewer);
    await page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size > 0;) {
        try {
          localStorage.setItem(`filler ${count++}`, 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await edit(page, SOLUTION);
    await says(page, 'This browser is not storing your changes');
    expect(String((await downloadOf(page, 'Download')).bytes)).toBe(SOLUTION);

    await drop(page, { 'other.ts': `\ufeff${botThat().replaceAll('\n', '\r\n')}` });
    await expect.poll(() => textOf(page)).toBe(botThat());
    await button(page, 'Drafts and files').click();
    await button(page, /^my-bot.ts/).click();
    await expect.poll(() => textOf(page)).toBe(SOLUTION);
  });

  test('downloads as files from which the command records the same bytes', async () => {
    const page = await openWorkshop(viewer);
    await edit(page, `// 机器人 ☺\n${SOLUTION}`);
    await field(page, 'Seed').fill('七');
    await choose(page, 5);
    await button(page, 'Save and share').click();
    expect(await accessibilityFindings(page)).toEqual([]);
    const cwd = folderWith();
    for (const name of ['my-bot.ts', 'grand-contest.yaml'])
      writeFileSync(join(cwd, name), (await downloadOf(page, name)).bytes);
    const command = await page.getByRole('dialog').locator('code').innerText();
    expect((await arena(command.replace('arena ', '').replaceAll("'", ''), { cwd })).status).toBe(0);
    expect(await replayOn(page)).toEqual(readFileSync(join(cwd, 'grand-contest.rpl')));
  });

  test('travels in a link with its scenario, and runs only when asked', async () => {
    const teacher = await openWorkshop(viewer);
    const scenario =
      'name: Homework\nmap: { width: 5, height: 1 }\nrules: { maxRounds: 4 }\nunits: [{ at: [0, 0] }, { at: [4, 0], team: 1 }]';
    const source = botThat('// <img src=x>');
    await edit(teacher, source);
    await button(teacher, 'Drafts and files').click();
    const [chooser] = await Promise.all([
      teacher.waitForEvent('filechooser'),
      button(teacher, /scenario’s file/).click(),
    ]);
    await newMatchAfter(teacher, () =>
      chooser.setFiles({ name: 'a.yaml', mimeType: 'text/yaml', buffer: Buffer.from(scenario) }),
    );
    await button(teacher, 'Save and share').click();
    const link = await field(teacher, 'Link').inputValue();

    const page = await openWorkshop(viewer);
    await edit(page, SOLUTION);
    await page.goto(link);
    await says(page, HELD);
    expect(await textOf(page)).toBe(source);
    await edit(page, '// mine', '// <img src=x>');
    await reload(page);
    await says(page, HELD);
    await says(page, 'Homework');
    expect([await textOf(page), page.workers()]).toEqual([botThat('// mine'), []]);

    await edit(page, source);
    await newMatchAfter(page, () => button(page, 'Run it in the sandbox').click());
    expect(await replayOn(page)).toEqual(await replayOn(teacher));
    await choose(page, 2);
    await newMatchAfter(page, () => button(page, 'Homework').click());
    await button(page, 'Drafts and files').click();
    await button(page, /^my-bot.ts · Target practice/).click();
    await expect.poll(() => textOf(page)).toBe(SOLUTION);

    await says(await viewer.visit(link.slice(0, -20)), 'This link is cut short or damaged');
  });

  test('is shown from a report at once, and verified, asked and forked after a press', async () => {
    const step = 'export const step = (view) => view.pathTo(view.nearestEnemy())?.cells[0];\n';
    const source = `import { step } from './lib/step';\n${botThat("if (view.round < 6) return { type: 'move', to: step(view) };")}`;
    const cwd = folderWith({ 'walker.ts': source, 'lib/step.ts': step });
    await arena('record --save 9 --strategy walker.ts --use 0=walker --rounds 20 -o match.rpl', { cwd });
    await arena('report match.rpl --round 4 --unit 0 --with-source --strategy walker.ts -o report.zip', { cwd });
    viewer.host('report.zip', readFileSync(join(cwd, 'report.zip')));

    const page = await viewer.visit('?replay=report.zip');
    expect(await textOf(page)).toBe(source);
    await says(page, HELD);
    await button(page, 'lib/step.ts').click();
    await expect.poll(() => textOf(page)).toBe(step);
    expect(page.workers()).toEqual([]);

    await button(page, 'Run it in the sandbox').click();
    await says(page, 'Verified');
    await button(page, 'What if').click();
    await enter(page, 'hp', '1');
    await button(page, 'Play on').click();
    await button(page, 'First difference: round 5').waitFor();
    await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

    await page.goto(`${viewer.url}?replay=report.zip`);
    await button(page, 'lib/step.ts').click();
    await edit(page, 'view.self', 'view.pathTo(view.nearestEnemy())?.cells[0]');
    await reload(page);
    await button(page, 'Run it in the sandbox').click();
    await says(page, 'Not verified: the match goes otherwise from round 1 on.');
    await says(page, '5 of 20 decisions would change.');
    await button(page, /^Now/).waitFor();
  });

  test.skipIf(skipPythonTests)('in Python is shown with the command that runs it', async () => {
    const source = 'def decide(view):\n    return {"type": "idle"}\n';
    const cwd = folderWith({ 'snake.py': source });
    await arena('record --save 9 --strategy snake.py --use 0=snake --rounds 3 -o match.rpl', { cwd });
    await arena('report match.rpl --with-source --strategy snake.py -o report.zip', { cwd });
    const page = await viewer.visit();
    await button(page, 'Write a bot').waitFor();
    await drop(page, { 'report.zip': new Uint8Array(readFileSync(join(cwd, 'report.zip'))) });
    await settled(page);
    expect(await textOf(page)).toBe(source);
    await says(page, 'arena verify report.zip --sandbox');
    expect([await pane(page).getByRole('button', { name: /^Run/ }).count(), page.workers()]).toEqual([0, []]);
  });
});
