import { explain, type ExplainOptions } from '../../../library/explain.ts';
import { explanationLines } from '../../../words/lines.ts';
import { failCheck } from '../../failure.ts';
import { lastLogs } from '../../match-summary.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { colors, print, printError, printJson } from '../../output.ts';
import { strategyOptions } from '../../source.ts';
import { printWrapped } from '../../wrap.ts';

export type ExplainFlags = Pick<ExplainOptions, 'round' | 'turn' | 'unit' | 'lang' | 'rerun' | 'recordedActions'> &
  StrategyFlags &
  JsonFlag;

export async function runExplain(source: string, flags: ExplainFlags): Promise<void> {
  const result = await explain(source, { ...flags, ...strategyOptions(flags) });
  const { round, unit, status, summary, reasons, results, later, event, self, target, same, stop, view } = result;
  if (stop) {
    printError(summary + lastLogs(stop));
    failCheck();
  }
  const views = view && (await import('./view-lines.ts'));
  if (flags.json) {
    const words = stop
      ? {}
      : { status, summary, reasons, results, later, plan: result.plan, teamPlan: result.teamPlan, event, self, target };
    return printJson({ round, unit, ...words, same, stop, view: view && views!.plainView(view) });
  }
  if (!stop) printWrapped(explanationLines(result, flags.lang, colors.bold));
  if (view) print((await views!.viewLines(view)).join('\n'));
}
