// What a tournament of 30 sandboxed bots costs beyond its matches, and what a second job gains.
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MatchScenarios } from '../packages/batch/match-scenario.ts';
import { formatBytes } from '../packages/core/text.ts';
import { readBots } from '../packages/host/read-bots.ts';
import { StrategySet } from '../packages/host/strategy-set.ts';
import { setUpTournament } from '../packages/library/tournament-setup.ts';
import { runMatch } from '../packages/tools/run-match.ts';
import { drawSittings, keyOf } from '../packages/tournament/fixtures.ts';
import type { TournamentResults } from '../packages/tournament/results.ts';
import { CLI, runNode, seconds, times } from './measure.ts';
import type { Bench } from './recording.ts';

const BOTS = 30;
const MATCHES = 3480;
const MAP = 'bench/scenarios/duel.yaml';
const SALT = 'bench';

/** The higher its number, the more often it dithers. */
const botText = (number: number) => `export default {
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy || view.dice.below(100) < ${number}) return { type: 'idle' };
    if (view.inRange(enemy)) return { type: 'attack', target: enemy };
    const to = view.pathTo(enemy, { within: view.self.range })?.cells[0];
    return to ? { type: 'move', to } : { type: 'idle' };
  },
};`;

function playTournament(folder: string, site: string, jobs: number) {
  const usage = runNode(
    CLI,
    'tournament',
    folder,
    '--map',
    MAP,
    '--salt',
    SALT,
    `--jobs=${jobs}`,
    '-o',
    site,
    '--json',
  );
  const results = JSON.parse(usage.stdout) as TournamentResults;
  if (results.played !== MATCHES) throw new Error(`The tournament played ${results.played} matches.`);
  return { ...usage, results };
}

/** The same matches in a bare loop on this thread. Only the playing is timed, and nothing is measured or kept. */
async function playAlone(folder: string): Promise<{ cpuSeconds: number; rounds: number }> {
  const setup = await setUpTournament([folder], { maps: [MAP] });
  const files = readdirSync(folder).map((name) => join(folder, name));
  const sources = await readBots({ strategies: files }, setup.settings);
  const strategies = new StrategySet(sources);
  await strategies.load();
  const entrants = sources.map((source) => ({
    name: source.name,
    strategy: source.name,
    source,
    withheldAbilities: [],
  }));
  const fixtures = drawSittings({ ...setup, entrants }, { salt: SALT, tablesOf: () => [], addTables() {} }).flat();
  const scenarios = new MatchScenarios({ ...setup.input, strategies: [] });
  const matches = fixtures.map((fixture) => ({
    names: fixture.seats.map((entrant) => entrant!.name),
    input: { ...setup.input, scenario: scenarios.of(keyOf(fixture), strategies.signatures), seed: fixture.dice },
  }));
  let rounds = 0;
  const before = process.cpuUsage();
  for (const { names, input } of matches) {
    strategies.narrowTo(names);
    await runMatch(strategies, input, [() => (round, ending) => void (rounds += ending ? round.number : 0)]);
  }
  const { user, system } = process.cpuUsage(before);
  return { cpuSeconds: (user + system) / 1e6, rounds };
}

function sizeOf(folder: string): number {
  const stats = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => statSync(join(folder, name)));
  return stats.reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0);
}

export async function tournamentCase({ scratch, report }: Bench): Promise<void> {
  const folder = join(scratch, 'class');
  mkdirSync(folder);
  for (let number = 0; number < BOTS; number++) writeFileSync(join(folder, `bot-${number}.js`), botText(number));
  const one = playTournament(folder, join(scratch, 'one'), 1);
  const alone = await playAlone(folder);
  const two = playTournament(folder, join(scratch, 'two'), 2);
  const { matchList } = one.results;
  if (one.stdout !== two.stdout) throw new Error('Two jobs gave other results than one.');
  if (alone.rounds !== matchList.reduce((sum, { rounds }) => sum + rounds, 0))
    throw new Error('The loop played other matches.');

  const cost = one.cpuSeconds / alone.cpuSeconds;
  report(
    'tournament: CPU time, over its matches alone',
    times(cost),
    '1.3 ×',
    seconds(one.cpuSeconds, alone.cpuSeconds),
  );
  report(
    'tournament: speed, 2 jobs over 1',
    times(one.wallSeconds / two.wallSeconds),
    '≥ 1.7 ×',
    seconds(two.wallSeconds, one.wallSeconds),
  );
  report(
    'tournament: the site',
    formatBytes(sizeOf(join(scratch, 'one'))),
    '',
    `${matchList.filter(({ replay }) => replay).length} replays`,
  );
}
