import type { Command } from 'commander';

export function declareNewStrategy(program: Command): void {
  program
    .command('new-strategy')
    .description('write a starter strategy to edit')
    .argument('[file]', 'a .ts or .js file that does not exist yet', 'my-bot.ts')
    .action(async (file: string) => (await import('./new-strategy-run.ts')).newStrategy(file));
}
