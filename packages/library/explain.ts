import { isDeepStrictEqual } from 'node:util';
import { ArenaError, optionError } from '../core/errors.ts';
import type { Moment } from '../core/moment.ts';
import type { ViewSnapshot } from '../engine/match-input.ts';
import { withReplayFile } from '../host/replay-file.ts';
import { decidingUnit } from '../reading/moments.ts';
import type { ReplayReader, Stop } from '../replay/replay.ts';
import { explainDecision, type Explanation } from '../words/decision.ts';
import { describeStop } from '../words/endings.ts';
import { explainInReplay } from '../words/explain.ts';
import { damageLines } from '../words/problems.ts';
import { PHRASES, Voice, type Language } from '../words/voice.ts';
import { chooseMoment, readLink, type MomentOptions } from './link.ts';
import type { StrategyOptions, WarningOptions } from './options.ts';

export interface ExplainOptions
  extends Pick<MomentOptions, 'round' | 'turn' | 'unit'>, StrategyOptions, WarningOptions {
  /** `en` or `zh`. Default `en`. */
  readonly lang?: Language;
  /** Plays up to the decision with today's code, and adds what the unit knew. */
  readonly rerun?: boolean;
  /** With `rerun`, plays the recorded actions up to the decision. That is the default if a strategy is missing. */
  readonly recordedActions?: boolean;
  readonly signal?: AbortSignal;
}

export interface ExplainResult extends Omit<Explanation, 'status'> {
  /** `stopped` is for a rerun that hung or crashed before the round ended. */
  readonly status: Explanation['status'] | 'stopped';
  /** The last three come only with `rerun`. What the unit knew as it decided. */
  readonly view?: ViewSnapshot;
  /** Whether the turn is the recorded one. */
  readonly same?: boolean;
  readonly stop?: Stop;
}

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'no-decision-named': object;
    'strategy-without-rerun': object;
    'round-unfinished': object;
  }
}

/** Puts one decision into words. `source` is the path of a replay or a report, or a link into one. */
export async function explain(source: string, options: ExplainOptions = {}): Promise<ExplainResult> {
  const { lang = 'en', rerun, strategies = [], programs = [], onWarning } = options;
  if (!Object.hasOwn(PHRASES, lang)) throw optionError('lang', lang, 'Expected en or zh.');
  if ((Object.keys(strategies).length + programs.length > 0 || options.recordedActions) && !rerun) {
    const message = 'A replay explains itself, and runs no strategy.';
    throw new ArenaError('usage', message, undefined, { kind: 'strategy-without-rerun' });
  }
  options.signal?.throwIfAborted();
  const { file, moment } = readLink(source);
  return withReplayFile(file, async (replay) => {
    // A turn that is asked for names its own unit, whichever one a report was made about.
    const stored = (options.turn ?? moment.turn) === undefined ? replay.moment : { round: replay.moment.round };
    const at = await decisionAt(replay, chooseMoment(options, moment, stored));
    for (const problem of damageLines(replay, replay.damage.problems, lang)) onWarning?.(`${file}: ${problem}`);
    // The round in which a strategy hung is not in the replay, and is the one most worth running again.
    if (at.round === replay.result.stop?.round) {
      if (rerun) return playAgain(file, replay, at, options);
      const message = `Round ${at.round} never finished, so the replay lacks it.`;
      throw new ArenaError('usage', message, undefined, { kind: 'round-unfinished' });
    }
    const recorded = await explainInReplay(replay, at, lang);
    return rerun && recorded.status !== 'unborn' ? playAgain(file, replay, at, options, recorded) : recorded;
  });
}

async function decisionAt(replay: ReplayReader, moment: Moment): Promise<{ round: number; unit: number }> {
  const { round } = moment;
  const unit = await decidingUnit(replay, moment);
  if (round !== undefined && unit !== undefined) return { round, unit };
  const message = 'Say which decision to explain, by its round and its unit.';
  throw new ArenaError('usage', message, undefined, { kind: 'no-decision-named' });
}

/** Plays the match with today's code as far as one decision, and warns if that differs from the recorded one. */
async function playAgain(
  file: string,
  replay: ReplayReader,
  at: { readonly round: number; readonly unit: number },
  options: ExplainOptions,
  recorded?: Explanation,
): Promise<ExplainResult> {
  const { lang, signal, onWarning } = options;
  const { rerunDecision } = await import('./decide.ts');
  const { stage, transition, view, stop, stamps } = await rerunDecision(file, replay, at, options, recorded?.self);
  signal?.throwIfAborted();
  if (stop) {
    const empty = { reasons: [], options: [], details: [], logs: [], plan: [], results: [], later: [] };
    return { ...at, status: 'stopped', summary: describeStop(new Voice(stage, lang), stop), ...empty, view, stop };
  }
  if (!transition) throw new ArenaError('usage', `Played again, the match ends before round ${at.round}.`);
  const explanation = explainDecision(stage, transition, at.unit, lang, { trace: 'full', strategies: stamps });
  const untraced = ({ event }: Explanation) => event && { ...event, trace: undefined };
  const same = recorded && isDeepStrictEqual(untraced(recorded), untraced(explanation));
  if (same === false) onWarning?.(`The turn differs from the recorded one, which was: ${recorded?.summary}`);
  return { ...explanation, view, same };
}
