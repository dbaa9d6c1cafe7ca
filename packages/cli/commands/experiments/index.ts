import { InvalidArgumentError, Option, type Command } from 'commander';
import { LIMITS } from '../../../core/limits.ts';
import {
  examples,
  jsonOption,
  repeatable,
  wholeNumber,
  withLimitOptions,
  withScenarioOptions,
  withStrategyOptions,
} from '../../options.ts';
import type { BatchFlags, WorkerFlags } from './batch-run.ts';
import type { TournamentFlags } from './tournament-run.ts';

const MOST_JOBS = 256;

const BATCH_EXAMPLES = `
After an interruption, the same command plays only the rest.

Examples:
  arena batch --save 5 --seeds 1..1000 -o results.html
  arena batch --save 5 --sweep units.2.atk=90,100,110
  arena batch --save 5 --strategy my-bot.ts --use West=my-bot --swap
  arena batch --save 9 --rotate --compare old-bot.ts,my-bot.ts --team 0`;

const TOURNAMENT_EXAMPLES = `
After an interruption, a late entrant or a changed bot, the same command plays only what is new.
${examples(
  'tournament class/ -o site',
  'tournament class/ tracker --map 5 --map duel.yaml --seeds 1..8 -o site',
  'tournament new.ts old.ts --sprt 0,50',
)}`;

/** Catches `--keep --json`, where the name was left out. */
function pathName(text: string): string {
  if (text === '' || text.startsWith('--')) throw new InvalidArgumentError('Expected a name after the flag.');
  return text;
}

function jobsOption(): Option {
  const option = new Option('-j, --jobs <count>', 'how many matches to play at once (default: one for each core)');
  return option.argParser(wholeNumber(1, MOST_JOBS));
}

function withTlsOptions(command: Command): Command {
  return command
    .option('--redis-ca <file>', "trust this authority for a rediss:// server's certificate", pathName)
    .option('--redis-cert <file>', 'show this client certificate to a rediss:// server', pathName)
    .option('--redis-key <file>', "the client certificate's key, if it has a file of its own", pathName);
}

function declareBatch(program: Command): void {
  const command = program
    .command('batch')
    .description('play many seeds and give statistics')
    .option('--seeds <range>', 'numbers and ranges, as in 1..1000 or 3,7,20..29', '1..100');
  withScenarioOptions(command, 'a scenario file, or a replay to take the scenario from')
    .addOption(jobsOption())
    .option('--rotate', 'move the teams through the starting cells, seed by seed')
    .option('--swap [team,team]', "play each seed again with two teams' strategies exchanged")
    .option('--sweep <path=a,b,c>', 'play each value on the same seeds; several make a grid', repeatable)
    .option('--compare <old,new>', 'play two strategies, by name or file, on the same seeds')
    .option('--team <team>', 'the team that --compare and --sweep are about')
    .option('-o, --output <file>', 'write the results as .json, .csv or .html (repeatable)', repeatable)
    .option('--keep <folder>', 'keep the replays there', pathName)
    .option('--where <condition>', 'keep only the replays in which an event matches')
    .option('--journal <file>', 'save finished matches in this file, resume from it, and keep it', pathName)
    .option('--redis <url>', 'queue the matches for `arena worker` instead of playing them here');
  withTlsOptions(command)
    .addOption(jsonOption())
    .addHelpText('after', BATCH_EXAMPLES)
    .action(async (source: string | undefined, flags: BatchFlags) =>
      (await import('./batch-run.ts')).runBatch(source, flags),
    );
}

function declareTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('play bots against each other, rate them and write a site')
    .argument('[entrant...]', "a folder of bots, a bot's file, or a built-in strategy")
    .option('-o, --output <folder>', 'write the site there', pathName)
    .option('--map <map>', "a scenario file, a save's number or generated, the default (repeatable)", repeatable)
    .option('--seeds <range>', 'numbers and ranges (default: 1..4, and with --sprt 1..2000)')
    .option('--opponents <count>', 'the most opponents that an entrant meets (default: all)', wholeNumber(2))
    .option('--sprt <elo0,elo1>', 'play two entrants until it is clear whether the first is better, as in 0,50')
    .option('--program <name=command>', 'enter any program (repeatable)', repeatable)
    .option('--trusted', 'run the bots with your own rights, outside the sandbox and without fuel')
    .option('--rounds <count>', 'end each match after this many rounds', wholeNumber(0, LIMITS.rounds))
    .option('--set <path=value>', 'override a value of every map (repeatable)', repeatable)
    .option('--replay <id>', "add this match's replay to the site, or all of them (repeatable)", repeatable)
    .option('--sources', "publish the bots' sources in the site")
    .option('--salt <text>', 'repeat the contest that had this salt', pathName)
    .option('--journal <file>', 'keep the salt and the finished matches here (default: FOLDER.journal)', pathName)
    .addOption(jobsOption());
  withLimitOptions(command).option(
    '--redis <url>',
    'queue the matches for `arena worker` instead of playing them here',
  );
  withTlsOptions(command)
    .addOption(jsonOption())
    .addHelpText('after', TOURNAMENT_EXAMPLES)
    .action(async (entrants: string[], flags: TournamentFlags) =>
      (await import('./tournament-run.ts')).runTournament(entrants, flags),
    );
}

function declareWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('play the matches that batches and tournaments queue on a Redis')
    .requiredOption('--redis <url>', 'as in redis://HOST:6379, with any password in ARENA_REDIS_PASSWORD');
  withStrategyOptions(withTlsOptions(command).addOption(jobsOption())).action(async (flags: WorkerFlags) =>
    (await import('./batch-run.ts')).runWorker(flags),
  );
}

export const experimentsCommands = [declareBatch, declareTournament, declareWorker];
