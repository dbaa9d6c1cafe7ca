import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { exportTable, loadScenario, record } from '../../packages/library/index.ts';
import { arena, folderWith, ROOT } from '../support/cli.ts';
import { duckdbPath, skipDuckdbTests } from '../support/programs.ts';

const frozen = (name) => readFileSync(join(ROOT, 'test/frozen/format-1-rules-1', name));
const DUEL = `
map: { width: 5, height: 1 }
rules: { maxRounds: 3 }
teams: [{ name: '=1+1' }, { name: 东 }]
units:
  - { at: [0, 0], team: 0, name: '@SUM(A1)', strategy: bot }
  - { at: [4, 0], team: 1 }
`;
let cwd: string;

/** A duel in which unit 0 waits, and traces what `valuesOf` gives for the round. */
async function duel(valuesOf, options = {}) {
  const decide = (view) => {
    for (const [name, value] of Object.entries(valuesOf(view.round))) view.trace.value(name, value);
    return { type: 'idle', why: 'wait' };
  };
  const strategies = { bot: { decide } };
  return (await record(loadScenario(DUEL, { strategies }), { strategies, ...options })).bytes;
}

beforeAll(async () => {
  const whole = frozen('save-5.rpl');
  cwd = folderWith({
    'duels/a.rpl': await duel((round) => ({ dist: [NaN, -Infinity, 1.5][round - 1], mixed: 7 }), { seed: '007' }),
    'duels/deep/b.rpl': await duel(() => ({ brave: true, mixed: '+cmd' })),
    'basic.rpl': await duel(() => ({ dist: 1 }), { trace: 'basic' }),
    'bad/1-notes.rpl': 'Not a replay',
    'bad/2-cut.rpl': whole.subarray(0, whole.length >> 1),
    'bad/3-flipped.rpl': Buffer.from(whole).fill(0, 12_000, 12_010),
    'bad/4-good.rpl': frozen('rewind.rpl'),
    ...Object.fromEntries(['fork.rpl', 'rewind.rpl', 'strategy.rpl', 'clip.rpl'].map((name) => [name, frozen(name)])),
  });
});

/** The rows of CSV that has no line break in a cell, as objects of text. */
function rowsOf(csv: string) {
  const cellsOf = (line) =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
      ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
    );
  const [names, ...rows] = csv.trimEnd().split('\n').map(cellsOf);
  expect(rows.filter((row) => row.length !== names.length)).toEqual([]);
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
}

async function table(args: string, status = 0) {
  const finished = await arena(`export ${args} -o -`, { cwd });
  expect(finished.status, finished.stderr).toBe(status);
  return rowsOf(finished.stdout);
}

async function jsonLines(file: string) {
  const lines = (await arena(`export ${file} -o -`, { cwd })).stdout.trimEnd().split('\n');
  return lines.slice(1, -1).map((line) => JSON.parse(line));
}

const asText = (object) =>
  Object.fromEntries(Object.entries<string | number>(object).map(([key, value]) => [key, `${value ?? ''}`]));

describe('the table of events', () => {
  test.each(['strategy.rpl', 'rewind.rpl', 'clip.rpl'])('has the events of %s, each with its team', async (file) => {
    const [rows, events] = [await table(`${file} --table events`), await jsonLines(file)];
    const expected = events.map(({ round, type, unit, target, damage, why, reason, to, by }) =>
      asText({ file, round, type, unit, target, damage, why, reason, by, 'to.x': to?.[0], 'to.y': to?.[1] }),
    );
    expect(rows.map((row) => Object.keys(expected[0]).map((name) => row[name]))).toEqual(expected.map(Object.values));
    const teams = new Map(events.flatMap(({ type, unit, team }) => (type === 'spawn' ? [[`${unit}`, `${team}`]] : [])));
    const lacksItsTeam = ({ unit, team, strategy }) => !team || !strategy || (teams.get(unit) ?? team) !== team;
    expect(rows.filter((row) => row.unit && lacksItsTeam(row))).toEqual([]);
  });

  test('has a column for each value that any replay traced, and keeps text from being a formula', async () => {
    const common = { team: '0', teamName: "'=1+1", name: "'@SUM(A1)", strategy: 'bot' };
    const first = { ...common, file: 'duels/a.rpl', seed: '007', 'trace.mixed': '7', 'trace.brave': '' };
    expect(await table('duels duels/a.rpl --table events --where why=="wait" --to 2')).toMatchObject([
      { ...first, round: '1', 'trace.dist': 'NaN' },
      { ...first, round: '2', 'trace.dist': '-Infinity' },
      { ...common, file: 'duels/deep/b.rpl', 'trace.dist': '', 'trace.mixed': "'+cmd", 'trace.brave': 'true' },
      { round: '2' },
    ]);
  });

  test('loses no traced value past its limit of columns', async () => {
    const strategies = {
      bot: {
        decide(view) {
          for (let index = 0; index < 30; index++) view.trace.value(`r${view.round}n${index}`, index);
          return { type: 'idle' };
        },
      },
    };
    const scenario = loadScenario(DUEL, { strategies, set: ['rules.maxRounds=7', 'units.1.atk=0'] });
    writeFileSync(join(cwd, 'names.rpl'), (await record(scenario, { strategies })).bytes);
    const [row] = await table('names.rpl --table events --where round==7&&unit==0');
    expect(row['trace.r7n19']).toBe('19');
    expect(Object.values(JSON.parse(row.traceOthers))).toEqual([20, 21, 22, 23, 24, 25, 26, 27, 28, 29]);
  });

  test('fails if the condition could not be tested', async () => {
    expect(await table('basic.rpl duels --table events --where dist>1', 1)).toMatchObject([{ 'trace.dist': '1.5' }]);
  });
});

