import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';
import { play } from '../support/matches.ts';

const FIELD = `
map: { width: 12, height: 4 }
rules: { turns: simultaneous, maxRounds: 4 }
teams: [Red, Blue]
units:
  - { line: { from: [0, 0], to: [0, 3] }, team: Red, strategy: blinker }
  - { line: { from: [11, 0], to: [11, 3] }, team: Blue, strategy: soldier }
`;

const PACK = `import { defineTeamStrategy } from 'arena-replay';
export default defineTeamStrategy({
  abilities: ['bolt', 'blink'],
  teamMemory: () => ({ order: [] as number[] }),
  plan(team) {
    console.log('roll', Math.random() < 1, 'after', team.teamMemory.order.join(''));
    team.teamMemory.order = [];
    if (team.round === 3) throw new Error('no plan');
  },
  decide(view) {
    view.teamMemory.order.push(view.self.id);
    return { type: 'idle' };
  },
});
`;

const withPack = 'field.yaml --strategy pack.ts --use Red=pack';

test("a team strategy's file plans, logs and fails on record, alike on any number of threads", async () => {
  const cwd = folderWith({ 'field.yaml': FIELD, 'pack.ts': PACK });
  const recorded = await arena(`record ${withPack} -o a.rpl`, { cwd });
  expect(recorded.stdout).toContain('pack brought abilities of its own: bolt, blink.');
  expect(recorded.stderr).toContain('pack threw an error at pack.ts:8 in 1 plan, first in round 3');
  await arena(`record ${withPack} --threads 2 -o b.rpl`, { cwd });
  expect(readFileSync(join(cwd, 'b.rpl'))).toEqual(readFileSync(join(cwd, 'a.rpl')));

  const { stdout } = await arena('explain a.rpl --round 3 --unit 2 --rerun --strategy pack.ts', { cwd });
  expect(stdout).toMatch(/The team's plan\n.*pack\.ts:8: Error: no plan.*\n {2}roll true after 0123/);
  expect(stdout).toContain('Team memory before the decision');
});

test('record, info and batch say which abilities were withheld', async () => {
  const cwd = folderWith({ 'field.yaml': FIELD, 'pack.ts': PACK });
  const granted = `${withPack} --set rules.abilities=granted`;
  for (const command of [
    `record ${granted} -o a.rpl --json`,
    'info a.rpl --json',
    `batch ${granted} --seeds 1 --json`,
  ]) {
    const { abilityClaims, forfeits } = JSON.parse((await arena(command, { cwd })).stdout);
    expect([abilityClaims, forfeits]).toEqual([[{ strategy: 'pack', brought: [], withheld: ['bolt'] }], []]);
  }
});

test('every way to read a replay shows its forfeit, as plain text', async () => {
  const forfeit = { team: 0, strategy: 'bot', round: 2, cause: 'crash', message: 'It said \x1b[2J.', unit: 1 };
  const strategies = { bot: { decide: () => ({ type: 'idle' }) } };
  const input = { forfeit: true, knownForfeits: [forfeit] };
  const cwd = folderWith({ 'a.rpl': (await play(FIELD, { strategies, use: ['Red=bot'], input })).bytes });
  for (const command of ['info a.rpl', 'play a.rpl']) {
    const { stdout, status } = await arena(command, { cwd });
    expect(status).toBe(0);
    expect(stdout).toContain('Red forfeited in round 2: bot crashed. It said');
    expect(stdout).not.toContain('\x1b');
  }
  expect(JSON.parse((await arena('info a.rpl --json', { cwd })).stdout).forfeits).toEqual([forfeit]);
  await arena('export a.rpl -o a.jsonl', { cwd });
  const lines = readFileSync(join(cwd, 'a.jsonl'), 'utf8').trim().split('\n');
  expect(JSON.parse(lines.at(-1))).toMatchObject({ winner: 1, forfeits: [forfeit] });
  expect((await arena('explain a.rpl --round 3 --unit 0', { cwd })).stdout).toContain('its team had forfeited');
});
