import { countOf, formatBytes, printable } from '../../../core/text.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import { describeRounds } from '../../../replay/damage.ts';
import { repairReplay, type Repair } from '../../../replay/repair.ts';
import type { ForceFlag, JsonFlag } from '../../options.ts';
import { colors, print, printJson } from '../../output.ts';
import { formatFacts } from '../../table.ts';

export interface RepairFlags extends ForceFlag, JsonFlag {
  readonly output: string;
}

export function repair(file: string, { output, force, json }: RepairFlags): Promise<void> {
  return withReplayFile(file, async (replay) => {
    const { problems } = await replay.checkIntegrity();
    let repaired!: Repair;
    const bytes = await writeOutput(output, async (write) => (repaired = await repairReplay(replay, write)), {
      inputs: [file],
      kind: 'replay',
      force,
    });
    const { keptRounds, lost, result } = repaired;
    // Without its footer, a file does not say how many rounds it had.
    const lostAfter = replay.complete ? null : replay.lastRound;
    if (json) return printJson({ file: output, bytes, rounds: result.rounds, keptRounds, lost, lostAfter, problems });

    const losses = [
      ...lost.map(describeRounds),
      ...(lostAfter === null ? [] : [`whatever followed round ${lostAfter}`]),
    ];
    for (const problem of problems) print(printable(problem));
    if (problems.length === 0) print(`${printable(file)} is not damaged.`);
    const kept = `${countOf(keptRounds, 'round')}, through round ${result.rounds}`;
    print(`\n${formatFacts({ Kept: kept, Lost: losses.join(', ') || 'nothing' })}`);
    print(`\nWrote ${colors.bold(printable(output))} (${formatBytes(bytes)}).`);
  });
}
