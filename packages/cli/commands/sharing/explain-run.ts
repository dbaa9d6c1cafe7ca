import { ArenaError } from '../../../core/errors.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import type { Explanation } from '../../../words/decision.ts';
import { explainInReplay } from '../../../words/explain.ts';
import { explanationLines } from '../../../words/lines.ts';
import type { Language } from '../../../words/voice.ts';
import { selectedUnit } from '../../../core/moment.ts';
import { readLink } from '../../link.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { colors, print, printJson, warn } from '../../output.ts';
import { printWrapped } from '../../wrap.ts';

export interface ExplainFlags extends StrategyFlags, JsonFlag {
  readonly round?: number;
  readonly unit?: number;
  readonly lang: Language;
  readonly rerun?: boolean;
}

export async function explain(link: string, given: ExplainFlags): Promise<void> {
  const { file, moment } = readLink(link);
  const { round, unit } = { round: moment.round, unit: selectedUnit(moment), ...given };
  if (round === undefined || unit === undefined) {
    throw new ArenaError('usage', 'Say which decision to explain, as in --round 40 --unit 7. `arena find` lists some.');
  }
  const flags = { ...given, round, unit };
  if (flags.strategy && !flags.rerun) {
    throw new ArenaError('usage', 'A replay explains itself, and runs no strategy. To run this one, add --rerun.');
  }
  await withReplayFile(file, async (replay) => {
    for (const problem of replay.damage.problems) warn(`${file}: ${problem}`);
    // The round in which a strategy hung is not in the replay, and is the one most worth running again.
    const unfinished = round === replay.result.stop?.round;
    if (unfinished && !flags.rerun) {
      throw new ArenaError('usage', `Round ${round} never finished, so the replay lacks it. Add --rerun to play it.`);
    }
    const recorded = unfinished ? undefined : await explainInReplay(replay, flags, flags.lang);
    if (recorded && (!flags.rerun || recorded.status === 'unborn')) {
      return flags.json ? printJson(jsonOf(recorded)) : printExplanation(recorded, flags.lang);
    }

    const { rerun, viewLines, plainView } = await import('./rerun.ts');
    const { explanation, view, stop, same } = await rerun(file, flags, recorded);
    if (flags.json) {
      const told = explanation ? jsonOf(explanation) : { round, unit };
      return printJson({ ...told, same, stop, view: view && plainView(view) });
    }
    if (explanation) printExplanation(explanation, flags.lang);
    if (view) print((await viewLines(view)).join('\n'));
  });
}

function printExplanation(explanation: Explanation, language: Language): void {
  printWrapped(explanationLines(explanation, language, colors.bold));
}

function jsonOf({ round, unit, status, summary, reasons, results, later, event, self, target }: Explanation) {
  return { round, unit, status, summary, reasons, results, later, event, self, target };
}
