// Holds a bot that runs on the match's own thread to a contest's rules: its round time, and the blame for a hang.
import type { Forfeit } from '../core/forfeit.ts';
import type { Bot } from '../engine/bot.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Heartbeat } from './heartbeat.ts';
import { RoundClock, Stopwatch, systemThreadId } from './round-clock.ts';

export interface Seat {
  readonly strategy: string;
  /** The strategy's place in the list that the heartbeat's watcher has too. */
  readonly index: number;
  readonly team: number;
  readonly roundSeconds: number;
}

/** Watches the bots of one match. */
export class BotWatch {
  readonly #heartbeat: Heartbeat;
  readonly #input: MatchInput;
  readonly #stopwatch = new Stopwatch();
  readonly #clocks = new Map<number, RoundClock>();

  constructor(heartbeat: Heartbeat, input: MatchInput) {
    this.#heartbeat = heartbeat;
    this.#input = input;
    heartbeat.threadId = systemThreadId();
  }

  /** Its decisions are never shared among threads, as one clock must see them all. */
  watch(bot: Bot, { strategy, index, team, roundSeconds }: Seat): Bot {
    const [heartbeat, stopwatch] = [this.#heartbeat, this.#stopwatch];
    const blamed = this.#input.forfeit ? team : undefined;
    const clock = this.#clocks.get(team) ?? new RoundClock(roundSeconds);
    this.#clocks.set(team, clock);
    /** Used between decisions, where nothing may be thrown. */
    let owedMs = 0;

    function enter(unit?: number): void {
      clock.startRound(heartbeat.round);
      heartbeat.answerFor(blamed, clock.leftMs - owedMs, roundSeconds);
      heartbeat.enter(index, unit);
      stopwatch.start();
    }
    function leave(): void {
      owedMs += stopwatch.elapsedMs();
      heartbeat.leave();
      heartbeat.answerFor(undefined);
    }
    function pay(): void {
      leave();
      const ms = owedMs;
      owedMs = 0;
      clock.spend(ms);
    }

    // A stall while memories are copied is a forfeit without a unit. It must not stall again if the bot has no turn left.
    const isOwn = (forfeit: Forfeit) => forfeit.team === team && forfeit.strategy === strategy;
    const stalledIn = this.#input.knownForfeits?.find((forfeit) => isOwn(forfeit) && forfeit.unit === undefined)?.round;
    function copying<Args extends unknown[]>(call: (...args: Args) => unknown) {
      return (...args: Args) => {
        if (heartbeat.round >= (stalledIn ?? Infinity)) return undefined;
        enter();
        try {
          return call(...args);
        } finally {
          leave();
        }
      };
    }

    return {
      startRound: bot.startRound?.bind(bot),
      plan:
        bot.plan &&
        ((context) => {
          enter();
          try {
            bot.plan!(context);
          } finally {
            pay();
          }
        }),
      decide(context) {
        enter(context.id);
        try {
          return bot.decide(context);
        } finally {
          pay();
        }
      },
      fuel: bot.fuel?.bind(bot),
      locate: (error) => bot.locate(error),
      memoryOf: copying((unit: number) => bot.memoryOf(unit)),
      setMemory: copying((unit: number, memory: unknown) => bot.setMemory(unit, memory)),
      teamMemory: bot.teamMemory && copying(() => bot.teamMemory!()),
      saveMemories: copying(() => bot.saveMemories()),
      restoreMemories: copying((saved: unknown, keeps: boolean) => bot.restoreMemories(saved, keeps)),
      close: bot.close?.bind(bot),
    };
  }
}
