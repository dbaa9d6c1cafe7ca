// What becomes of a bot that runs out of fuel or cannot go on. docs/rules.md has the rules.
import { OUT_OF_FUEL, ROUNDS_OUT_OF_FUEL, type Forfeit } from '../core/forfeit.ts';
import type { Ending } from '../core/round.ts';
import { TRACE_CAPS } from '../core/trace.ts';
import { BotFailure, type Bots, type OutOfFuel } from './bot.ts';
import type { MatchInput } from './match-input.ts';
import { teamsOnBoard } from './phases.ts';
import type { RoundDraft } from './round-draft.ts';
import { clipped } from './untrusted.ts';
import type { World } from './world.ts';

export class Forfeits {
  /** Those of the round in play, in the order in which they happened. */
  ofRound: Forfeit[] = [];
  /** False while every bot may be asked, which spares each decision the lookups. */
  hasStoppedBots = false;
  private readonly world: World;
  private readonly bots: Bots;
  private readonly isAllowed: boolean;
  private readonly known: readonly Forfeit[];
  /** The known forfeits of this round. */
  private due: readonly Forfeit[] = [];
  /** By `Bots.keyOf`: the message with which a bot's remaining decisions of this round fail. */
  private readonly stopped = new Map<number, string>();
  /** The teams that have run out of fuel in this round. */
  private readonly dryTeams = new Set<number>();
  /** By team: the rounds in which it ran out of fuel. */
  private readonly roundsOutOfFuel = new Map<number, Set<number>>();
  /** The teams that were on the board as this round's turns began. */
  private contenders: readonly number[] = [];
  private round = 0;

  constructor(world: World, bots: Bots, { forfeit = false, knownForfeits = [] }: MatchInput) {
    this.world = world;
    this.bots = bots;
    this.isAllowed = forfeit;
    this.known = forfeit ? knownForfeits : [];
  }

  /** Takes the teams that forfeited in the round before off the board. */
  openRound({ number, opening }: RoundDraft): void {
    const { world } = this;
    const { units, stage, frame } = world;
    for (const team of new Set(this.ofRound.map((forfeit) => forfeit.team))) {
      world.rewindFloor = number;
      for (let slot = 0; slot < units.count; slot++) {
        if (units.team[slot] !== team || units.hp[slot] === 0) continue;
        world.apply({ type: 'remove', unit: units.id[slot], forfeit: true }, opening);
      }
      stage.spawners.forEach((owner, spawner) => {
        if (owner.team !== team || frame.spawners.active[spawner] === 0) return;
        world.apply({ type: 'spent', spawner, forfeit: true }, opening);
      });
    }
    this.round = number;
    this.ofRound = [];
    // Clearing even an empty map leaves garbage that only a full collection frees, which adds up in a long match.
    if (this.stopped.size > 0) this.stopped.clear();
    if (this.dryTeams.size > 0) this.dryTeams.clear();
    this.due = this.known.filter(({ round }) => round === number);
    this.hasStoppedBots = this.due.length > 0;
    if (this.isAllowed) this.contenders = teamsOnBoard(world, Infinity);
  }

  /** Whether the team of the unit in `slot` is out of fuel, or this round is known to end its bot. */
  mayStop(slot: number): boolean {
    if (!this.hasStoppedBots) return false;
    return this.dryTeams.has(this.world.units.team[slot]) || this.due.some((forfeit) => this.isOf(forfeit, slot));
  }

  /**
   * If the bot of the unit in `slot` is not to be asked, the message to fail with. `unit` is the id of the unit that
   * is about to decide, and is absent for a plan.
   */
  whyStopped(slot: number, unit?: number): string | undefined {
    const message = this.stopped.get(this.bots.keyOf(slot));
    if (message !== undefined) return message;
    const known = this.due.find((forfeit) => this.isOf(forfeit, slot) && (forfeit.unit ?? unit) === unit);
    if (known) return this.record(slot, known, known.unit);
    return this.dryTeams.has(this.world.units.team[slot]) ? OUT_OF_FUEL : undefined;
  }

  /** Stops the bot for the rest of the round, or its whole team if fuel ran out, and returns the message. Without forfeits, a `BotFailure` is thrown again, and stops the match. */
  stop(slot: number, unit: number | undefined, reason: BotFailure | OutOfFuel): string {
    if (reason instanceof BotFailure) {
      if (!this.isAllowed) throw reason;
      return this.record(slot, reason, unit);
    }
    const team = this.world.units.team[slot];
    const rounds = this.runDry(team);
    if (!this.isAllowed || rounds.size !== ROUNDS_OUT_OF_FUEL) return OUT_OF_FUEL;
    const [first, second, third] = rounds;
    const message = `It ran out of fuel in rounds ${first}, ${second} and ${third}.`;
    return this.record(slot, { cause: 'fuel', message }, unit);
  }

  /** Fails the team's remaining decisions of this round, and gives the rounds in which that has happened. */
  runDry(team: number): ReadonlySet<number> {
    const rounds = this.roundsOutOfFuel.get(team) ?? new Set<number>();
    this.roundsOutOfFuel.set(team, rounds.add(this.round));
    this.dryTeams.add(team);
    this.hasStoppedBots = true;
    return rounds;
  }

  /** A team that forfeits in the last round of its match still loses, and its last rival wins. */
  adjustEnding(ending: Ending | undefined): Ending | undefined {
    if (!ending || this.ofRound.length === 0) return ending;
    const isRival = (team: number) => this.ofRound.every((forfeit) => forfeit.team !== team);
    const survivors = teamsOnBoard(this.world, Infinity).filter(isRival);
    if (survivors.length > 1) return ending;
    const last = survivors.length === 1 ? survivors : this.contenders.filter(isRival);
    return last.length === 1 ? { outcome: 'win', winner: last[0] } : { outcome: 'draw', winner: null };
  }

  private isOf({ team, strategy }: Forfeit, slot: number): boolean {
    const { units, stage } = this.world;
    return team === units.team[slot] && strategy === stage.strategies[units.strategy[slot]].name;
  }

  private record(slot: number, reason: Pick<Forfeit, 'cause' | 'message'>, unit: number | undefined): string {
    const { units, stage } = this.world;
    const message = clipped(reason.message, TRACE_CAPS.textLength);
    this.ofRound.push({
      team: units.team[slot],
      strategy: stage.strategies[units.strategy[slot]].name,
      round: this.round,
      cause: reason.cause,
      message,
      ...(unit !== undefined && { unit }),
    });
    this.bots.retire(slot);
    const failure = reason.cause === 'fuel' ? OUT_OF_FUEL : message;
    this.stopped.set(this.bots.keyOf(slot), failure);
    this.hasStoppedBots = true;
    return failure;
  }
}
