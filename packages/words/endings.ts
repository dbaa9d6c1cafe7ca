import type { AbilityClaim } from '../core/ability-claims.ts';
import type { Forfeit } from '../core/forfeit.ts';
import { printable } from '../core/text.ts';
import type { MatchResult, ReplayReader, Stop } from '../replay/replay.ts';
import { forfeitText } from './problems.ts';
import type { Voice } from './voice.ts';

export function describeOutcome(
  voice: Voice,
  { outcome, winner, rounds }: Pick<MatchResult, 'outcome' | 'winner' | 'rounds'>,
): string {
  return voice.say(`outcome.${outcome}`, { rounds, team: winner === null ? '' : voice.team(winner) });
}

type Ended = Pick<ReplayReader, 'header' | 'result'>;

/** Such a clip has the outcome `stopped`, though nothing stopped its match. */
export function isClippedBeforeEnd({ header, result }: Ended): boolean {
  return header.clip !== undefined && result.outcome === 'stopped' && !result.stop;
}

/** As `describeOutcome`, for a replay that may be a clip. */
export function describeEnding(voice: Voice, replay: Ended): string {
  const { result } = replay;
  return isClippedBeforeEnd(replay)
    ? voice.say('outcome.clip', { rounds: result.rounds })
    : describeOutcome(voice, result);
}

export function describeStop(voice: Voice, { cause, round, unit, strategy, message }: Stop): string {
  const sentences = [voice.say(`stop.${cause}`, { round })];
  if (unit !== undefined) {
    sentences.push(strategy ? voice.say('stop.strategy', { unit, strategy }) : voice.say('stop.unit', { unit }));
  }
  if (message) sentences.push(printable(message));
  return sentences.join(voice.say('sentence.separator'));
}

export function describeForfeit(voice: Voice, { team, strategy, round, cause, message }: Forfeit): string {
  const reason = voice.say(`forfeit.${cause}`, { strategy });
  const sentence = voice.say('forfeit', { team: voice.team(team), round, reason });
  return [sentence, forfeitText(message, voice.language)].filter(Boolean).join(voice.say('sentence.separator'));
}

/** A line for each forfeit of a match. */
export function describeForfeits(voice: Voice, { forfeits = [] }: Pick<MatchResult, 'forfeits'>): string[] {
  return forfeits.map((forfeit) => describeForfeit(voice, forfeit));
}

export function describeClaim({ strategy, brought, withheld }: AbilityClaim): string {
  const [what, names] =
    brought.length > 0
      ? ['brought abilities of its own', brought]
      : ['declared abilities that its seat does not grant', withheld];
  return printable(`${strategy} ${what}: ${names.join(', ')}.`);
}
