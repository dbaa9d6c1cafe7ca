import { traceLevelFor } from '../conditions/condition.ts';
import { Matcher } from '../conditions/matcher.ts';
import { parseCondition } from '../conditions/parse.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { StrategySet } from '../host/strategy-set.ts';
import { recordToBytes } from '../tools/record.ts';
import { runMatch, type MatchEnd, type MatchObserver } from '../tools/run-match.ts';
import { getOrAdd } from './counts.ts';
import type { MatchRecord } from './match-record.ts';
import { Meter } from './meter.ts';
import { rotationOf, teamsOf, type MatchKey, type Plan } from './plan.ts';
import { stoppedRecord, type Played } from './played.ts';

const MOST_TRACE_NAMES = 200;

/** Plays and measures a plan's matches on the calling thread. */
export class PlanPlayer {
  readonly #teamCounts = new Map<number, number>();

  constructor(
    private readonly plan: Plan,
    private readonly strategies: StrategySet,
  ) {}

  async play(key: MatchKey): Promise<Played> {
    if (this.plan.keep && this.plan.where === undefined) return this.#record(key);
    const record = await this.#measure(key);
    // Playing a few matches twice is cheaper than encoding them all.
    return record.kept ? { record, replay: (await this.#record(key)).replay } : { record };
  }

  async #measure(key: MatchKey): Promise<MatchRecord> {
    const condition = this.plan.where === undefined ? undefined : parseCondition(this.plan.where);
    const traceNames = condition?.hasUnseenNames ? new Set<string>() : undefined;
    let kept = false as boolean;
    const search: MatchObserver = ({ stage }) => {
      const matcher = new Matcher(condition!, stage);
      return (round) => {
        kept ||= matcher.feed(round).length > 0;
        if (!traceNames || traceNames.size >= MOST_TRACE_NAMES) return;
        for (const { values = {} } of round.traces.values()) for (const name in values) traceNames.add(name);
      };
    };
    const { measure, recordOf } = metering(key);
    const input = { ...this.#inputOf(key), trace: traceLevelFor(condition) };
    const end = await runMatch(this.strategies, input, condition ? [measure, search] : [measure]);
    return { ...recordOf(end), ...(kept && { kept }), traceNames: traceNames && [...traceNames] };
  }

  async #record(key: MatchKey): Promise<Played> {
    const { measure, recordOf } = metering(key);
    const { result, bytes } = await recordToBytes(this.strategies, this.#inputOf(key), { observers: [measure] });
    return { record: { ...recordOf({ ending: result, stop: result.stop }), kept: true }, replay: bytes };
  }

  #inputOf({ seed, variant }: MatchKey): MatchInput {
    const { scenarios, interventions, trace } = this.plan;
    const scenario = scenarios[variant];
    const input = { scenario, seed: String(seed), interventions, trace };
    if (!this.plan.rotate) return input;
    const teamCount = getOrAdd(this.#teamCounts, variant, () => teamsOf(scenario).length);
    return { ...input, scenario: { ...scenario, rules: { ...scenario.rules, rotate: rotationOf(seed, teamCount) } } };
  }
}

/** An observer for one match, and the function that gives the match's record once it has ended. */
function metering(key: MatchKey) {
  let meter: Meter;
  const measure: MatchObserver = ({ stage, trackFrame }) => {
    const frame = trackFrame();
    meter = new Meter(stage);
    return (round) => meter.add(round, frame);
  };
  const recordOf = ({ ending, stop }: Omit<MatchEnd, 'stage'>) =>
    stop ? stoppedRecord(key, stop) : meter.finish(key, ending);
  return { measure, recordOf };
}
