// The thread on which a batch's matches are played.
import { parentPort } from 'node:worker_threads';
import { traceLevelFor } from '../conditions/condition.ts';
import { Matcher } from '../conditions/matcher.ts';
import { parseCondition } from '../conditions/parse.ts';
import { ArenaError, messageOf } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { serveRequests } from '../host/pool-thread.ts';
import type { Heartbeat } from '../host/heartbeat.ts';
import type { StrategySet } from '../host/strategy-set.ts';
import { contestRulesIn } from '../tools/contest.ts';
import { recordToBytes } from '../tools/record.ts';
import { runMatch, type MatchEnd, type MatchObserver } from '../tools/run-match.ts';
import { MatchScenarios } from './match-scenario.ts';
import { stoppedRecord, type MatchRecord, type PlayedMatch } from './match-record.ts';
import { MatchMeter } from './meter.ts';
import type { MatchKey, BatchInput } from './input.ts';
import type { GroupRequest, LoadReply, PoolRequest } from './pool.ts';

const MOST_TRACE_NAMES = 200;

/** Plays and measures a batch's matches on the calling thread. */
class BatchMatchRunner {
  knownForfeits: MatchInput['knownForfeits'];
  readonly #scenarios: MatchScenarios;

  constructor(
    private readonly input: BatchInput,
    private readonly strategies: StrategySet,
  ) {
    this.#scenarios = new MatchScenarios(input);
  }

  async play(key: MatchKey): Promise<PlayedMatch> {
    this.strategies.narrowTo(key.seating?.strategies);
    if (key.seating?.replayWith || (this.input.keep && this.input.where === undefined)) return this.#record(key);
    const record = await this.#measure(key);
    // Playing a few matches twice is cheaper than encoding them all.
    return record.kept ? { record, replay: (await this.#record(key)).replay } : { record };
  }

  async #measure(key: MatchKey): Promise<MatchRecord> {
    const condition = this.input.where === undefined ? undefined : parseCondition(this.input.where);
    const traceNames = condition?.hasUnseenNames ? new Set<string>() : undefined;
    let kept = false as boolean;
    let matcher: Matcher | undefined;
    const search: MatchObserver = ({ stage }) => {
      matcher = new Matcher(condition!, stage);
      return (round) => {
        kept ||= matcher!.feed(round).length > 0;
        if (!traceNames || traceNames.size >= MOST_TRACE_NAMES) return;
        for (const { values = {} } of round.traces.values()) for (const name in values) traceNames.add(name);
      };
    };
    const { measure, recordOf } = metering(key);
    const match = { ...(await this.#inputOf(key)), trace: traceLevelFor(condition) };
    const end = await runMatch(this.strategies, match, condition ? [measure, search] : [measure]);
    const untested = !kept && matcher?.untested.length ? true : undefined;
    return { ...recordOf(end), ...(kept && { kept }), untested, traceNames: traceNames && [...traceNames] };
  }

  async #record(key: MatchKey): Promise<PlayedMatch> {
    const { measure, recordOf } = metering(key);
    const { result, bytes } = await recordToBytes(this.strategies, await this.#inputOf(key), { observers: [measure] });
    return { record: { ...recordOf({ ending: result, stop: result.stop }), kept: true }, replay: bytes };
  }

  async #inputOf(key: MatchKey): Promise<MatchInput> {
    const { interventions, trace } = this.input;
    await this.strategies.load();
    return {
      scenario: this.#scenarios.of(key, this.strategies.signatures),
      seed: key.seating?.dice ?? String(key.seed),
      interventions,
      trace,
      ...contestRulesIn(this.input),
      knownForfeits: this.knownForfeits ?? key.seating?.replayWith,
    };
  }
}

/** An observer for one match, and the function that gives the match's record once it has ended. */
function metering(key: MatchKey) {
  let meter: MatchMeter;
  const measure: MatchObserver = ({ stage, trackFrame }) => {
    const frame = trackFrame();
    meter = new MatchMeter(stage, key);
    return (round) => meter.add(round, frame);
  };
  const recordOf = ({ ending, stop }: Omit<MatchEnd, 'stage'>) =>
    stop ? stoppedRecord(key, stop) : meter.finish(ending);
  return { measure, recordOf };
}

let runner: BatchMatchRunner;

async function playGroup(
  { input, matches, knownForfeits }: GroupRequest,
  strategies: StrategySet,
  heartbeat: Heartbeat,
) {
  if (input) runner = new BatchMatchRunner(input, strategies);
  runner.knownForfeits = knownForfeits;
  const played: PlayedMatch[] = [];
  for (const [index, match] of matches.entries()) {
    heartbeat.match = index;
    heartbeat.round = 0;
    try {
      played.push(await runner.play(match));
    } catch (error) {
      const stop = { cause: 'crash', round: heartbeat.round, message: messageOf(error) } as const;
      played.push({ record: stoppedRecord(match, stop) });
    }
  }
  return played;
}

async function load(name: string, strategies: StrategySet): Promise<LoadReply> {
  try {
    strategies.narrowTo([name]);
    await strategies.load();
    return { signature: strategies.signatures.find((signature) => signature.name === name)! };
  } catch (error) {
    if (error instanceof ArenaError) return { problem: error.message };
    throw error;
  }
}

serveRequests<PoolRequest>(async (request, strategies, heartbeat) => {
  const reply = 'load' in request ? load(request.load, strategies) : playGroup(request, strategies, heartbeat);
  parentPort!.postMessage(await reply);
});
