import type { MatchEvent } from '../../../core/events.ts';
import type { Frame } from '../../../core/frame.ts';
import type { Stage } from '../../../core/stage.ts';
import { printable } from '../../../core/text.ts';
import { RULES_VERSION } from '../../../core/versions.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { MatchResult, ReplayReader } from '../../../replay/replay.ts';
import type { Difference } from '../../../tools/round-difference.ts';
import { recordedFailure, type Cause, type Verdict } from '../../../tools/verify.ts';
import { describeEnding, describeStop } from '../../../words/endings.ts';
import { describeEvent } from '../../../words/events.ts';
import { Voice } from '../../../words/voice.ts';
import { colors } from '../../output.ts';
import { formatFacts } from '../../table.ts';
import { differenceText, indented } from './wording.ts';

/** The last two are the answers to `--never`. */
export type Finding =
  | Verdict
  | { readonly status: 'absent'; readonly lastRound: number }
  | { readonly status: 'occurs'; readonly stage: Stage; readonly event: MatchEvent };

export interface Check {
  readonly file: string;
  readonly replay: ReplayReader;
  /** They name the units of a turn that differs. */
  readonly frames: readonly Frame[];
  readonly finding: Finding;
  /** The strategies whose recorded actions stood in for them. */
  readonly repeated: readonly string[];
  /** The result of the recording that took the file's place. */
  readonly updated?: MatchResult;
}

function hasPassed({ finding: { status }, updated }: Check): boolean {
  return status === 'verified' || status === 'absent' || updated !== undefined;
}

export function checkLines(check: Check): string[] {
  const { file, repeated, updated } = check;
  const [headline, ...details] = findingLines(check);
  if (repeated.length > 0) details.push(`Recorded actions stood in for ${namesText(repeated)}.`);
  const mark = updated ? colors.yellow('↻') : hasPassed(check) ? colors.green('✓') : colors.red('✗');
  return [
    `${mark} ${colors.bold(printable(file))}  ${updated ? 'updated; the old recording ' : ''}${headline}`,
    ...indented(details),
  ];
}

function findingLines({ replay, frames, finding, updated }: Check): string[] {
  const voice = new Voice(replay.stage, 'en', frames);
  const endings = updated && {
    'Old result': describeEnding(voice, replay),
    'New result': describeEnding(voice, { header: replay.header, result: { ...updated, stop: undefined } }),
  };
  switch (finding.status) {
    case 'verified': {
      const rounds = describeRounds({ from: replay.firstRound, to: replay.lastRound });
      return [`verified: ${rounds} as recorded`, ...verifiedRemarks(replay, finding)];
    }
    case 'mismatch':
      return [
        `differs in ${mismatchText(finding.difference)}`,
        formatFacts({ ...mismatchFacts(voice, finding), ...endings }),
      ];
    case 'other-rules': {
      const age = replay.header.rules < RULES_VERSION ? 'an older' : 'a newer';
      const where = `Today's rules part from it in ${mismatchText(finding.difference)}`;
      return [
        `was recorded under ${age} rules version`,
        where,
        formatFacts({ ...mismatchFacts(voice, finding), ...endings }),
      ];
    }
    case 'stopped': {
      const verb = finding.stop.cause === 'hang' ? 'hangs' : 'crashes';
      const headline = finding.reproduced ? `still ${verb}, as recorded` : `${verb}, where the recording does not`;
      return [headline, describeStop(voice, finding.stop)];
    }
    case 'damaged': {
      const problems = finding.integrity.problems.map(printable);
      return ['is damaged, though its intact rounds play as recorded', ...problems, '`arena repair` saves them.'];
    }
    case 'absent':
      return [`the condition never holds, through round ${finding.lastRound}`];
    case 'occurs': {
      const { stage, event } = finding;
      return [`the condition still holds, first in round ${event.round}`, describeEvent(new Voice(stage), event)];
    }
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

function mismatchFacts(voice: Voice, { difference: { turns }, cause }: Extract<Verdict, { cause: Cause }>) {
  const told = (turn: MatchEvent | null) => (turn ? describeEvent(voice, turn) : 'It has no turn.');
  const sides = turns && { Recorded: told(turns.a), Replayed: told(turns.b) };
  return { ...sides, 'Likely cause': causeText(cause) };
}

function causeText(cause: Cause): string {
  switch (cause.type) {
    case 'rules':
      return `Rules version ${cause.recorded} played it, and this arena plays version ${cause.current}.`;
    case 'strategy':
      return `A changed strategy: the source of ${namesText(cause.strategies)} is not the one that was recorded.`;
    case 'chance':
      return (
        `Chance from outside the seed: ${namesText(cause.strategies)} has the recorded source, ` +
        'so look for a file, a variable of the environment or node:crypto that it reads.'
      );
    case 'scenario':
      return '--use gives its units other strategies than those that were recorded.';
    case 'unknown':
      return 'The rules version and the strategies are the same, so the file was altered or this is a bug in arena.';
  }
}

function namesText(names: readonly string[]): string {
  return names.map((name) => `"${printable(name)}"`).join(' and ');
}

export function checkToJson(check: Check) {
  const { file, finding, repeated, updated } = check;
  return {
    file,
    ok: hasPassed(check),
    status: finding.status,
    ...detailsOf(finding),
    ...(repeated.length > 0 && { recordedActions: repeated }),
    ...(updated && { updated: { rounds: updated.rounds, outcome: updated.outcome, winner: updated.winner } }),
  };
}

function detailsOf(finding: Finding): object {
  if ('difference' in finding) {
    const { a, b, turns, ...where } = finding.difference;
    const sides = { recorded: a, replayed: b, ...(turns && { turns: { recorded: turns.a, replayed: turns.b } }) };
    return { ...where, ...sides, cause: finding.cause };
  }
  switch (finding.status) {
    case 'verified':
      return { fixed: finding.fixed };
    case 'stopped':
      return { round: finding.stop.round, stop: finding.stop, reproduced: finding.reproduced };
    case 'damaged':
      return { lost: finding.integrity.lost, problems: finding.integrity.problems };
    case 'occurs':
      return { round: finding.event.round, event: finding.event };
    case 'absent':
      return {};
  }
}
