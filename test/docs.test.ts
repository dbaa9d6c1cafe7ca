import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, folderWith, ROOT, start } from './support/cli.ts';

const PAGES = [
  ...readdirSync(ROOT).filter((name) => name.endsWith('.md')),
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

/** An `sh` block is run, and a block with `title="NAME"` is saved under that name. Others are only shown. */
function stepsOf(page) {
  return [...textOf(page).matchAll(/^```(\w+)(?: title="(.+)")?\n([^]*?)^```$/gm)]
    .map(([, language, title, body]) => ({ language, title, body }))
    .filter(({ language, title }) => title || language === 'sh');
}

/** A folder as a reader has it: arena installed and on the PATH, and the examples at hand. */
function readersDesk() {
  const cwd = folderWith();
  const bin = folderWith({ arena: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(join(bin, 'arena'), 0o755);
  cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/arena-replay'));
  return { cwd, env: { PATH: bin + delimiter + process.env.PATH } };
}

function anchorsOf(page) {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
  return [...textOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) => slug(heading));
}

describe.each(PAGES)('%s', (page) => {
  const steps = stepsOf(page);
  const hasCommands = steps.some(({ title }) => !title) && process.platform !== 'win32';

  if (hasCommands) {
    test('its commands work as written', { timeout: 600_000 }, async () => {
      const desk = readersDesk();
      for (const { title, body } of steps) {
        if (title) {
          mkdirSync(dirname(join(desk.cwd, title)), { recursive: true });
          writeFileSync(join(desk.cwd, title), body);
          continue;
        }
        for (const line of body.replaceAll('\\\n', ' ').split('\n').filter(Boolean)) {
          const { status, stdout, stderr } = await start('sh', ['-c', line], desk).finished;
          expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits (\d)$/.exec(line)?.[1] ?? 0));
        }
      }
    });
  }

  test('its links lead somewhere', () => {
    const prose = textOf(page).replace(/^```[^]*?^```$/gm, '');
    const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
