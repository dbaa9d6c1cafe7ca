// What programs may rely on. CONTRIBUTING.md says what to do when one of these fails.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createProgram } from '../../packages/cli/program.ts';
import { BUILT_IN_STRATEGIES } from '../../packages/strategies/built-in.ts';
import { arena, folderWith, ROOT, start, startArena } from '../support/cli.ts';
import { asList, fieldsOf, keysOf } from './lists.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');

function frozenFolder() {
  const cwd = folderWith();
  cpSync(join(ROOT, 'test/frozen/format-1-rules-1'), cwd, { recursive: true });
  return cwd;
}

test('commands and flags', async () => {
  const lines = createProgram().commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags, argChoices }) => [command.name(), flags, ...(argChoices ?? [])].join(' ')),
  ]);
  await expect(asList(lines)).toMatchFileSnapshot('commands.txt');
});

test("scenario keys and strategies' parameters", async () => {
  const params = [...BUILT_IN_STRATEGIES].flatMap(([name, strategy]) => [
    `strategy ${name}`,
    ...Object.entries(strategy.params ?? {}).map(([key, value]) => `strategy ${name} ${key} ${JSON.stringify(value)}`),
  ]);
  const keys = keysOf(JSON.parse(read(ROOT, 'scenario.schema.json')));
  await expect(asList([...keys, ...params])).toMatchFileSnapshot('scenario-keys.txt');
});

test("the library's declarations", async () => {
  await start(process.execPath, ['scripts/build.js', '--stale', 'types'], { cwd: ROOT }).finished;
  const files = [
    'library/index',
    'library/loading',
    'library/recording',
    'library/reading',
    'engine/strategy',
    'core/events',
  ];
  files.push(
    ...['ask', 'copying', 'decide', 'diff', 'find', 'fork', 'shrink', 'verify'].map((name) => `library/${name}`),
  );
  files.push(
    'library/watch',
    'library/export-table',
    'library/batch',
    'library/tournament',
    'library/tournament-options',
    'tournament/results',
  );
  const declarations = files
    .map((file) => read(ROOT, `dist/types/${file}.d.ts`))
    .join('')
    .replaceAll(/^ *\/\*\*[^]*?\*\/\n|^import .*\n|^export declare function isTurnEvent.*\n/gm, '');
  const entries = Object.keys(JSON.parse(read(ROOT, 'package.json')).exports);
  await expect(asList(entries) + declarations).toMatchFileSnapshot('library.txt');
});

const JSON_COMMANDS = [
  'saves',
  'record every-key.yaml --strategy bot.ts --rounds 8 --profile -o out-record.rpl',
  'info strategy.rpl --units',
  'info fork.rpl',
  'info cut-off.rpl',
  'find strategy.rpl rewind.rpl --where type=="death"',
  'find strategy.rpl --where type=="move" --by why',
  'verify save-9.rpl cut-off.rpl strategy.rpl',
  'verify save-9.rpl --never type=="death"',
  'ask save-9.rpl --use 0=thief',
  'fork save-9.rpl --round 3 --recorded-actions --seeds 1..2',
  'diff save-5.rpl fork.rpl',
  'fork save-9.rpl --round 3 --set unit.0.hp=1 -o out-fork.rpl',
  'shrink save-2.rpl --where type=="death" --budget 10 -o out-shrink.rpl',
  'clip save-9.rpl --from 2 --to 3 -o out-clip.rpl',
  'repair cut-off.rpl -o out-repair.rpl',
  'explain strategy.rpl --round 7 --unit 0 --rerun --strategy bot.ts',
  'export rewind.rpl -o out-export.yaml',
  'export rewind.rpl --table units -o out-table.csv',
  'report rewind.rpl -o out-report.zip',
  'batch rewind.rpl --seeds 1..3 --jobs 1 --sweep units.0.hp=200,900 --compare pawn,thief --team 0',
  'batch rewind.rpl --seeds 1..3 --jobs 1 --sweep units.0.hp=200,900',
  'batch rewind.rpl --seeds 1..3 --jobs 1 --swap 0,1',
  'tournament pawn soldier --seeds 1 --rounds 20 --jobs 1 --sprt 0,50 --salt s -o out-site',
];

test('the fields of --json', async () => {
  const cwd = frozenFolder();
  const lines = [];
  for (const command of JSON_COMMANDS) {
    const { stdout, stderr } = await arena(`${command} --json`, { cwd });
    expect(stdout, `${command}: ${stderr}`).not.toBe('');
    lines.push(...fieldsOf(JSON.parse(stdout), command.split(' ')[0]));
  }
  await expect(asList(lines)).toMatchFileSnapshot('json-fields.txt');
});

test('the fields of JSON Lines and the columns of CSV', async () => {
  const cwd = frozenFolder();
  const lines = [];
  for (const file of ['strategy.rpl', 'fork.rpl', 'clip.rpl', 'rewind.rpl']) {
    const { stdout } = await arena(`export ${file} -o -`, { cwd });
    const events = stdout.trimEnd().split('\n');
    lines.push(...new Set(events.map((line) => JSON.parse(line)).flatMap((event) => fieldsOf(event, event.type))));
  }
  await arena('export rewind.rpl -o events.csv', { cwd });
  await arena('batch rewind.rpl --seeds 1 -o batch.csv', { cwd });
  for (const file of ['events.csv', 'batch.csv']) lines.push(`${file}: ${read(cwd, file).trim().split(/\r?\n/)[0]}`);
  for (const table of ['events', 'units', 'rounds']) {
    const { stdout } = await arena(`export rewind.rpl --table ${table} -o -`, { cwd });
    const columns = stdout.slice(0, stdout.indexOf('\n')).replaceAll('"', '').split(',');
    lines.push(...columns.filter((name) => !/^(trace|idle)\./.test(name)).map((name) => `--table ${table}: ${name}`));
  }
  await expect(asList(lines)).toMatchFileSnapshot('export-fields.txt');
});

test("the server's routes", async () => {
  const server = startArena('view . --port 0 --no-open', { cwd: frozenFolder() });
  onTestFinished(() => void server.child.kill());
  const [origin] = await server.printed(/http:\/\/[\d.]+:\d+/);
  const lines = fieldsOf(await (await fetch(`${origin}/api/replays`)).json(), '/api/replays');
  for (const route of ['/', '/api/replays', '/replays/rewind.rpl']) {
    const { status, headers } = await fetch(origin + route, { method: 'HEAD' });
    lines.push(`${route} ${status} ${headers.get('content-type')}`);
  }
  await expect(asList(lines)).toMatchFileSnapshot('routes.txt');
});
