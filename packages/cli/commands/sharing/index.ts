import type { Command } from 'commander';

export const sharingCommands: readonly ((program: Command) => void)[] = [];
