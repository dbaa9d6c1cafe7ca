import { chmodSync, cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, folderWith, ROOT, start } from './support/cli.ts';
import { PAGES, textOf } from './support/pages.ts';

/** The tutorial's story rests on its figures, so each line of its `text` blocks must have been printed just before. */
const QUOTES_OUTPUT = 'docs/tutorial.md';

/** An `sh` block is run, and a block with `title="NAME"` is saved under that name. Others are only shown. */
function stepsOf(page) {
  return [...textOf(page).matchAll(/^```(\w+)(?: title="(.+)")?\n([^]*?)^```$/gm)]
    .map(([, language, title, body]) => ({ language, title, body }))
    .filter(({ language, title }) => title || language === 'sh' || (language === 'text' && page === QUOTES_OUTPUT));
}

/** A folder as a reader has it: arena installed and on the PATH, and the examples at hand. */
function readersDesk() {
  const cwd = folderWith();
  const bin = folderWith({ arena: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(join(bin, 'arena'), 0o755);
  cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  for (const name of ['vitest', '.bin/vitest'])
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name));
  symlinkSync(ROOT, join(cwd, 'node_modules/arena-replay'));
  return { cwd, env: { PATH: bin + delimiter + process.env.PATH, NODE_EXTRA_CA_CERTS: undefined } };
}

const withCommands = PAGES.filter((page) => stepsOf(page).some(({ title }) => !title));

test.skipIf(process.platform === 'win32').each(withCommands)(
  'the commands of %s work as written',
  { timeout: 600_000 },
  async (page) => {
    const desk = readersDesk();
    let printed = [];
    for (const { language, title, body } of stepsOf(page)) {
      if (title) {
        mkdirSync(dirname(join(desk.cwd, title)), { recursive: true });
        writeFileSync(join(desk.cwd, title), body);
        continue;
      }
      if (language === 'text') {
        expect(printed).toEqual(expect.arrayContaining(body.split('\n').filter(Boolean)));
        continue;
      }
      printed = [];
      for (const line of body.replaceAll('\\\n', ' ').split('\n').filter(Boolean)) {
        const { status, stdout, stderr } = await start('sh', ['-c', line], desk).finished;
        expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits (\d)$/.exec(line)?.[1] ?? 0));
        printed.push(...stdout.split('\n'));
      }
    }
  },
);