test('the table of units has the figures of info --units', async () => {
  const files = ['strategy.rpl', 'rewind.rpl', 'clip.rpl'];
  const expected = [];
  for (const file of files) {
    const { units, seed, winner, outcome } = JSON.parse((await arena(`info ${file} --units --json`, { cwd })).stdout);
    for (const { idle, failed, ...figures } of units) {
      const counts = Object.entries({ idle, failed }).flatMap(([name, turns]) => [
        [name, Object.values<number>(turns).reduce((sum, count) => sum + count, 0)],
        ...Object.entries(turns).map(([reason, count]) => [`${name}.${reason}`, count]),
      ]);
      const won = outcome === 'stopped' ? null : winner === figures.team;
      expected.push(asText({ file, seed, won, ...figures, ...Object.fromEntries(counts) }));
    }
  }
  const rows = await table(`${files.join(' ')} --table units`);
  // An icon such as + is guarded like any other text.
  expect(rows.map((row) => ({ ...row, icon: row.icon.replace(/^'/, '') }))).toMatchObject(expected);
});

test("the table of rounds has each team's figures", async () => {
  const ends = (await jsonLines('rewind.rpl')).filter(({ type }) => type === 'round');
  const expected = ends.flatMap(({ round, teams }) => teams.map((team) => asText({ round, ...team })));
  expect(await table('rewind.rpl --table rounds')).toMatchObject(expected);
  expect(await table('basic.rpl --table rounds --round 3')).toMatchObject([
    { round: '3', strategy: 'bot', won: 'false' },
    { round: '3', strategy: 'pawn', teamName: '东' },
  ]);
});

test.each(['events --where type=="death"', 'units', 'rounds'])('of %s names each damaged file', async (flags) => {
  const { status, stdout, stderr } = await arena(`export bad --table ${flags} -o -`, { cwd });
  expect(status).toBe(1);
  expect([...new Set(stderr.match(/\d-\w+/g))]).toEqual(['1-notes', '2-cut', '3-flipped']);
  const files = new Set(rowsOf(stdout).map(({ file }) => file));
  expect([...files]).toEqual(['bad/2-cut.rpl', 'bad/3-flipped.rpl', 'bad/4-good.rpl']);
});

test.each([
  ['duels -o x.csv', '--table'],
  ['basic.rpl clip.rpl -o x.csv', '--table'],
  ['basic.rpl -o x.parquet', '--table'],
  ['basic.rpl --where round>1 -o x.csv', '--table events'],
  ['duels --table units -o x.jsonl', '.csv or .parquet'],
  ['duels --table units --where round>1 -o x.csv', '--where: It applies only to the table of events'],
  ['duels --table units --to 2 -o x.csv', 'whole replays'],
  ['duels --table events --scale 2 -o x.csv', '--scale'],
  ['duels --table events --where danger>1 -o x.parquet', 'danger'],
  ['duels --table rounds --from 9 -o x.csv', 'No replay has'],
  ['bad/1-notes.rpl --table rounds -o x.csv', '1-notes.rpl'],
])('export %s is refused, and writes nothing', async (args, message) => {
  const { status, stderr } = await arena(`export ${args}`, { cwd });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd).filter((name) => name.startsWith('x.'))).toEqual([]);
});

describe('in the library', () => {
  test('it reports its progress, and writes no absolute path', async () => {
    const [output, steps] = [join(cwd, 'library.csv'), new Set()];
    const onProgress = ({ step, done, files }) => void steps.add(`${step} ${done}/${files}`);
    const result = await exportTable(join(cwd, 'duels'), { table: 'units', output, onProgress });
    const csv = readFileSync(output);
    expect(result).toEqual({ type: 'csv', bytes: csv.length, rows: 4, replays: 2, complete: true });
    expect([...steps]).toEqual(['columns 0/2', 'columns 1/2', 'rows 0/2', 'rows 1/2']);
    expect(rowsOf(csv.toString()).map(({ file }) => file)).toEqual(['a.rpl', 'a.rpl', 'deep/b.rpl', 'deep/b.rpl']);
  });

  test('an abort leaves no file', async () => {
    const [output, stop] = [join(cwd, 'aborted.parquet'), new AbortController()];
    const options = { table: 'rounds', output, signal: stop.signal, onProgress: () => stop.abort() } as const;
    await expect(exportTable(join(cwd, 'duels'), options)).rejects.toThrow('aborted');
    expect([output, `${output}.part`].filter(existsSync)).toEqual([]);
  });
});

describe.skipIf(skipDuckdbTests)('DuckDB', () => {
  const query = (sql) =>
    JSON.parse(execFileSync(duckdbPath!, ['-json', '-c', sql], { cwd, encoding: 'utf8', stdio: 'pipe' }) || '[]');

  // The events of these files fill more than one row group.
  test.each(['events', 'units', 'rounds'])('reads the same %s from Parquet as from CSV', async (name) => {
    const written = [];
    for (const output of [`${name}.parquet`, `${name}.csv`]) {
      const args = `export fork.rpl strategy.rpl rewind.rpl --table ${name} -o ${output} --json`;
      written.push(JSON.parse((await arena(args, { cwd })).stdout).rows);
    }
    const columns = query(`FROM (DESCRIBE FROM '${name}.parquet')`);
    const types = columns.map(({ column_name, column_type }) => `'${column_name}': '${column_type}'`);
    const csv = `read_csv('${name}.csv', header = true, columns = {${types.join()}})`;
    // CSV guards the text that a spreadsheet would run.
    const unguarded = columns.map(({ column_name: column, column_type: type }) =>
      type === 'VARCHAR' ? `regexp_replace("${column}", '^''', '')` : `"${column}"`,
    );
    const [counts] = query(`SELECT (SELECT count(*) FROM '${name}.parquet') AS rows,
      (SELECT count(*) FROM (SELECT ${unguarded.join()} FROM ${csv} EXCEPT ALL FROM '${name}.parquet')) AS differing`);
    expect(counts).toEqual({ rows: written[1], differing: 0 });
    if (name !== 'events') return;
    expect(
      query("SELECT num_row_groups FROM parquet_file_metadata('events.parquet')")[0].num_row_groups,
    ).toBeGreaterThan(1);
    const [, sql] = /```sql\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/tables.md'), 'utf8'))!;
    expect(query(sql)[0]).toMatchObject({ strategy: 'pawn' });
  });

  test('finds the types, and the text as it was', async () => {
    await arena('export duels --table events --where why=="wait" -o duels.parquet', { cwd });
    const columns = query("FROM (DESCRIBE FROM 'duels.parquet')").map((column) => [
      column.column_name,
      column.column_type,
    ]);
    expect(Object.fromEntries(columns)).toMatchObject({
      seed: 'VARCHAR',
      round: 'INTEGER',
      'to.x': 'INTEGER',
      damage: 'BIGINT',
      'trace.dist': 'DOUBLE',
      'trace.brave': 'BOOLEAN',
      'trace.mixed': 'VARCHAR',
    });
    expect(query(`SELECT seed, teamName, round, target FROM 'duels.parquet' WHERE isnan("trace.dist")`)).toEqual([
      { seed: '007', teamName: '=1+1', round: 1, target: null },
    ]);
  });

  test('reads a table with no rows', async () => {
    await arena('export duels --table events --where round>9 -o none.parquet', { cwd });
    expect(query("SELECT count(why) AS count FROM 'none.parquet'")).toEqual([{ count: 0 }]);
  });
});
