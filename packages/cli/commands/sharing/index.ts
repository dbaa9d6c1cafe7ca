import type { Command } from 'commander';
import { declareExplain } from './explain.ts';
import { declareExport } from './export.ts';
import { declareReport } from './report.ts';

export const sharingCommands: readonly ((program: Command) => void)[] = [declareExplain, declareExport, declareReport];
