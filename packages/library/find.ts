import type { Scene } from '../conditions/fields.ts';
import { findScenes } from '../conditions/find.ts';
import { EventGroups, type EventGroup } from '../conditions/groups.ts';
import { parseCondition, type Condition } from '../conditions/parse.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import type { MatchEvent } from '../core/events.ts';
import { formatLink, unitSelection } from '../core/moment.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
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

export type FindCountOptions = FindOptions &
  (
    | { readonly count: true; readonly by?: string }
    | {
        readonly count?: true;
        /** Counts the events for each value of this field: `file`, or any name that a condition can use. */
        readonly by: string;
      }
  );

export interface FindCount {
  readonly count: number;
  readonly by?: string;
  /** With `by`: the largest first. */
  readonly groups?: readonly EventGroup[];
}

/** What a search has covered so far. */
interface Coverage {
  rounds: number;
  hasGaps: boolean;
}

/** A matching event in its world. It is valid only until the next. */
interface Hit {
  readonly file: string;
  readonly scene: Scene;
  readonly transition: Transition;
}

/**
 * The events that match a condition, in replays, reports' zips or folders of them, or with `count` or `by` their
 * number. It warns of whatever it cannot search. If nothing else matches, it then rejects, so an empty result always
 * means that there is no such event.
 */
export function find(paths: string | readonly string[], options: FindCountOptions): Promise<FindCount>;
export function find(paths: string | readonly string[], options: FindOptions): AsyncGenerator<FoundEvent>;
export function find(paths: string | readonly string[], options: FindOptions & { count?: boolean; by?: string }) {
  return options.count || options.by !== undefined ? countEvents(paths, options) : listEvents(paths, options);
}

async function* listEvents(paths: string | readonly string[], options: FindOptions): AsyncGenerator<FoundEvent> {
  let spoken: { stage: Stage; round: number; voice: Voice } | undefined;
  for await (const { file, scene, transition } of search(paths, parseCondition(options.where), options)) {
    const { stage, event } = scene;
    const round = transition.round.number;
    if (spoken?.stage !== stage || spoken.round !== round)
      spoken = { stage, round, voice: Voice.ofRound(stage, transition) };
    const link = formatLink(file, { round: event.round, selection: unitSelection(unitOf(event)) });
    yield { file, event, link, text: describeEvent(spoken.voice, event) };
  }
}

async function countEvents(
  paths: string | readonly string[],
  options: FindOptions & { by?: string },
): Promise<FindCount> {
  const { by, where } = options;
  const groups = by === undefined ? undefined : new EventGroups(by);
  const condition = parseCondition(where, groups?.name);
  let count = 0;
  for await (const { file, scene } of search(paths, condition, options)) {
    count++;
    groups?.add(file, scene);
  }
  if (!groups) return { count };
  if (count > 0) groups.checkName(condition);
  return { count, by, groups: groups.list() };
}

async function* search(
  paths: string | readonly string[],
  condition: Condition,
  options: FindOptions,
): AsyncGenerator<Hit> {
  const { from = 0, to = Infinity, limit = Infinity, onError, onWarning } = options;
  if (from > to) throw optionError('from', String(from), `It comes after the last round to search, ${to}.`);
  if (!(limit >= 1)) throw optionError('limit', String(limit), 'Expected 1 or more.');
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
      for await (const hit of searchFile(file, replay, condition, options, coverage)) {
        yield hit;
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
): AsyncGenerator<Hit> {
  const { lastRound } = replay;
  const warnOfGap = (message: string, details?: ArenaError['details']) => {
    coverage.hasGaps = true;
    onWarning?.(message, { message, problem: message, place: { file }, details });
  };
  if (!replay.complete && (to ?? Infinity) > lastRound)
    warnOfGap(`${file} is unfinished: it ends with round ${lastRound}.`);
  let current: Transition;
  const rounds = findScenes(replay, condition, {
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
      current = transition;
      onProgress?.({ file, round: transition.round.number, lastRound });
    },
  });
  for await (const scenes of rounds) for (const scene of scenes) yield { file, scene, transition: current! };
}
