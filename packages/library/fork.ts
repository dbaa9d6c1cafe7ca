import { Seeds } from '../batch/seeds.ts';
import { optionError } from '../core/errors.ts';
import type { Intervention } from '../core/intervention.ts';
import { keepRecording } from '../host/record-file.ts';
import { withReplayFile } from '../host/replay-file.ts';
import type { ByteSink, MatchResult } from '../replay/replay.ts';
import { readChanges, type WrittenChanges } from '../tools/fork-changes.ts';
import { forkedInput, forkPoint, forkReplay, inputToFork } from '../tools/fork.ts';
import type { RecordMatchOptions } from '../tools/record.ts';
import { describeFailure, FailureCounter, isMistake } from '../tools/strategy-failures.ts';
import { playSeeds, type SeedsProgress, type SeedsTally } from './fork-seeds.ts';
import { requireLists, requireUsed, withRunner } from './match-setup.ts';
import type { OutputOptions, RoundProgress, StrategyOptions, TaskOptions } from './options.ts';

const MOST_MISTAKES_TOLD = 5;

export interface ForkOptions
  extends
    Omit<WrittenChanges, 'seed'>,
    OutputOptions,
    StrategyOptions,
    TaskOptions<RoundProgress & Partial<SeedsProgress>> {
  /** The last round to keep. */
  readonly round: number;
  /** A new seed for the rounds that follow. */
  readonly seed?: string | number;
  /** Ends after this many rounds in all. */
  readonly rounds?: number;
  /** If the source is itself a fork, leaves out its changes after `round`. */
  readonly dropLater?: boolean;
  /** Takes the actions through `round` from the replay, so that an edited bot can play on from the recorded position. */
  readonly recordedActions?: boolean;
  /** Plays on once for each of these seeds, as in `1..100`. The first is the one that is written. */
  readonly seeds?: string;
}

/** Without an `output`, the fork is played and not kept. */
type UnwrittenForkOptions = Omit<ForkOptions, 'output'> & Partial<OutputOptions>;

type MatchEnd = Pick<MatchResult, 'rounds' | 'outcome' | 'winner' | 'stop' | 'forfeits'>;

/** The tally comes only with `seeds`. */
export interface ForkResult extends MatchEnd, Partial<SeedsTally> {
  readonly file: string;
  readonly bytes: number;
  readonly round: number;
  readonly changes: readonly Intervention[];
  /** The last round whose actions were taken from the source, if any were. */
  readonly recordedThrough?: number;
  readonly source: MatchEnd;
}

type UnwrittenFork = Omit<ForkResult, 'file' | 'bytes'> & Partial<ForkResult>;

/** Keeps a match through one round, changes something, and plays on. Aborting keeps what has been played so far. */
export function fork(file: string, options: ForkOptions): Promise<ForkResult>;
export function fork(file: string, options: UnwrittenForkOptions): Promise<UnwrittenFork>;
export async function fork(file: string, options: UnwrittenForkOptions): Promise<UnwrittenFork> {
  const { round, rounds, dropLater, recordedActions, output, force, signal, onProgress } = options;
  requireLists(options);
  if (rounds !== undefined && rounds <= round) {
    const problem = `It counts from the start of the match, so it must be more than ${round}.`;
    throw optionError('rounds', String(rounds), problem);
  }
  const seeds = options.seeds === undefined ? undefined : new Seeds(String(options.seeds));
  if (seeds && options.seed !== undefined)
    throw optionError('seed', String(options.seed), 'Give either one seed or many, not both.');
  return withReplayFile(file, async (source) => {
    const point = await forkPoint(source, round);
    return withRunner(
      options,
      async (runner) => {
        const input = await inputToFork(source, runner, { round, file, rounds, recordedActions });
        const planFor = (seed?: string | number) => ({
          round,
          changes: readChanges(point, runner, { ...options, seed: seed?.toString() }),
          dropLater,
        });
        const plan = planFor(seeds?.at(0) ?? options.seed);
        requireUsed(runner, forkedInput(input, plan));
        const lastRound = input.scenario.rules.maxRounds;
        const counter = new FailureCounter(runner.stamps.map(({ name }) => name));
        const onRound: RecordMatchOptions['onRound'] = (played, after, stage) => {
          // The last round that is kept only shows the counter who is on the board.
          if (played.number >= round)
            counter.add(played.number > round ? played : { ...played, plans: [] }, after, stage);
          onProgress?.({ round: played.number, lastRound, ...(seeds && { finished: 0, total: seeds.count }) });
        };
        const play = (write: ByteSink) => forkReplay(source, runner, input, plan, write, { signal, onRound });
        const written =
          output === undefined
            ? undefined
            : await keepRecording(output, play, { inputs: [file, ...runner.files], force });
        const { result, header } = written ?? (await play(() => {}));
        for (const mistake of counter.failures.filter(isMistake).slice(0, MOST_MISTAKES_TOLD))
          options.onWarning?.(`${seeds ? `With seed ${seeds.at(0)}` : 'In the fork'}, ${describeFailure(mistake)}`);
        const tally =
          seeds &&
          (await playSeeds(runner, point, seeds, result, (seed) => forkedInput(input, planFor(seed)), options));
        return {
          ...(written && { file: written.file, bytes: written.sizeBytes }),
          round,
          changes: plan.changes,
          recordedThrough: header.recordedThrough,
          ...endOf(result),
          source: endOf(source.result),
          ...tally,
        };
      },
      { file, header: source.header },
    );
  });
}

function endOf({ rounds, outcome, winner, stop, forfeits }: MatchResult): MatchEnd {
  return { rounds, outcome, winner, stop, forfeits };
}
