import type { MatchEvent } from '../core/events.ts';
import type { Transition } from '../core/round.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import type { Condition } from './condition.ts';
import type { Scene } from './fields.ts';
import { Matcher, type UntestedTurns } from './matcher.ts';

export interface FindEventsOptions extends Partial<RoundRange> {
  /** Without it, damaged rounds reject. With it, the search goes on after them. */
  readonly onLost?: (lost: RoundRange) => void;
  /** Called when the search ends, with the turns whose traced values the condition needed and the replay lacks. */
  readonly onUntested?: (untested: UntestedTurns) => void;
  /** Awaited before each round is searched. The transition stays valid while that round's events are yielded. */
  readonly onRound?: (transition: Transition) => void | Promise<void>;
}

/** The matching events in order, holding one round at a time. Follow a whole search with `condition.checkNames()`. */
export async function* findEvents(
  replay: ReplayReader,
  condition: Condition,
  options: FindEventsOptions = {},
): AsyncGenerator<MatchEvent> {
  for await (const scenes of findScenes(replay, condition, options)) yield* Array.from(scenes, ({ event }) => event);
}

/** As `findEvents`, but a round at a time, and with the world just after each event. Take all of each round's scenes. */
export async function* findScenes(
  replay: ReplayReader,
  condition: Condition,
  options: FindEventsOptions,
): AsyncGenerator<Iterable<Scene>> {
  const from = Math.max(options.from ?? 0, replay.firstRound);
  const to = Math.min(options.to ?? Infinity, replay.lastRound);
  const matcher = new Matcher(condition, replay.stage, { recordedAt: () => replay.header.trace });
  if (from > to) return;
  const start = Math.max(replay.firstRound, from - condition.warmUpRounds);
  try {
    for await (const transition of replay.transitions({ from: start, to, onLost: options.onLost })) {
      const { round, before } = transition;
      await options.onRound?.(transition);
      if (round.number < from) matcher.pass(round, before);
      else yield matcher.scenes(round, before);
    }
  } finally {
    for (const untested of matcher.untested) options.onUntested?.(untested);
  }
}
