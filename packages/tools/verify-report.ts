// The outcome of checking one replay, as plain data and in words.
import type { UntestedTurns } from '../conditions/matcher.ts';
import type { ArenaError } from '../core/errors.ts';
import type { MatchEvent } from '../core/events.ts';
import { printable } from '../core/text.ts';
import { RULES_VERSION } from '../core/versions.ts';
import { describeRounds } from '../replay/damage.ts';
import type { MatchResult, ReplayReader, RoundRange, Stop } from '../replay/replay.ts';
import { describeEnding, describeStop } from '../words/endings.ts';
import { describeEvent } from '../words/events.ts';
import { Voice } from '../words/voice.ts';
import { isPass, type Check } from './check-replay.ts';
import type { Difference } from './round-difference.ts';
import { recordedFailure, type Cause, type Verdict } from './verify.ts';
import { differenceText, quotedNames, untestedText } from './wording.ts';

/** What `verify` found in one file. The status says which of the optional fields it has. */
export interface VerifyReport extends Partial<Omit<Difference, 'a' | 'b' | 'turns'>> {
  readonly file: string;
  readonly ok: boolean;
  readonly status: Check['finding']['status'] | 'missing-strategy' | 'unusable';
  readonly recorded?: unknown;
  readonly replayed?: unknown;
  readonly turns?: { readonly recorded: MatchEvent | null; readonly replayed: MatchEvent | null };
  readonly cause?: Cause;
  readonly event?: MatchEvent;
  readonly strategy?: string;
  readonly stop?: Stop;
  readonly reproduced?: boolean;
  readonly fixed?: Stop;
  readonly lost?: readonly RoundRange[];
  readonly problems?: readonly string[];
  readonly untested?: readonly UntestedTurns[];
  readonly recordedActions?: readonly string[];
  /** The replay is a fork whose actions through this round were taken from the file. */
  readonly recordedThrough?: number;
  readonly updated?: Pick<MatchResult, 'rounds' | 'outcome' | 'winner'>;
  readonly strategies?: readonly string[];
  readonly message?: string;
  /** Why the file could not be read or played. */
  readonly error?: ArenaError;
  readonly description: Description;
}

interface Description {
  /** It follows the file's name, as in `differs in round 3, …`. */
  readonly summary: string;
  /** Sentences by their labels. */
  readonly facts?: Readonly<Record<string, string>>;
  readonly remarks: readonly string[];
}

/** `updated` is the result of the recording that has replaced the file. */
export function reportOn(file: string, check: Check, updated?: MatchResult): VerifyReport {
  const { finding, repeated } = check;
  const { summary, facts, remarks = [] } = describeFinding(check, updated);
  const { recordedThrough } = check.replay.header;
  const notes = [
    ...(repeated.length > 0 ? [`Recorded actions stood in for ${quotedNames(repeated)}.`] : []),
    ...(recordedThrough
      ? [`The recorded actions through round ${recordedThrough} were taken from the file itself.`]
      : []),
  ];
  return {
    file,
    ok: isPass(finding) || updated !== undefined,
    status: finding.status,
    ...detailsOf(finding),
    ...(repeated.length > 0 && { recordedActions: repeated }),
    ...(recordedThrough !== undefined && { recordedThrough }),
    ...(updated && { updated: { rounds: updated.rounds, outcome: updated.outcome, winner: updated.winner } }),
    description: {
      summary: updated ? `updated; the old recording ${summary}` : summary,
      facts,
      remarks: [...remarks, ...notes],
    },
  };
}

/** For a file that could not be read or played. */
export function reportError(file: string, error: ArenaError): VerifyReport {
  const { code, details, message } = error;
  const report = { file, ok: false, message, error, description: { summary: 'was not checked', remarks: [message] } };
  if (details?.kind === 'strategies-to-verify')
    return { ...report, status: 'missing-strategy', strategies: details.strategies };
  if (details?.kind === 'strategy-not-loaded')
    return { ...report, status: 'missing-strategy', strategies: [details.strategy] };
  return { ...report, status: code === 'damaged' ? 'damaged' : 'unusable' };
}

/** A report on one line. */
export function reportText({ file, description: { summary, facts = {}, remarks } }: VerifyReport): string {
  const labelled = Object.entries(facts).map(([label, fact]) => `${label}: ${fact}`);
  return [`${printable(file)}: ${summary}.`, ...labelled, ...remarks].join(' ');
}

function detailsOf(finding: Check['finding']): Partial<VerifyReport> {
  switch (finding.status) {
    case 'mismatch':
    case 'other-rules': {
      const { a, b, turns, ...where } = finding.difference;
      const sides = { recorded: a, replayed: b, ...(turns && { turns: { recorded: turns.a, replayed: turns.b } }) };
      return { ...where, ...sides, cause: finding.cause };
    }
    case 'verified':
      return { fixed: finding.fixed };
    case 'stopped':
      return { round: finding.stop.round, stop: finding.stop, reproduced: finding.reproduced };
    case 'damaged':
      return { lost: finding.integrity.lost, problems: finding.integrity.problems };
    case 'occurs':
      return { round: finding.event.round, event: finding.event };
    case 'throws':
      return { round: finding.event.round, event: finding.event, strategy: finding.strategy };
    case 'diverged':
      return { round: finding.round };
    case 'untested':
      return { round: finding.round, untested: 'turns' in finding ? finding.turns : [] };
    case 'absent':
      return {};
  }
}

