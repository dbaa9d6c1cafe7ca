import type { Command } from 'commander';
import { declareClip } from './clip.ts';
import { declareDiff } from './diff.ts';
import { declareFind } from './find.ts';
import { declareFork } from './fork.ts';
import { declareRepair } from './repair.ts';
import { declareShrink } from './shrink.ts';
import { declareVerify } from './verify.ts';

export const debuggingCommands: readonly ((program: Command) => void)[] = [
  declareFind,
  declareVerify,
  declareDiff,
  declareFork,
  declareShrink,
  declareClip,
  declareRepair,
];
