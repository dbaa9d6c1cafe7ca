import { countOf, formatCount, printable } from '../../../core/text.ts';
import * as copying from '../../../library/copying.ts';
import type { RoundProgress } from '../../../library/options.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { RoundRange } from '../../../replay/replay.ts';
import { readLink } from '../../../library/link.ts';
import type { ForceFlag, JsonFlag } from '../../options.ts';
import { note, print, printJson } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { formatFacts } from '../../table.ts';
import { wroteText } from './text.ts';

export interface RepairFlags extends ForceFlag, JsonFlag {
  readonly output: string;
}

export type ClipFlags = RepairFlags & Partial<RoundRange>;

function onProgress({ round, lastRound }: RoundProgress): void {
  showProgress(() => `Copying round ${formatCount(round)}`, round / lastRound);
}

export async function clip(link: string, flags: ClipFlags): Promise<void> {
  const { file, moment } = readLink(link);
  const clipped = await copying.clip(file, {
    ...flags,
    moment: file === link ? undefined : moment,
    onProgress,
    onWarning: (message) => note(message),
  });
  if (flags.json) return printJson(clipped);
  print(`${wroteText(clipped)} with ${describeRounds(clipped)}.`);
}

export async function repair(file: string, flags: RepairFlags): Promise<void> {
  const repaired = await copying.repair(file, { ...flags, onProgress });
  if (flags.json) return printJson(repaired);
  const { problems, lost, lostAfter, keptRounds, rounds } = repaired;
  const losses = [...lost.map(describeRounds), ...(lostAfter === null ? [] : [`whatever followed round ${lostAfter}`])];
  for (const problem of problems) print(printable(problem));
  if (problems.length === 0) print(`${printable(file)} is not damaged.`);
  const kept = `${countOf(keptRounds, 'round')}, through round ${rounds}`;
  print(`\n${formatFacts({ Kept: kept, Lost: losses.join(', ') || 'nothing' })}`);
  print(`\n${wroteText(repaired)}.`);
}
