import { abilityClaims } from '../core/ability-claims.ts';
import type { Stage } from '../core/stage.ts';
import { withReplayFile } from '../host/replay-file.ts';
import type { Integrity, ReplayReader } from '../replay/replay.ts';
import { unitReportOf, type UnitReport, type UnitSummary } from '../tools/unit-report.ts';
import type { RoundProgress, TaskOptions } from './options.ts';

const LARGEST_CHECKED_BYTES = 8_000_000;

export interface InfoOptions extends Omit<TaskOptions<RoundProgress>, 'onWarning'> {
  /** Whether to check every chunk. Default: with `units`, and for a file of up to 8 MB. */
  readonly check?: boolean;
  /** Reads every round, to say how each unit fared. */
  readonly units?: boolean;
}

export type InfoResult = ReturnType<typeof infoOf>;

/** All that `info` reads from a file. */
export interface Inspection {
  readonly file: string;
  readonly replay: ReplayReader;
  readonly integrity: Integrity & { readonly checked: boolean };
  readonly report?: UnitReport;
}

/** A replay's settings, outcome, teams and integrity. */
export async function info(file: string, options: InfoOptions = {}): Promise<InfoResult> {
  return infoOf(await inspectReplay(file, options));
}

export function inspectReplay(file: string, { check, units, signal, onProgress }: InfoOptions): Promise<Inspection> {
  return withReplayFile(file, async (replay) => {
    signal?.throwIfAborted();
    const checked = check ?? (units === true || replay.sizeBytes <= LARGEST_CHECKED_BYTES);
    const { intact, lost, problems } = checked ? await replay.checkIntegrity() : replay.damage;
    const onRound = (round: number) => {
      signal?.throwIfAborted();
      onProgress?.({ round, lastRound: replay.lastRound });
    };
    const report = units ? await unitReportOf(replay, onRound) : undefined;
    return { file, replay, integrity: { checked, intact, lost, problems }, report };
  });
}

export function infoOf({ file, replay, integrity, report }: Inspection) {
  const { header, stage, sizeBytes: bytes, firstRound, complete } = replay;
  const { trace, interventions, recordedThrough } = header;
  // An iterable, as a list of millions of units would not fit in memory.
  const units = report && {
    *[Symbol.iterator]() {
      for (const summary of report.units()) yield unitFigures(stage, summary);
    },
  };
  return {
    file,
    bytes,
    ...matchFacts(replay),
    firstRound,
    trace,
    interventions,
    recordedThrough,
    complete,
    integrity,
    units,
  };
}

/** The fields that the results of `record` and `info` have in common. */
export function matchFacts({ header, stage, result }: Pick<ReplayReader, 'header' | 'stage' | 'result'>) {
  const { format, rules, seed, strategies } = header;
  const { rounds, outcome, winner, unitRounds, hash, teams, stop, forfeits = [] } = result;
  return {
    format,
    rules,
    name: stage.name,
    seed,
    strategies,
    rounds,
    outcome,
    winner,
    stop,
    forfeits,
    /** `fuel` is what a team got each round. Both it and `fuelUsed` are absent if it was unlimited. */
    ...(header.sandbox && { sandbox: true, fuel: header.fuel, fuelUsed: result.fuel }),
    abilityClaims: abilityClaims(stage, strategies),
    unitRounds,
    hash,
    teams,
  };
}

function unitFigures(stage: Stage, summary: UnitSummary) {
  const { unit, team, strategy, place, fate, roundsSurvived, turns, damageDealt, damageTaken } = summary;
  const { name, icon } = stage.kinds[summary.kind];
  return {
    unit,
    team,
    name,
    icon,
    strategy,
    place,
    fate,
    killedBy: summary.killedBy?.unit ?? null,
    roundsSurvived,
    turns,
    damageDealt,
    damageTaken,
    idle: Object.fromEntries(summary.idle),
    failed: Object.fromEntries(summary.failed),
  };
}
