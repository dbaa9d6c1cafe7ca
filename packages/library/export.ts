import { basename, extname } from 'node:path';
import { ArenaError, optionError } from '../core/errors.ts';
import { momentWithin, type Moment } from '../core/moment.ts';
import { checkRound, rangeWithin, type RangeOptions } from '../exports/range.ts';
import { readStandaloneViewer } from '../host/dist.ts';
import { writePieces } from '../host/output-file.ts';
import { withChecksum } from '../host/replaceable.ts';
import { withReplayFile } from '../host/replay-file.ts';
import { checkMoment } from '../reading/moments.ts';
import { describeRounds } from '../replay/damage.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { chooseMoment, readLink, type MomentOptions } from './link.ts';
import type { RoundProgress, TaskOptions } from './options.ts';

export type ExportType = 'jsonl' | 'csv' | 'yaml' | 'html' | 'gif' | 'png';

export interface ExportOptions extends MomentOptions, TaskOptions<RoundProgress> {
  /** The file to write, whose ending picks the format. A function is given JSON Lines, a piece at a time. */
  readonly output: string | ((piece: string) => unknown);
  /** The first and the last round to include. */
  readonly from?: number;
  readonly to?: number;
  /** The side of a cell in a picture, in pixels. */
  readonly scale?: number;
  /** A GIF's frames a second, from 0.1 to 50. Default 10. */
  readonly fps?: number;
  /** Replaces a scenario file even if it was edited. */
  readonly force?: boolean;
}

export interface ExportResult {
  readonly type: ExportType;
  readonly bytes: number;
  /** False if a table or a GIF lacks rounds because the replay is damaged or cut off. */
  readonly complete: boolean;
}

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'export-ending': { readonly ending: string };
    'export-option': { readonly takes: readonly string[] };
    'export-round-and-range': object;
    'export-incomplete': object;
    'gif-thinned': object;
  }
}

const RANGE = ['from', 'to', 'round'] as const;
const SELECTION = ['unit', 'spawner', 'cell'] as const;
const FORMAT_OPTIONS = [...RANGE, 'turn', ...SELECTION, 'scale', 'fps'] as const;

interface Job extends ExportOptions, RangeOptions {
  readonly replay: ReplayReader;
  readonly file: string;
  readonly moment: Moment;
}

interface Format {
  readonly takes: readonly (typeof FORMAT_OPTIONS)[number][];
  /** Whether it runs over rounds, in which case `round` is a range of one, and damage leaves gaps in it. */
  readonly isStreamed?: true;
  pieces(job: Job): AsyncIterable<string | Uint8Array>;
}

/** Each format loads its code only when it is used. */
const FORMATS: Record<ExportType, Format> = {
  jsonl: {
    takes: RANGE,
    isStreamed: true,
    async *pieces(job) {
      yield* (await import('../exports/tables.ts')).jsonLines(job.replay, job);
    },
  },
  csv: {
    takes: RANGE,
    isStreamed: true,
    async *pieces(job) {
      yield* (await import('../exports/tables.ts')).teamCsv(job.replay, job);
    },
  },
  gif: {
    takes: [...RANGE, ...SELECTION, 'scale', 'fps'],
    isStreamed: true,
    async *pieces(job) {
      const onThinned = (step: number) => warn(job, `The GIF shows one round in ${step}.`, 'gif-thinned');
      yield* (await import('../exports/gif.ts')).gifOf(job.replay, { ...job, onThinned });
    },
  },
  png: {
    takes: ['round', 'turn', ...SELECTION, 'scale'],
    async *pieces(job) {
      yield (await import('../exports/png.ts')).pngOf(job.replay, job);
    },
  },
  html: { takes: [...RANGE, 'turn', ...SELECTION], pieces: page },
  yaml: { takes: [], pieces: scenario },
};

