import { defineStrategy, type View } from '../engine/strategy.ts';
import { bestStrike, nearEnemies, selfCare } from './shared/combat.ts';
import { exponential, hundredths } from './shared/numbers.ts';
import { type Option, SCORE_PARAMS, SCORE_RANGES, Scorer, traceOptions } from './shared/options.ts';
import type { ScoutMemory } from './shared/scouting.ts';

interface Memory extends ScoutMemory {
  temperature?: number;
}

interface Trial {
  readonly proposal: Option;
  readonly change: number;
  readonly chance: number;
  readonly roll: number;
  readonly accepted: boolean;
}

const TEMPERATURE = { min: 0.001, max: 1_000_000 };

/** Simulated annealing: tries random steps, and takes a worse one with a chance that falls as it cools. */
export const annealer = defineStrategy({
  icon: '火',
  abilities: ['temper'],
  params: {
    /** At its first decision. A step that is worse by this much is taken about one time in three. */
    startTemperature: 8,
    /** Each decision multiplies the temperature by this. */
    cooling: 0.95,
    /** It cools no further than this. */
    minTemperature: 0.1,
    /** The most steps that it tries in one turn before it stays where it is. */
    proposals: 4,
    ...SCORE_PARAMS,
  },
  ranges: {
    startTemperature: TEMPERATURE,
    cooling: { min: 0, max: 1 },
    minTemperature: TEMPERATURE,
    proposals: { min: 1, max: 8, integer: true },
    ...SCORE_RANGES,
  },
  memory: (): Memory => ({}),

  decide(view) {
    const { startTemperature, cooling, minTemperature, proposals } = view.params;
    const temperature = Math.max(minTemperature, view.memory.temperature ?? startTemperature);
    view.memory.temperature = temperature * cooling;
    view.trace.value('temperature', temperature);

    const enemies = nearEnemies(view);
    const care = selfCare(view, enemies[0]);
    if (care) return care;

    const scorer = new Scorer(view, enemies);
    const current = scorer.stay(bestStrike(view, enemies));
    const untried = scorer.steps();
    const trials: Trial[] = [];
    while (untried.length > 0 && trials.length < proposals && !trials.at(-1)?.accepted) {
      const [proposal] = untried.splice(view.dice.below(untried.length), 1);
      trials.push(metropolis(current, proposal, temperature, view.dice.random()));
    }

    const last = trials.at(-1);
    const chosen = last?.accepted ? last.proposal : current;
    traceOptions(view, [current, ...trials.map((trial) => trial.proposal)], chosen);
    if (last) traceTrial(view, last);
    return chosen.score < current.score ? { ...chosen.action, why: 'explore' } : chosen.action;
  },
});

/** The Metropolis rule: a step that is no worse is always taken, and a worse one with chance e^(change / T). */
function metropolis(current: Option, proposal: Option, temperature: number, roll: number): Trial {
  const change = hundredths(proposal.score - current.score);
  const chance = change >= 0 ? 1 : exponential(change / temperature);
  return { proposal, change, chance, roll, accepted: roll < chance };
}

function traceTrial({ trace }: View, { proposal, change, chance, roll, accepted }: Trial): void {
  trace.value('proposal', `${proposal.at.x},${proposal.at.y}`);
  trace.value('change', change);
  trace.value('chance', chance);
  trace.value('roll', roll);
  trace.value('accepted', accepted);
}
