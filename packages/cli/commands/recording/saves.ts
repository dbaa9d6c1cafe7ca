import { InvalidArgumentError, type Command } from 'commander';
import { forceOption, jsonOption, type ForceFlag, type JsonFlag } from '../../options.ts';

function yamlName(text: string): string {
  if (/\.ya?ml$/i.test(text)) return text;
  throw new InvalidArgumentError('A save is YAML, so the name must end in .yaml.');
}

export function declareSaves(program: Command): void {
  program
    .command('saves')
    .description('list the built-in scenarios, or copy one to edit')
    .argument('[number]', 'the save to print or write')
    .option('-o, --output <file>', 'the scenario to write, such as mine.yaml', yamlName)
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (number: string | undefined, flags: ForceFlag & JsonFlag & { output?: string }) =>
      (await import('./saves-run.ts')).saves(number, flags),
    );
}
