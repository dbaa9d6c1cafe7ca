import { findEvents } from '../conditions/find.ts';
import { parseCondition, type Condition } from '../conditions/parse.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import type { MatchEvent } from '../core/events.ts';
import { formatLink, unitSelection } from '../core/moment.ts';
import { findReplayFiles, openReplayFile } from '../host/replay-file.ts';
import { describeRounds } from '../replay/damage.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import { unitOf, untestedText } from '../tools/wording.ts';
import { describeEvent } from '../words/events.ts';
import { Voice } from '../words/voice.ts';
import type { FileProgress, TaskOptions } from './options.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    /** The replay lacks traced values that the condition needs. */
    'traces-not-recorded': { readonly file: string; readonly where: string };
  }
}

export interface FindOptions extends Partial<RoundRange>, TaskOptions<FileProgress> {
  /** The condition. */
  readonly where: string;
  /** Stops after this many matches. */
  readonly limit?: number;
  /** Called for a file that cannot be opened, which is then skipped. Without it, such a file rejects. */
  readonly onError?: (error: ArenaError) => void;
}

export interface FoundEvent {
  readonly file: string;
  readonly event: MatchEvent;
  /** As `fight.rpl#round=40&unit=7`. */
  readonly link: string;
  /** The event as an English sentence. */
  readonly text: string;
}

/** What a search has covered so far. */
interface Coverage {
  rounds: number;
  hasGaps: boolean;
}

/**
 * The events that match a condition, in replays, reports' zips or folders of them. It warns of whatever it cannot
 * search. If nothing else matches, it then rejects, so an empty result always means that there is no such event.
 */
export async function* find(paths: string | readonly string[], options: FindOptions): AsyncGenerator<FoundEvent> {
  const { from = 0, to = Infinity, limit = Infinity, onError, onWarning } = options;
  if (from > to) throw optionError('from', String(from), `It comes after the last round to search, ${to}.`);
  if (!(limit >= 1)) throw optionError('limit', String(limit), 'Expected 1 or more.');
  const condition = parseCondition(options.where);
  const coverage: Coverage = { rounds: 0, hasGaps: false };
  let count = 0;
  for (const file of await findReplayFiles(paths)) {
    const replay = await openReplayFile(file).catch((error: unknown) => {
      if (!onError || !(error instanceof ArenaError)) throw error;
      coverage.hasGaps = true;
      onError(error);
    });
    if (!replay) continue;
    try {
      for await (const found of searchFile(file, replay, condition, options, coverage)) {
        yield found;
        if (++count >= limit) return;
      }
    } finally {
      await replay.close();
    }
  }
  if (coverage.hasGaps) {
    if (count > 0) return;
    throw new ArenaError('incomplete', 'The search is incomplete. Nothing matches in the part that could be tested.');
  }
  if (coverage.rounds === 0) throw new ArenaError('usage', 'No replay has any of the rounds to search.');
  if (options.from === undefined && options.to === undefined) return condition.checkNames();
  condition.checkTeamsAndStrategies();
  for (const name of condition.untracedNames) onWarning?.(`No trace in these rounds has "${name}".`);
}

async function* searchFile(
  file: string,
  replay: ReplayReader,
  condition: Condition,
  { from, to, where, signal, onProgress, onWarning }: FindOptions,
  coverage: Coverage,
): AsyncGenerator<FoundEvent> {
  const { stage, lastRound } = replay;
  const warnOfGap = (message: string, details?: ArenaError['details']) => {
    coverage.hasGaps = true;
    onWarning?.(message, { message, problem: message, place: { file }, details });
  };
  if (!replay.complete && (to ?? Infinity) > lastRound)
    warnOfGap(`${file} is unfinished: it ends with round ${lastRound}.`);
  let voice: Voice;
  const events = findEvents(replay, condition, {
    from,
    to,
    onLost: (lost) => warnOfGap(`${file} is damaged: ${describeRounds(lost)} could not be searched.`),
    onUntested: (turns) =>
      warnOfGap(
        `${file}: ${untestedText(turns)}`,
        turns.cause === 'trace-level' ? { kind: 'traces-not-recorded', file, where } : undefined,
      ),
    onRound(transition) {
      signal?.throwIfAborted();
      coverage.rounds++;
      voice = Voice.ofRound(stage, transition);
      onProgress?.({ file, round: transition.round.number, lastRound });
    },
  });
  for await (const event of events) {
    const link = formatLink(file, { round: event.round, selection: unitSelection(unitOf(event)) });
    yield { file, event, link, text: describeEvent(voice!, event) };
  }
}
