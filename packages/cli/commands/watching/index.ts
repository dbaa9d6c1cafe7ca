import type { Command } from 'commander';

export const watchingCommands: readonly ((program: Command) => void)[] = [];
