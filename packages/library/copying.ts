// `clip` and `repair` both copy some of a replay's rounds into a new file.
import type { Moment } from '../core/moment.ts';
import { rangeWithin } from '../exports/range.ts';
import { writeOutput } from '../host/output-file.ts';
import { withReplayFile } from '../host/replay-file.ts';
import { clipReplay, repairReplay, type Repair } from '../replay/copy.ts';
import { describeRounds } from '../replay/damage.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import type { OutputOptions, RoundProgress, TaskOptions } from './options.ts';

export type RepairOptions = OutputOptions & TaskOptions<RoundProgress>;

export interface ClipOptions extends RepairOptions, Partial<RoundRange> {
  /** Where the clip opens. */
  readonly moment?: Moment;
}

export interface ClipResult extends RoundRange {
  readonly file: string;
  readonly bytes: number;
}

export interface RepairResult {
  readonly file: string;
  readonly bytes: number;
  /** The number of the last round. */
  readonly rounds: number;
  readonly keptRounds: number;
  readonly lost: readonly RoundRange[];
  /** The last round of a file that has no footer, since it does not say how many followed. Otherwise null. */
  readonly lostAfter: number | null;
  readonly problems: readonly string[];
}

/** Keeps a range of rounds as a replay of its own. */
export function clip(file: string, options: ClipOptions): Promise<ClipResult> {
  const { output, force, from, to, moment } = options;
  return withReplayFile(file, async (replay) => {
    const range = rangeWithin(replay, { from, to });
    if ((from ?? range.from) !== range.from || (to ?? range.to) !== range.to) {
      const held = describeRounds({ from: replay.firstRound, to: replay.lastRound });
      options.onWarning?.(`The range is cut short: ${file} holds ${held}.`);
    }
    const source = watched(replay, range.to, options);
    const guard = { inputs: [file], kind: 'replay', force } as const;
    return {
      file: output,
      bytes: await writeOutput(output, (write) => clipReplay(source, { ...range, moment }, write), guard),
      ...range,
    };
  });
}

/** Saves every intact round of a damaged or unfinished replay. */
export function repair(file: string, options: RepairOptions): Promise<RepairResult> {
  const { output, force } = options;
  return withReplayFile(file, async (replay) => {
    const { problems } = await replay.checkIntegrity();
    const source = watched(replay, replay.lastRound, options);
    let repaired!: Repair;
    const guard = { inputs: [file], kind: 'replay', force } as const;
    const bytes = await writeOutput(output, async (write) => (repaired = await repairReplay(source, write)), guard);
    const { keptRounds, lost, result } = repaired;
    const lostAfter = replay.complete ? null : replay.lastRound;
    return { file: output, bytes, rounds: result.rounds, keptRounds, lost, lostAfter, problems };
  });
}

/** Makes the replay report progress, and heed the signal, as its rounds are read. */
function watched(replay: ReplayReader, lastRound: number, { signal, onProgress }: RepairOptions): ReplayReader {
  const read = replay.transitions.bind(replay);
  replay.transitions = async function* (range) {
    for await (const transition of read(range)) {
      signal?.throwIfAborted();
      onProgress?.({ round: transition.round.number, lastRound });
      yield transition;
    }
  };
  return replay;
}
