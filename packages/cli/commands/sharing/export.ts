import { InvalidArgumentError, type Command } from 'commander';
import { examples } from '../../examples.ts';
import { forceOption, jsonOption, wholeNumber } from '../../options.ts';
import type { ExportFlags } from './export-run.ts';

function framesPerSecond(text: string): number {
  // Browsers slow down any GIF that is faster.
  if (Number(text) >= 0.1 && Number(text) <= 50) return Number(text);
  throw new InvalidArgumentError('Expected a number from 0.1 to 50.');
}

export function declareExport(program: Command): void {
  program
    .command('export')
    .description('write a replay as data, a page or a picture')
    .argument('<file>', 'a replay, or a report’s zip')
    .requiredOption('-o, --output <file>', '.jsonl, .csv, .yaml, .html, .gif or .png; - prints JSON Lines')
    .option('--from <round>', 'the first round to include', wholeNumber(0))
    .option('--to <round>', 'the last round to include', wholeNumber(0))
    .option('--round <round>', 'the round that a picture shows, or at which a page opens', wholeNumber(0))
    .option('--unit <id>', 'a unit to point out in a picture or a page', wholeNumber(0))
    .option('--scale <pixels>', 'the side of a cell in a picture (default: to fit the map)', wholeNumber(1))
    .option('--fps <frames>', 'a GIF’s frames a second (default: 10)', framesPerSecond)
    .addOption(forceOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('export fight.rpl -o fight.html', 'export fight.rpl --from 20 --to 60 -o clash.gif'))
    .action(async (file: string, flags: ExportFlags) => (await import('./export-run.ts')).exportReplay(file, flags));
}
