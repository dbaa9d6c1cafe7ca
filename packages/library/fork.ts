import { optionError } from '../core/errors.ts';
import type { Intervention } from '../core/intervention.ts';
import { keepRecording } from '../host/record-file.ts';
import { withReplayFile } from '../host/replay-file.ts';
import type { MatchResult } from '../replay/replay.ts';
import { readChanges, type WrittenChanges } from '../tools/fork-changes.ts';
import { forkedInput, forkPoint, forkReplay } from '../tools/fork.ts';
import { playableInput } from '../tools/replay-input.ts';
import { requireLists, requireUsed, withRunner } from './match-setup.ts';
import type { OutputOptions, RoundProgress, StrategyOptions, TaskOptions } from './options.ts';

export interface ForkOptions
  extends Omit<WrittenChanges, 'seed'>, OutputOptions, StrategyOptions, TaskOptions<RoundProgress> {
  /** The last round to keep. */
  readonly round: number;
  /** A new seed for the rounds that follow. */
  readonly seed?: string | number;
  /** Ends after this many rounds in all. */
  readonly rounds?: number;
  /** If the source is itself a fork, leaves out its changes after `round`. */
  readonly dropLater?: boolean;
}

type MatchEnd = Pick<MatchResult, 'rounds' | 'outcome' | 'winner' | 'stop' | 'forfeits'>;

export interface ForkResult extends MatchEnd {
  readonly file: string;
  readonly bytes: number;
  readonly round: number;
  readonly changes: readonly Intervention[];
  readonly source: MatchEnd;
}

/** Keeps a match through one round, changes something, and plays on. Aborting keeps the rounds played so far. */
export async function fork(file: string, options: ForkOptions): Promise<ForkResult> {
  const { round, rounds, dropLater, output, force, signal, onProgress } = options;
  requireLists(options);
  if (rounds !== undefined && rounds <= round) {
    const problem = `It counts from the start of the match, so it must be more than ${round}.`;
    throw optionError('rounds', String(rounds), problem);
  }
  return withReplayFile(file, async (source) => {
    const point = await forkPoint(source, round);
    return withRunner(
      options,
      async (runner) => {
        const { input } = playableInput(source.header, runner, { file, rounds, forfeits: source.result.forfeits });
        const changes = readChanges(point, runner, { ...options, seed: options.seed?.toString() });
        const plan = { round, changes, dropLater };
        requireUsed(runner, forkedInput(input, plan));
        const lastRound = input.scenario.rules.maxRounds;
        const onRound = ({ number }: { number: number }) => onProgress?.({ round: number, lastRound });
        const written = await keepRecording(
          output,
          (write) => forkReplay(source, runner, input, plan, write, { signal, onRound }),
          { inputs: [file, ...runner.files], force },
        );
        const ends = { ...endOf(written.result), source: endOf(source.result) };
        return { file: written.file, bytes: written.sizeBytes, round, changes, ...ends };
      },
      { file, header: source.header },
    );
  });
}

function endOf({ rounds, outcome, winner, stop, forfeits }: MatchResult): MatchEnd {
  return { rounds, outcome, winner, stop, forfeits };
}