function describeFinding(
  { replay, frames, finding }: Check,
  updated: MatchResult | undefined,
): Pick<Description, 'summary'> & Partial<Description> {
  const voice = new Voice(replay.stage, 'en', frames);
  switch (finding.status) {
    case 'verified': {
      const rounds = describeRounds({ from: replay.firstRound, to: replay.lastRound });
      return { summary: `verified: ${rounds} as recorded`, remarks: verifiedRemarks(replay, finding) };
    }
    case 'mismatch':
    case 'other-rules': {
      const { difference, cause } = finding;
      const told = (turn: MatchEvent | null) => (turn ? describeEvent(voice, turn) : 'It has no turn.');
      const facts = {
        ...(cause.type === 'rules' && { 'Differs in': mismatchText(difference) }),
        ...(difference.turns && { Recorded: told(difference.turns.a), Replayed: told(difference.turns.b) }),
        'Likely cause': causeText(cause),
        ...(updated && {
          'Old result': describeEnding(voice, replay),
          'New result': describeEnding(voice, { header: replay.header, result: { ...updated, stop: undefined } }),
        }),
      };
      if (cause.type !== 'rules') return { summary: `differs in ${mismatchText(difference)}`, facts };
      return {
        summary: `was recorded under ${cause.recorded < cause.current ? 'an older' : 'a newer'} rules version`,
        facts,
      };
    }
    case 'stopped': {
      const verb = finding.stop.cause === 'hang' ? 'hangs' : 'crashes';
      const summary = finding.reproduced ? `still ${verb}, as recorded` : `${verb}, where the recording does not`;
      return { summary, remarks: [describeStop(voice, finding.stop)] };
    }
    case 'damaged':
      return {
        summary: 'is damaged, though its intact rounds pass',
        remarks: finding.integrity.problems.map(printable),
      };
    case 'absent':
      return {
        summary: `the condition never holds, through round ${finding.lastRound}`,
        remarks: finding.untracedNames.map((name) => `No turn traced "${printable(name)}".`),
      };
    case 'occurs':
      return {
        summary: `the condition still holds, first in round ${finding.event.round}`,
        remarks: [describeEvent(new Voice(finding.stage), finding.event)],
      };
    case 'throws': {
      const { strategy, event, stage } = finding;
      const problem = event.type === 'fail' && event.reason === 'error' ? 'throws' : 'makes no legal action';
      return {
        summary: `${quotedNames([strategy])} ${problem}, unlike the recording, first in round ${event.round}`,
        remarks: [describeEvent(new Voice(stage), event)],
      };
    }
    case 'diverged':
      return {
        summary: `could not be checked: the world differs from the recording from round ${finding.round} on`,
        remarks: ['The condition has not held so far, but recorded actions cannot react to the change.'],
      };
    case 'untested':
      if ('failure' in finding)
        return {
          summary: `could not be checked: the ${finding.failure.cause} was in round ${finding.round}, which has no recorded actions`,
        };
      if (finding.turns.length === 0)
        return { summary: `could not be checked: play ends in round ${finding.round}, before the replay's first turn` };
      return { summary: 'could not be checked in every turn', remarks: finding.turns.map(untestedText) };
  }
}

function verifiedRemarks(replay: ReplayReader, { fixed }: Verdict & { status: 'verified' }): string[] {
  const failure = recordedFailure(replay);
  const remarks = replay.damage.lost.map(
    (rounds) => `It has lost ${describeRounds(rounds)}, so that was not compared.`,
  );
  if (failure) {
    const fate = fixed ? 'no longer occurs' : 'has no recorded actions, so that round was not played';
    remarks.push(`The ${failure.cause} in round ${failure.round} ${fate}.`);
  }
  if (replay.header.rules !== RULES_VERSION) {
    remarks.push(`It was recorded under rules version ${replay.header.rules}; this is version ${RULES_VERSION}.`);
  }
  return remarks;
}

function mismatchText(difference: Difference): string {
  if (difference.in !== 'length') return differenceText(difference, ['recorded', 'replayed']);
  const today = difference.a ? 'is over, and the recorded one goes on' : 'goes on, and the recorded one is over';
  return `round ${difference.round}: today's match ${today}`;
}

function causeText(cause: Cause): string {
  switch (cause.type) {
    case 'rules':
      return `Rules version ${cause.recorded} played it, and this arena plays version ${cause.current}.`;
    case 'strategy':
      return `A changed strategy: the source of ${quotedNames(cause.strategies)} is not the one that was recorded.`;
    case 'chance':
      return (
        `An input other than the seed: ${quotedNames(cause.strategies)} has the recorded source, ` +
        'so look for a file or an environment variable that it reads.'
      );
    case 'sandbox':
      return (
        `${quotedNames(cause.strategies)} was recorded outside the sandbox and played inside it. ` +
        'Math.exp, Math.sin, ** and their kin can differ there in their last digits, and files and the environment are out of reach.'
      );
    case 'scenario':
      return 'Its units were given other strategies than those that were recorded.';
    case 'unknown':
      return 'The rules version and the strategies are the same, so the file was altered or this is a bug in arena.';
  }
}
