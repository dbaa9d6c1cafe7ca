import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { arena, folderWith, ROOT } from '../../../test/support/cli.ts';
import { skipFirefoxTests } from '../../../test/support/programs.ts';
import { useFirefox } from '../firefox.ts';
import { botThat, replayOn } from './page.ts';

const CHALLENGES = join(ROOT, 'viewer/workshop/challenges');

/** Puppeteer's own selectors do not notice when text changes inside a shadow root. */
function shown(page, words, within = 'arena-workshop') {
  const textIn = (element) => {
    const deep = (node) =>
      node.shadowRoot ? deep(node.shadowRoot) : (node.data ?? [...node.childNodes].map(deep).join(' '));
    return deep(element);
  };
  return expect
    .poll(async () => (await page.$(`>>> ${within}`))?.evaluate(textIn), { timeout: 60_000, interval: 200 })
    .toContain(words);
}

async function press(page, label, within = 'arena-workshop') {
  await shown(page, label, within);
  await page.click(`>>> ${within} >>> button::-p-text("${label}")`);
}

async function write(page, insert) {
  const editor = await page.waitForSelector('>>> arena-code-editor');
  await editor.evaluate(
    ({ view }, insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    insert,
  );
}

describe.skipIf(skipFirefoxTests)('the workshop in Firefox', () => {
  const cwd = folderWith();
  const firefox = useFirefox(cwd);

  test('records the bytes that the command does, follows an edit, and ends a bad bot', async () => {
    const page = await firefox.visit('');
    await press(page, 'Write a bot', 'arena-welcome');
    await shown(page, 'Edit a line');
    const sources = [join(CHALLENGES, 'target.yaml'), '--strategy', `my-bot=${join(CHALLENGES, 'starter.ts')}`];
    await arena(['record', ...sources, '--use', '0=my-bot', '--sandbox', '-o', 'match.rpl'], { cwd });
    expect(await replayOn(page)).toEqual(readFileSync(join(cwd, 'match.rpl')));
    await press(page, 'Play 20 seeds');
    await shown(page, 'Won 20 of 20');

    await write(page, botThat());
    await shown(page, 'Now', 'arena-answer');
    await press(page, 'Play on from here');
    await shown(page, 'First difference: round 1', 'arena-notices');

    await write(page, botThat('const deeper = () => deeper() + 1;', 'deeper();'));
    await shown(page, 'stack');
    await write(page, botThat('', 'for (;;) {}'));
    await shown(page, 'Line 4');
    await write(page, botThat('', '', 'Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);'));
    await shown(page, 'Line 5');
    await shown(page, 'gave no answer');
  });
});
