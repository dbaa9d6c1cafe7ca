import type { Command } from 'commander';

export const debuggingCommands: readonly ((program: Command) => void)[] = [];
