import type { MatchEvent } from '../core/events.ts';
import { eventsOf } from '../core/round-events.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { countOf } from '../core/text.ts';
import { teamOfUnit } from '../reading/event-facts.ts';
import type { MatchResult } from '../replay/replay.ts';
import { describeForfeit, describeForfeits, describeOutcome, describeStop } from '../words/endings.ts';
import { describeEvent } from '../words/events.ts';
import { Voice } from '../words/voice.ts';

export interface Message {
  readonly text: string;
  readonly tone: 'grave' | 'plain' | 'closing';
  /** Of the unit that it is about. */
  readonly team?: number;
}

const MOST_EVENTS_A_ROUND = 10;
const MOST_ROUNDS_KEPT = 200;
const [GRAVE, RARE, COMMON, ROUTINE] = [0, 1, 2, 3];

function rankOf(event: MatchEvent): number {
  switch (event.type) {
    case 'death':
    case 'rewind':
      return GRAVE;
    case 'fail':
      return event.reason === 'error' || event.reason === 'illegal' ? GRAVE : ROUTINE;
    case 'attack':
    case 'heal':
      return COMMON;
    case 'spawn':
      return event.round === 0 ? ROUTINE : COMMON;
    case 'move':
    case 'idle':
    case 'spawner':
      return ROUTINE;
    default:
      return RARE;
  }
}

/** A round in a few lines: what matters most, in the order in which it happened. Steps show only when all fit. */
export function messagesOf(stage: Stage, transition: Transition): Message[] {
  const ranks: { event: MatchEvent; order: number }[][] = [[], [], [], []];
  const voice = Voice.ofRound(stage, transition);
  let count = 0;
  let closing = '';
  for (const event of eventsOf(stage, transition)) {
    if (event.type === 'round') closing = describeEvent(voice, event);
    else {
      const rank = ranks[rankOf(event)];
      if (rank.length < MOST_EVENTS_A_ROUND) rank.push({ event, order: count });
      count++;
    }
  }
  const told = (count > MOST_EVENTS_A_ROUND ? ranks.slice(0, ROUTINE) : ranks).flat().slice(0, MOST_EVENTS_A_ROUND);
  const untold = count - told.length;
  return [
    ...told
      .sort((a, b) => a.order - b.order)
      .map(({ event }): Message => {
        const tone = rankOf(event) === GRAVE ? 'grave' : 'plain';
        return { text: describeEvent(voice, event), tone, team: teamIn(event, transition) };
      }),
    ...(transition.round.forfeits ?? []).map((forfeit): Message => ({
      text: describeForfeit(voice, forfeit),
      tone: 'grave',
      team: forfeit.team,
    })),
    { text: untold > 0 ? `${closing} (${countOf(untold, 'more event')})` : closing, tone: 'closing' },
  ];
}

function teamIn(event: MatchEvent, transition: Transition): number | undefined {
  if ('team' in event) return event.team;
  return 'unit' in event ? teamOfUnit(transition, event.unit) : undefined;
}

/** The messages of the rounds that have been on screen. */
export class MessageLog {
  readonly #rounds = new Map<number, readonly Message[]>();

  constructor(private readonly stage: Stage) {}

  /** The last `count` messages up to and including those of `transition`. */
  upTo(transition: Transition, count: number): Message[] {
    const now = transition.round.number;
    if (!this.#rounds.has(now)) this.#rounds.set(now, messagesOf(this.stage, transition));
    const [oldest] = this.#rounds.keys();
    if (this.#rounds.size > MOST_ROUNDS_KEPT && oldest !== now) this.#rounds.delete(oldest);
    return [...this.#rounds]
      .filter(([round]) => round <= now)
      .sort(([a], [b]) => a - b)
      .flatMap(([, messages]) => messages)
      .slice(-count);
  }
}

/** The outcome, the forfeits, and what cut the match short if anything did. */
export function endingLines(stage: Stage, result: MatchResult): string[] {
  const voice = new Voice(stage);
  return [
    describeOutcome(voice, result),
    ...describeForfeits(voice, result),
    ...(result.stop ? [describeStop(voice, result.stop)] : []),
  ];
}
