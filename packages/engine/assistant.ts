import { castOf } from './cast.ts';
import { Decider } from './decider.ts';
import type { MatchInput, MatchOptions } from './match-input.ts';
import type { DecisionBatch, Decision, Question } from './question.ts';
import { World } from './world.ts';

/** Makes decisions for a match that is played elsewhere, as on another thread. */
export class DecisionWorker {
  private readonly world: World;
  private readonly decider: Decider;

  constructor(input: MatchInput, options: MatchOptions) {
    this.world = new World(castOf(input, options.strategies));
    this.decider = new Decider(this.world, options);
  }

  study({ frame, rewindFloor }: DecisionBatch): void {
    this.world.show(frame);
    this.world.rewindFloor = rewindFloor;
  }

  decide(question: Question): Decision {
    return this.decider.decide(question);
  }
}
