import { ArenaError, messageOf } from '../core/errors.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { Frame } from '../core/frame.ts';
import type { Ending } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { BotFailure } from '../engine/bot.ts';
import type { PlayedRound } from '../engine/decision.ts';
import type { RecordedRound } from '../engine/recorded-turns.ts';
import type { MatchInput, MatchOptions } from '../engine/match-input.ts';
import { Match } from '../engine/match.ts';
import type { Strategy, StrategyTraits } from '../engine/strategy.ts';
import type { Stop, StrategyStamp } from '../replay/replay.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import { BUILT_IN_STRATEGIES } from '../strategies/built-in.ts';
import type { ContestRules } from './contest.ts';
import type { RecordedRounds } from './recorded-actions.ts';

/** The last step of a match says how it ended. One that hangs or crashes ends with a `stop` and no round. */
export type Step =
  | { readonly round: PlayedRound; readonly ending?: Ending; readonly stop?: undefined }
  | { readonly round?: undefined; readonly ending?: undefined; readonly stop: Stop };

export interface RunningMatch {
  readonly stage: Stage;
  /** From round 0. Each round is borrowed until the next is asked for; leaving the loop early ends the match. */
  readonly steps: AsyncIterable<Step> | Iterable<Step>;
  /** The engine's own frame, if the match plays on this thread. */
  readonly frame?: Frame;
  /** Waits for any promises that strategies started in the last round. Gives a stop if one of them was rejected. */
  readonly settle?: () => Promise<Stop | undefined> | undefined;
}

/** Plays matches with a fixed set of strategies: here, or on a thread that can be stopped when one hangs. */
export interface MatchRunner {
  /** The users' strategies that it has loaded. */
  readonly stamps: readonly StrategyStamp[];
  /** Every strategy that it can play, for checking a scenario. */
  readonly signatures: readonly StrategySignature[];
  /** The rules that its bots were loaded for. Without them, a replay's own hold. */
  readonly rules?: ContestRules;
  play(input: MatchInput): Promise<RunningMatch>;
}

export interface UserStrategy extends StrategyStamp {
  readonly strategy: Strategy;
}

const PAWN: StrategySignature = { name: 'pawn', params: {} };

/** A user's strategy takes the place of a built-in one of the same name. */
export function strategiesWith(users: readonly UserStrategy[]): Map<string, Strategy> {
  return new Map([...BUILT_IN_STRATEGIES, ...users.map(({ name, strategy }) => [name, strategy] as const)]);
}

export function signaturesOf(strategies: ReadonlyMap<string, StrategyTraits>): StrategySignature[] {
  return [
    PAWN,
    ...[...strategies].map(([name, { params = {}, ranges, abilities }]) => ({ name, params, ranges, abilities })),
  ];
}

/** Plays on the calling thread. */
export function localRunner(
  users: readonly UserStrategy[] = [],
  options: Omit<MatchOptions, 'strategies'> = {},
): MatchRunner {
  const strategies = strategiesWith(users);
  return {
    stamps: users.map(({ name, hash }) => ({ name, hash })),
    signatures: signaturesOf(strategies),
    play: (input) => startLocalMatch(input, { ...options, strategies }),
  };
}

/** `beforeRound` is given the number of each round that is about to be played. */
export async function startLocalMatch(
  input: MatchInput,
  options: MatchOptions,
  beforeRound?: (round: number) => void,
): Promise<RunningMatch> {
  const actions = input.recordedActions;
  const rounds = actions && (await (await import('./recorded-actions.ts')).RecordedRounds.open(actions));
  const match = new Match(input, rounds ? { ...options, strategies: rounds.strategies(options.strategies) } : options);
  const forfeits: Forfeit[] = [];

  function play(number: number, recorded?: RecordedRound): Step {
    beforeRound?.(number);
    const step = nextStep(match, recorded);
    if (step.round?.forfeits) forfeits.push(...step.round.forfeits);
    const fuel = step.ending && options.fuelUsed?.(forfeits);
    return step.ending && fuel?.length ? { ...step, ending: { ...step.ending, fuel } } : step;
  }

  function* steps(): Generator<Step> {
    try {
      for (let number = 0; !match.ending; number++) {
        const step = play(number);
        yield step;
        if (step.stop) return;
      }
    } finally {
      match.close();
    }
  }

  async function* recordedSteps(from: RecordedRounds): AsyncGenerator<Step> {
    try {
      for (let number = 0; !match.ending; number++) {
        const step = play(number, await from.seek(number));
        const stop = step.stop ?? (await from.check(step.round, match.frame));
        if (stop) return yield { stop };
        yield step;
      }
    } finally {
      match.close();
    }
  }

  return { stage: match.stage, steps: rounds ? recordedSteps(rounds) : steps(), frame: match.frame };
}

function nextStep(match: Match, recorded?: RecordedRound): Step {
  try {
    return { round: match.playRound(recorded), ending: match.ending };
  } catch (error) {
    if (error instanceof ArenaError) throw error;
    const cause = error instanceof BotFailure && error.cause === 'hang' ? 'hang' : 'crash';
    const logs = error instanceof BotFailure ? error.logs : [];
    return { stop: { cause, ...match.whereabouts(), message: messageOf(error), ...(logs.length > 0 && { logs }) } };
  }
}
