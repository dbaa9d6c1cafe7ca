import type { Command } from 'commander';

export const recordingCommands: readonly ((program: Command) => void)[] = [];
