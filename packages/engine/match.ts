import type { Frame } from '../core/frame.ts';
import type { Intervention } from '../core/intervention.ts';
import { createTurns, type Ending } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT } from '../core/units.ts';
import { setUpMatch } from './setup.ts';
import { takeCrystal } from './crystals.ts';
import type { PlayedRound } from './decision.ts';
import { History } from './history.ts';
import { intervene } from './interventions.ts';
import type { MatchInput, MatchOptions } from './match-input.ts';
import { endingOf, endRound, place, tickSpawners } from './phases.ts';
import type { RecordedRound } from './recorded-turns.ts';
import { keyOf, RoundDraft } from './round-draft.ts';
import { TurnPhase } from './turns.ts';
import { World } from './world.ts';

/** One match, played a round at a time from round 0. */
export class Match {
  readonly stage: Stage;
  /** The world after the latest round, borrowed. */
  readonly frame: Frame;
  /** Set by the round that ends the match. */
  ending: Ending | undefined;
  private readonly world: World;
  private readonly turnPhase: TurnPhase;
  private readonly history: History | undefined;
  private readonly interventions: readonly Intervention[];
  private readonly turns = createTurns(0);
  private round: RoundDraft | undefined;
  private seed: string;
  private number = 0;

  constructor(input: MatchInput, options: MatchOptions) {
    this.world = new World(setUpMatch(input, options.strategies), (slot) => takeCrystal(this.world, this.round!, slot));
    this.stage = this.world.stage;
    this.frame = this.world.frame;
    this.turnPhase = new TurnPhase(this.world, input, options);
    this.history = History.of(this.world, this.turnPhase.decider.bots);
    this.interventions = input.interventions;
    this.seed = input.seed;
  }

  /** The round is borrowed until the next is played. `recorded` is the same round of the input's `recordedActions`. */
  playRound(recorded?: RecordedRound): PlayedRound {
    const { world, number } = this;
    const changes = this.interventions.filter((change) => change.round === number);
    for (const change of changes) if (change.type === 'seed') this.seed = change.seed;
    const round = new RoundDraft(number, keyOf(this.seed, number), world.columns, world.units.count);
    this.round = round;
    if (number === 0) place(world, round);
    else this.playPhases(round, changes, recorded);
    this.history?.saveSnapshot(number);
    this.ending = this.turnPhase.decider.forfeits.adjustEnding(endingOf(world, number));
    if (this.ending) this.close();
    this.number++;
    return round.publish(this.turns);
  }

  /** Closes the bots. A match that is played to its end does so by itself. */
  close(): void {
    this.turnPhase.decider.bots.close();
  }

  /** Where the match stands, for the report of a crash. */
  whereabouts(): { round: number; unit?: number; strategy?: string } {
    const { units } = this.world;
    const { acting: slot, isPlanning } = this.turnPhase;
    if (slot === NO_UNIT) return { round: this.number };
    const strategy = this.stage.strategies[units.strategy[slot]].name;
    return { round: this.number, ...(!isPlanning && { unit: units.id[slot] }), strategy };
  }

  private playPhases(round: RoundDraft, changes: readonly Intervention[], recorded?: RecordedRound): void {
    const { world, history } = this;
    const { bots, forfeits } = this.turnPhase.decider;
    for (const change of changes) intervene(world, bots, round, change);
    forfeits.openRound(round);
    tickSpawners(world, round);
    const order = this.turnPhase.play(round, recorded);
    if (forfeits.ofRound.length > 0) round.forfeits = forfeits.ofRound;
    endRound(world, round);
    const request = history?.noteAbilities(round, order);
    bots.forgetDead();
    world.close(round.turns.count);
    if (request) history?.rewind(round, request);
  }
}
