// Feeds a match the rounds of the replay in its input. This runs wherever the match does.
import { ArenaError } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchOptions, RecordedActions } from '../engine/match-input.ts';
import type { PlayedRound } from '../engine/decision.ts';
import type { RecordedRound } from '../engine/recorded-turns.ts';
import { openReplay } from '../replay/open.ts';
import type { Cursor, ReplayReader, Stop } from '../replay/replay.ts';
import { bytesSource } from '../replay/sources.ts';
import { frameDifference } from './frame-difference.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'no-longer-replays': { readonly round: number };
  }
}

export class RecordedRounds {
  readonly #actions: RecordedActions;
  readonly #replay: ReplayReader;
  readonly #cursor: Cursor;

  static async open(actions: RecordedActions): Promise<RecordedRounds> {
    return new RecordedRounds(actions, await openReplay(bytesSource(actions.replay)));
  }

  private constructor(actions: RecordedActions, replay: ReplayReader) {
    this.#actions = actions;
    this.#replay = replay;
    this.#cursor = replay.cursor();
  }

  /** Adds the absent strategies, and gives the recording's abilities to every strategy that has recorded actions. */
  strategies(loaded: MatchOptions['strategies']): MatchOptions['strategies'] {
    const { through, withoutAbilities = [] } = this.#actions;
    const absent = this.#actions.absent.map(({ name }) => name);
    const { stage } = this.#replay;
    const strategies = new Map(loaded);
    for (const name of absent) strategies.set(name, { icon: iconOf(stage, name) });
    const grant = (name: string, abilities: readonly string[]) => {
      const strategy = strategies.get(name);
      // The strategy's own object stays in the chain, as its methods may be inherited.
      if (strategy) strategies.set(name, Object.create(strategy, { abilities: { value: abilities } }) as object);
    };
    for (const { name, abilities, declared } of stage.strategies)
      if (through !== undefined || absent.includes(name)) grant(name, declared ?? abilities);
    for (const name of withoutAbilities) grant(name, []);
    return strategies;
  }

  /** The recorded round, borrowed, or undefined if the match plays that round by itself. */
  async seek(round: number): Promise<RecordedRound | undefined> {
    const { through = 0, repeatsAbsent } = this.#actions;
    const { lastRound, stage } = this.#replay;
    if (round === 0 || round > lastRound || (round > through && !repeatsAbsent)) return undefined;
    return { stage, ...(await this.#cursor.seek(round)) };
  }

  /**
   * Gives a stop if a bot that was asked cannot go on, unless its team forfeits in the recording too. With a question,
   * it throws if the recorded actions have not led to the recorded world, as every later position would be a false one.
   */
  async check({ number, answers, forfeits = [] }: PlayedRound, after: Frame): Promise<Stop | undefined> {
    const isCompared = this.#actions.question && (answers || number === 0) && number >= this.#replay.firstRound;
    if (isCompared && frameDifference((await this.#cursor.seek(number)).after, after)) {
      const problem = `The recorded actions no longer lead to the recorded world, from round ${number} on.`;
      throw new ArenaError('usage', problem, undefined, { kind: 'no-longer-replays', round: number });
    }
    const lost = answers?.forfeits.find(({ team }) => forfeits.every((forfeit) => forfeit.team !== team));
    if (!lost) return undefined;
    const { cause, unit, strategy, message } = lost;
    return {
      cause: cause === 'hang' ? 'hang' : 'crash',
      round: number,
      ...(unit !== undefined && { unit }),
      strategy,
      message,
    };
  }
}

function iconOf({ kinds, strategies }: Stage, name: string): string | undefined {
  return kinds.find(({ strategy }) => strategies[strategy].name === name)?.icon;
}
