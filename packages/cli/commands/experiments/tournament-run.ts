import { join } from 'node:path';
import { matchesText } from '../../../batch/wording.ts';
import { countOf, formatBytes, formatCount, printable } from '../../../core/text.ts';
import type { TournamentOptions, TournamentProgress } from '../../../library/tournament-options.ts';
import { tournament } from '../../../library/tournament.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag } from '../../options.ts';
import { note, print, printJson, warn } from '../../output.ts';
import { hidePasswordFromPs } from '../../passwords.ts';
import { onWarning } from '../../source.ts';
import { workerCommand } from './batch-run.ts';
import { MatchProgressBar } from './progress-bar.ts';
import { formatTournament } from './tournament-report.ts';

export interface TournamentFlags extends JsonFlag, Omit<TournamentOptions, 'maps' | 'programs' | 'replays'> {
  readonly map?: readonly string[];
  readonly program?: readonly string[];
  readonly replay?: readonly string[];
}

export async function runTournament(entrants: readonly string[], flags: TournamentFlags): Promise<void> {
  hidePasswordFromPs();
  if (flags.redis !== undefined && flags.jobs !== undefined)
    warn('With --redis the workers play, so give --jobs to them.');
  const signal = interruptSignal();
  const bar = new MatchProgressBar();
  bar.label = 'Loading the entrants';
  let sizeBytes = 0;
  try {
    const results = await tournament(entrants, {
      ...flags,
      maps: flags.map,
      programs: flags.program,
      replays: flags.replay,
      signal,
      onWarning,
      onProgress: (progress) => show(progress, bar),
      onSite: (site) => (sizeBytes = site.sizeBytes),
      onWaiting: (strategies) =>
        note(
          `Waiting for a worker. To start one:\n  ${workerCommand({ ...flags, sandbox: !flags.trusted }, strategies)}`,
        ),
    }).finally(() => bar.stop());
    if (flags.json) printJson(results);
    else print(await formatTournament(results, process.stdout.columns || undefined));
    if (flags.output !== undefined && !flags.json) {
      const replays = countOf(results.matchList.filter(({ replay }) => replay).length, 'replay');
      print(
        `\nWrote ${printable(flags.output)}: ${formatBytes(sizeBytes)}, with ${replays}. Open ${printable(join(flags.output, 'index.html'))}.`,
      );
    }
    if (results.matchList.some(({ outcome }) => outcome === 'stopped')) failCheck();
  } catch (error) {
    bar.sayHowToResume();
    if (error !== signal.reason) throw error;
  }
}

function show(progress: TournamentProgress, bar: MatchProgressBar): void {
  const { step, finished, total, sprt } = progress;
  if (!bar.latest) note(announcement(progress));
  if (step === 'matches') bar.update(progress);
  if (step === 'replays') bar.label = `Recording the replays: ${formatCount(finished)} of ${formatCount(total)}`;
  else bar.label = sprt && `${countOf(sprt.pairs, 'pair')}, LLR ${sprt.llr.toFixed(2)}`;
}

function announcement({ entrants, finished, total, journal, sprt }: TournamentProgress): string {
  const size = `${countOf(entrants, 'entrant')}, ${sprt ? 'at most ' : ''}${matchesText(total)}`;
  if (finished === 0) return `${size}.`;
  return `${size}: ${formatCount(finished)} in ${journal}${sprt ? '' : `, ${formatCount(total - finished)} to play`}.`;
}