/** Writes a replay as data, a page or a picture. `source` is the path of a replay or a report, or a link into one. */
export async function exportReplay(source: string, options: ExportOptions): Promise<ExportResult> {
  const { output, signal, onWarning, onProgress } = options;
  const type = typeof output === 'function' ? 'jsonl' : typeOf(output);
  const format = FORMATS[type];
  checkOptions(type, options);
  const { file, moment: linked } = readLink(source);

  return withReplayFile(file, async (replay) => {
    const moment = chooseMoment(options, linked, replay.moment);
    if (options.round !== undefined) checkRound(replay, options.round);
    if (format.takes.includes('unit'))
      await checkMoment(replay, type === 'gif' ? { selection: moment.selection } : moment);
    const hasRange = options.from !== undefined || options.to !== undefined;
    // A link only points out its selection in a GIF, which would otherwise have a single frame.
    const only =
      format.isStreamed && !hasRange ? (options.round ?? (type === 'gif' ? undefined : linked.round)) : undefined;
    const { from, to } = rangeWithin(replay, only === undefined ? options : { from: only, to: only });

    let complete = true;
    const warnOfGap = (message: string) => {
      complete = false;
      warn(options, message, 'export-incomplete');
    };
    for (const problem of replay.damage.problems) (format.isStreamed ? warnOfGap : onWarning)?.(`${file}: ${problem}`);
    const pieces = format.pieces({
      ...options,
      replay,
      file,
      moment,
      from,
      to,
      onLost: (lost) => warnOfGap(`The export leaves out ${describeRounds(lost)}, lost to damage.`),
      onRound: (round) => onProgress?.({ round, lastRound: to }),
    });

    const kind = type === 'yaml' ? 'scenario' : undefined;
    const bytes = await writePieces(output, pieces, { inputs: [file], kind, force: options.force, signal });
    return { type, bytes, complete };
  });
}

function typeOf(output: string): ExportType {
  const ending = extname(output).slice(1).toLowerCase();
  const type = ending.replace(/^yml$/, 'yaml').replace(/^htm$/, 'html');
  if (Object.hasOwn(FORMATS, type)) return type as ExportType;
  const message = `Cannot tell what to write to ${output}: the name must end in .jsonl, .csv, .yaml, .html, .gif or .png.`;
  throw new ArenaError('usage', message, undefined, { kind: 'export-ending', ending });
}

function checkOptions(type: ExportType, options: ExportOptions): void {
  const { takes, isStreamed } = FORMATS[type];
  const { from, to, round, fps = 10 } = options;
  const option = FORMAT_OPTIONS.find((name) => options[name] !== undefined && !takes.includes(name));
  if (option) {
    const details = { kind: 'export-option', takes } as const;
    throw optionError(option, undefined, `A .${type} export has no such option.`, details);
  }
  if (isStreamed && round !== undefined && (from ?? to) !== undefined)
    throw new ArenaError('usage', 'A round and a range were both given.', undefined, {
      kind: 'export-round-and-range',
    });
  // Browsers slow down any GIF that is faster.
  if (!(fps >= 0.1 && fps <= 50)) throw optionError('fps', String(fps), 'Expected a number from 0.1 to 50.');
}

function warn({ onWarning }: ExportOptions, message: string, kind: 'export-incomplete' | 'gif-thinned'): void {
  onWarning?.(message, { message, problem: message, details: { kind } });
}

async function* page({ replay, file, moment, round, ...job }: Job): AsyncGenerator<string> {
  const { checkPageSize, pageWith, replayBytes } = await import('../exports/page.ts');
  const range = rangeWithin(replay, job);
  if (round !== undefined) checkRound({ firstRound: range.from, lastRound: range.to }, round);
  const bytes = await replayBytes(replay, range, checkPageSize);
  const opensAt = moment.turn === undefined ? moment : { ...moment, round: moment.round ?? replay.lastRound };
  yield pageWith(await readStandaloneViewer(), {
    replay: bytes,
    name: basename(file),
    moment: momentWithin(opensAt, range),
  });
}

async function* scenario({ replay: { header, stage }, file, output }: Job): AsyncGenerator<string> {
  const { checkScenario } = await import('../scenario/load.ts');
  const { scenarioToYaml } = await import('../scenario/print.ts');
  const { withRecordComment } = await import('../scenario/record-comment.ts');
  const { strategiesUsed } = await import('../tools/replay-input.ts');
  const known = [{ name: 'pawn' }, ...stage.strategies.map(({ name }) => ({ name }))];
  const { scenario } = checkScenario(header.scenario, { strategies: known, file });
  const own = header.strategies.map(({ name }) => name);
  const used = strategiesUsed({ scenario, interventions: [] });
  const settings = { ...header, strategies: own.filter((name) => used.has(name)), forkStrategies: own };
  yield withChecksum(withRecordComment(scenarioToYaml(scenario), basename(String(output)), settings));
}
