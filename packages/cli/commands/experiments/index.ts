import { InvalidArgumentError, Option, type Command } from 'commander';
import { jsonOption, repeatable, wholeNumber, withScenarioOptions, withStrategyOptions } from '../../options.ts';
import type { BatchFlags, WorkerFlags } from './batch-run.ts';

const MOST_JOBS = 256;

const BATCH_EXAMPLES = `
After an interruption, the same command plays only the rest.

Examples:
  arena batch --save 5 --seeds 1..1000 -o results.html
  arena batch --save 5 --sweep units.2.atk=90,100,110
  arena batch --save 5 --strategy my-bot.ts --use West=my-bot --swap
  arena batch --save 9 --rotate --compare old-bot.ts,my-bot.ts --team 0`;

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

function declareWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('play the matches that batches queue on a Redis')
    .requiredOption('--redis <url>', 'as in redis://HOST:6379, with any password in ARENA_REDIS_PASSWORD');
  withStrategyOptions(withTlsOptions(command).addOption(jobsOption())).action(async (flags: WorkerFlags) =>
    (await import('./batch-run.ts')).runWorker(flags),
  );
}

export const experimentsCommands = [declareBatch, declareWorker];
