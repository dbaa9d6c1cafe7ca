import { InvalidArgumentError, type Command } from 'commander';
import { jsonOption, repeatable, withScenarioOptions, type JsonFlag, type ScenarioFlags } from '../../options.ts';
import { jobsOption } from './jobs-option.ts';

export interface BatchFlags extends ScenarioFlags, JsonFlag {
  readonly seeds: string;
  readonly jobs?: number;
  readonly rotate?: boolean;
  readonly sweep?: readonly string[];
  readonly compare?: string;
  readonly team?: string;
  readonly output?: readonly string[];
  readonly keep?: string;
  readonly where?: string;
  readonly journal?: string;
  readonly redis?: string;
}

const EXAMPLES = `
After an interruption, the same command plays only the rest.

Examples:
  arena batch --save 5 --seeds 1..1000 -o results.html
  arena batch --save 5 --sweep units.2.atk=90,100,110
  arena batch --save 9 --rotate --compare old-bot.ts,my-bot.ts --team 0`;

/** In `--keep --json`, the name was left out. */
function pathName(text: string): string {
  if (text === '' || text.startsWith('--')) throw new InvalidArgumentError('Expected a name after the flag.');
  return text;
}

export function declareBatch(program: Command): void {
  const command = program
    .command('batch')
    .description('play many seeds and give statistics')
    .option('--seeds <range>', 'numbers and ranges, as in 1..1000 or 3,7,20..29', '1..100');
  withScenarioOptions(command, 'a scenario file, or a replay to take the scenario from')
    .addOption(jobsOption())
    .option('--rotate', 'move the teams through the starting cells, seed by seed')
    .option('--sweep <path=a,b,c>', 'play each value on the same seeds; several make a grid', repeatable)
    .option('--compare <old,new>', 'play two strategies, by name or file, on the same seeds')
    .option('--team <team>', 'the team that --compare and --sweep are about')
    .option('-o, --output <file>', 'write the results as .json, .csv or .html (repeatable)', repeatable)
    .option('--keep <folder>', 'keep the replays there', pathName)
    .option('--where <condition>', 'keep only the replays in which an event matches')
    .option('--journal <file>', 'save finished matches in this file, resume from it, and keep it', pathName)
    .option('--redis <url>', 'queue the matches for `arena worker` instead of playing them here')
    .addOption(jsonOption())
    .addHelpText('after', EXAMPLES)
    .action(async (source: string | undefined, flags: BatchFlags) =>
      (await import('./batch-run.ts')).batch(source, flags),
    );
}
