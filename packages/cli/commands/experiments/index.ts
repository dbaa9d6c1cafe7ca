import type { Command } from 'commander';

export const experimentsCommands: readonly ((program: Command) => void)[] = [];
