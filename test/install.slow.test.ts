import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, ROOT, start } from './support/cli.ts';

// `npm test` hands its own settings down, and they would point these installs at this repository.
const inherited = Object.keys(process.env).filter((name) =>
  /^npm_(package|lifecycle|config_(local_|global_)?prefix)/i.test(name),
);
const env: NodeJS.ProcessEnv = {
  ...Object.fromEntries(inherited.map((name) => [name, undefined])),
  NODE_ENV: undefined,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

// The newest npm runs no install script and fetches no git URL unless it is asked to.
const newestNode = process.env.ARENA_TEST_NODES?.split(delimiter).at(-1);
const TOOLCHAINS = [
  { name: 'this npm', path: process.env.PATH },
  ...(newestNode ? [{ name: 'the newest npm', path: dirname(newestNode) + delimiter + process.env.PATH }] : []),
];

const LIBRARY_USER = `import { loadSave, openReplay, record, type Snapshot } from 'arena-replay';
const snapshot: Snapshot = await (await openReplay((await record(loadSave(5))).bytes)).seek(0);
console.log(snapshot.units.length);`;

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await start(command, args, { cwd, env }).finished;
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** The files that a commit of the working tree would hold, and nothing built or installed. */
function freshCopy(): string {
  const copy = folderWith();
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  const files = listed
    .toString()
    .split('\0')
    .filter((file) => file !== '' && existsSync(join(ROOT, file)));
  for (const file of files) cpSync(join(ROOT, file), join(copy, file));
  return copy;
}

async function expectViewer(cwd: string, command: string, ...args: string[]): Promise<void> {
  const server = start(command, [...args, '--port', '0', '--no-open'], { cwd, env, detached: true });
  onTestFinished(() => void process.kill(-server.child.pid!));
  const [url] = await server.printed(/http:\/\/127\.0\.0\.1:\d+\//);
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())![1];
  expect((await fetch(new URL(script, url))).status).toBe(200);
  expect((await (await fetch(`${url}api/replays`)).json()).replays).toMatchObject([{ name: 'fight.rpl', seed: '1' }]);
}

async function expectToWork(cwd: string, arena: string): Promise<void> {
  await run(cwd, arena, 'new-strategy');
  await run(cwd, arena, 'record', '--save', '9', '--strategy', 'my-bot.ts', '--use', '0=my-bot', '-o', 'fight.rpl');
  await run(cwd, arena, 'export', 'fight.rpl', '-o', 'fight.html');
  await expectViewer(cwd, arena, 'view', 'fight.rpl');
}

const typeCheck = (cwd: string, ...args: string[]) => run(cwd, join(ROOT, 'node_modules/.bin/tsc'), ...args);

describe.skipIf(process.platform === 'win32' || !existsSync(join(ROOT, '.git'))).each(TOOLCHAINS)(
  'installed with $name',
  { timeout: 600_000 },
  ({ path }) => {
    let clone: string;
    let gitUrl: string;

    beforeAll(async () => {
      env.PATH = path;
      clone = freshCopy();
      gitUrl = `git+${pathToFileURL(clone).href}`;
      const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
      for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Copy']])
        await run(clone, 'git', ...args);
    });

    test('by `npm start` on a fresh clone', () => expectViewer(clone, 'npm', 'start', '--'));

    test('from `npm pack`, with the library, its types and the schema', async () => {
      const cwd = folderWith({ 'package.json': '{ "type": "module" }', 'user.ts': LIBRARY_USER });
      const tarball = (await run(clone, 'npm', 'pack', '--silent', '--pack-destination', cwd)).trim();
      await run(cwd, 'npm', 'install', `./${tarball}`);
      await expectToWork(cwd, join(cwd, 'node_modules/.bin/arena'));
      await typeCheck(cwd, '--strict', '--module', 'nodenext', '--target', 'es2023', 'user.ts', 'my-bot.ts');
      expect(await run(cwd, process.execPath, 'user.js')).toBe('208\n');
      const pythonFiles = (root) =>
        readdirSync(join(root, 'python/arena_replay')).filter((name) => name !== '__pycache__');
      expect(pythonFiles(join(cwd, 'node_modules/arena-replay'))).toEqual(pythonFiles(ROOT));
      expect(
        JSON.parse(readFileSync(join(cwd, 'node_modules/arena-replay/scenario.schema.json'), 'utf8')),
      ).toHaveProperty('$schema');
    });

    test('from a git URL', async () => {
      const cwd = folderWith({ 'package.json': '{}' });
      await run(cwd, 'npm', 'install', '--allow-git=all', gitUrl);
      await expectToWork(cwd, join(cwd, 'node_modules/.bin/arena'));
    });

    test('globally from a git URL, over a link to a clone and over itself', async () => {
      const [prefix, cwd] = [folderWith(), folderWith()];
      const earlier = folderWith({
        'package.json': '{ "name": "arena-replay", "version": "0.0.1", "bin": { "arena": "old.js" } }',
        'old.js': '#!/usr/bin/env node\n',
      });
      const install = (source) => run(cwd, 'npm', 'install', '--global', '--prefix', prefix, source);
      await install(earlier);
      await run(cwd, 'npm', 'pack', '--allow-git=all', gitUrl);
      const [tarball] = /\.\/arena-replay-.*\.tgz/.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))!;
      await install(tarball);
      await install(tarball);
      await expectToWork(cwd, join(prefix, 'bin/arena'));
      expect(existsSync(join(earlier, 'old.js'))).toBe(true);
    });

    test('globally, with types for an editor', async () => {
      const [prefix, cwd] = [folderWith(), folderWith()];
      // As in a clone that has been pulled since its last install.
      rmSync(join(clone, 'node_modules/express'), { recursive: true, force: true });
      await run(clone, 'npm', 'run', 'prepare');
      await run(clone, 'npm', 'install', '--global', '--prefix', prefix, '.');
      await expectToWork(cwd, join(prefix, 'bin/arena'));
      await typeCheck(cwd);
      writeFileSync(
        join(cwd, 'my-bot.ts'),
        readFileSync(join(cwd, 'my-bot.ts'), 'utf8').replace('view.dice', 'view.dise'),
      );
      await expect(typeCheck(cwd)).rejects.toThrow('dise');
    });
  },
);
