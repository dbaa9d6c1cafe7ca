import { printable } from '../core/text.ts';
import type { MatchResult, Replay, Stop } from '../replay/replay.ts';
import type { Voice } from './voice.ts';

export function describeOutcome(
  voice: Voice,
  { outcome, winner, rounds }: Pick<MatchResult, 'outcome' | 'winner' | 'rounds'>,
): string {
  return voice.say(`outcome.${outcome}`, { rounds, team: winner === null ? '' : voice.team(winner) });
}

/** As `describeOutcome`, but a clip that leaves out the end of its match does not say that the match was stopped. */
export function describeEnding(voice: Voice, { header, result }: Pick<Replay, 'header' | 'result'>): string {
  const isCut = header.clip && result.outcome === 'stopped' && !result.stop;
  return isCut ? voice.say('outcome.clip', { rounds: result.rounds }) : describeOutcome(voice, result);
}

export function describeStop(voice: Voice, { cause, round, unit, strategy, message }: Stop): string {
  const sentences = [voice.say(`stop.${cause}`, { round })];
  if (unit !== undefined) {
    sentences.push(strategy ? voice.say('stop.strategy', { unit, strategy }) : voice.say('stop.unit', { unit }));
  }
  if (message) sentences.push(printable(message));
  return sentences.join(voice.say('sentence.separator'));
}
