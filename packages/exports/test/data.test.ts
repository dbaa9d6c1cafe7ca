import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { jsonLines, teamCsv } from '../tables.ts';
import { ESCAPES, HOSTILE, STEERS_A_TERMINAL } from './hostile.ts';

async function linesOf(pieces) {
  let text = '';
  for await (const piece of pieces) {
    expect(piece).toMatch(/\n$/);
    expect(piece.length).toBeLessThan(100_000);
    text += piece;
  }
  return text.trimEnd().split('\n');
}

const armies = await play(5, { rounds: 30 });

test('JSON Lines are the header, every event and the result', async () => {
  const lines = (await linesOf(jsonLines(armies.replay))).map((line) => JSON.parse(line));
  expect(lines[0]).toMatchObject({ type: 'header', format: 1, rules: 2, seed: '1', scenario: armies.input.scenario });
  expect(JSON.stringify(lines.slice(1, -1))).toBe(JSON.stringify(armies.events));
  expect(lines.at(-1)).toEqual({ type: 'result', rounds: 30, outcome: 'limit', winner: null });
});

test('a range keeps its rounds only, and may run past the end', async () => {
  const lines = (await linesOf(jsonLines(armies.replay, { from: 29, to: 500 }))).map((line) => JSON.parse(line));
  expect(lines.slice(1, -1)).toEqual(armies.events.filter(({ round }) => round >= 29));
});

test.each([
  [{ from: 31 }, 'There is no round 31: the replay holds rounds 0 to 30.'],
  [{ from: 5, to: 4 }, 'The range starts at round 5, after its end at round 4.'],
])('the range %j is refused before anything is written', async (range, message) => {
  await expect(jsonLines(armies.replay, range).next()).rejects.toThrow(message);
  await expect(teamCsv(armies.replay, range).next()).rejects.toThrow(message);
});

test('the CSV has the figures of each round line', async () => {
  const [heading, ...rows] = (await linesOf(teamCsv(armies.replay))).map((line) => line.split(','));
  const table = rows.map((row) => Object.fromEntries(heading.map((name, column) => [name, Number(row[column])])));
  const rounds = armies.events.filter(({ type }) => type === 'round');
  expect(table).toMatchObject(rounds.flatMap(({ round, teams }) => teams.map((team) => ({ round, ...team }))));
});

test('hostile names stay text', async () => {
  const { replay } = await play(HOSTILE);
  expect((await linesOf(teamCsv(replay))).slice(1, 3)).toEqual([
    "0,0,'=1+1,1,0,0,0,0",
    `0,1,"""a,b"";'@x\\u001b[2J\\u009b31m\\u202e",1,0,0,0,0`,
  ]);
  const lines = await linesOf(jsonLines(replay));
  expect(lines.join('\n')).not.toMatch(STEERS_A_TERMINAL);
  expect(JSON.parse(lines[2]).name).toBe(`\`\`\`${ESCAPES}`);
});

test('the manual lists every field of every line that the armies and the heroes give', async () => {
  const manual = readFileSync('docs/sharing.md', 'utf8').split('\n');
  const everyTurn = manual.find((line) => line.startsWith('Each turn gives'));
  const missing = new Set();
  for (const { replay } of [armies, await play(10, { rounds: 100 })]) {
    for (const { type, round: _, ...fields } of (await linesOf(jsonLines(replay))).map((line) => JSON.parse(line))) {
      const row = manual.find((line) => line.startsWith(`| \`${type}\` |`)) + ('why' in fields ? everyTurn : '');
      for (const field in fields)
        if (!row.replaceAll('?', '').includes(`\`${field}\``)) missing.add(`${type}.${field}`);
    }
  }
  expect([...missing]).toEqual([]);
});
