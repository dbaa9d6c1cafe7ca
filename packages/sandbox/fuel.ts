import type { TeamFuel } from '../core/round.ts';

/** A team gets this part of its fuel again for each of its living units. */
const UNITS_PER_FUEL = 20;

/** One team's fuel in one match. All of its sandboxed bots draw on it. */
export class FuelTank {
  /** For the round in play. */
  left = 0;
  private readonly fuel: number;
  private round = 0;
  private given = 0;
  /** Spent after a round's turns, and taken from the next round. */
  private owed = 0;
  private earlier = { used: 0, peak: 0 };

  /** `fuel` is `Infinity` for a match without fuel. */
  constructor(fuel: number) {
    this.fuel = fuel;
  }

  startRound(round: number, teamSize: number): void {
    if (round === this.round) return;
    this.earlier = this.usage();
    this.round = round;
    this.given = this.fuel + Math.floor((this.fuel * teamSize) / UNITS_PER_FUEL);
    this.left = Math.max(0, this.given - this.owed);
    this.owed = 0;
  }

  owe(steps: number): void {
    this.owed += steps;
  }

  /** The round of a forfeit is left out, as playing it again may skip the decision in which the bot failed. */
  report(team: number, roundOfForfeit?: number): TeamFuel {
    return { team, ...(roundOfForfeit === this.round ? this.earlier : this.usage()) };
  }

  private usage(): Omit<TeamFuel, 'team'> {
    const { earlier, given } = this;
    const used = given - this.left;
    return { used: earlier.used + used, peak: Math.max(earlier.peak, Math.ceil((100 * used) / Math.max(1, given))) };
  }
}

/** The tanks of a match's teams. */
export class MatchFuel {
  private readonly fuel: number;
  private readonly tanks = new Map<number, FuelTank>();

  constructor(fuel = Infinity) {
    this.fuel = fuel;
  }

  tankOf(team: number): FuelTank {
    if (!this.tanks.has(team)) this.tanks.set(team, new FuelTank(this.fuel));
    return this.tanks.get(team)!;
  }

  /** See `MatchOptions.fuelUsed`. */
  readonly report = (forfeits: readonly { readonly team: number; readonly round: number }[]): TeamFuel[] => {
    const tanks = this.fuel === Infinity ? [] : [...this.tanks].sort(([a], [b]) => a - b);
    return tanks.map(([team, tank]) => tank.report(team, forfeits.find((forfeit) => forfeit.team === team)?.round));
  };
}
