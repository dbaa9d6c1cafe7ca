import { Matcher } from '../conditions/matcher.ts';
import { parseCondition } from '../conditions/parse.ts';
import { messageOf } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { Match } from '../engine/match.ts';
import type { StrategySet } from '../host/strategy-set.ts';
import { localRunner, strategiesWith } from '../tools/match-runner.ts';
import { recordToBytes } from '../tools/record.ts';
import { getOrAdd } from './counts.ts';
import type { MatchRecord } from './match-record.ts';
import { Meter } from './meter.ts';
import { rotationOf, teamsOf, type MatchKey, type Plan } from './plan.ts';
import { stoppedRecord, type Played } from './played.ts';
import type { Position } from './thread-messages.ts';

const MOST_TRACE_NAMES = 200;

/** Plays and measures a plan's matches on the calling thread. */
export class PlanPlayer {
  readonly #teamCounts = new Map<number, number>();

  constructor(
    private readonly plan: Plan,
    private readonly strategies: StrategySet,
    private readonly position: Position,
  ) {}

  async play(key: MatchKey): Promise<Played> {
    try {
      if (this.plan.keep && this.plan.where === undefined) return await this.#record(key);
      const record = this.#measure(key);
      // Playing a few matches twice is cheaper than encoding them all.
      return record.kept ? { record, replay: (await this.#record(key)).replay } : { record };
    } catch (error) {
      const stop = { cause: 'crash', round: this.position.round, message: messageOf(error) } as const;
      return { record: stoppedRecord(key, stop) };
    }
  }

  #measure(key: MatchKey): MatchRecord {
    const condition = this.plan.where === undefined ? undefined : parseCondition(this.plan.where);
    const input = { ...this.#inputOf(key), trace: condition ? this.plan.trace : 'basic' };
    const { strategies, position } = this;
    position.round = 0;
    const match = new Match(input, { strategies: strategiesWith(strategies.start()), locate: strategies.locate });
    const meter = new Meter(match.stage);
    const matcher = condition && new Matcher(condition, match.stage);
    const traceNames = condition?.hasUnseenNames ? new Set<string>() : undefined;
    let kept = false;
    while (!match.ending) {
      const round = match.playRound();
      meter.add(round, match.frame);
      kept ||= matcher !== undefined && matcher.feed(round).length > 0;
      if (traceNames && traceNames.size < MOST_TRACE_NAMES) {
        for (const { values = {} } of round.traces.values()) for (const name in values) traceNames.add(name);
      }
      position.round = round.number + 1;
    }
    return { ...meter.finish(key, match.ending), ...(kept && { kept }), traceNames: traceNames && [...traceNames] };
  }

  async #record(key: MatchKey): Promise<Played> {
    const { strategies, position } = this;
    position.round = 0;
    const runner = localRunner(strategies.start(), { locate: strategies.locate });
    let meter: Meter | undefined;
    const { result, bytes } = await recordToBytes(runner, this.#inputOf(key), {
      onRound(round, after, stage) {
        (meter ??= new Meter(stage)).add(round, after);
        position.round = round.number + 1;
      },
    });
    const record = result.stop ? stoppedRecord(key, result.stop) : meter!.finish(key, result);
    return { record: { ...record, kept: true }, replay: bytes };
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
