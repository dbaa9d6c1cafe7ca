import { basename, extname } from 'node:path';
import { ArenaError } from '../../../core/errors.ts';
import { checkRound, rangeWithin, type RangeOptions } from '../../../exports/range.ts';
import { withChecksum } from '../../../host/replaceable.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import { note } from '../../output.ts';

export const SHAPING_FLAGS = ['from', 'to', 'round', 'unit', 'scale', 'fps'] as const;
export type Shaping = Partial<Record<(typeof SHAPING_FLAGS)[number], number>>;

interface Format {
  readonly name: string;
  readonly takes: readonly (keyof Shaping)[];
  pieces(replay: ReplayReader, options: Shaping & RangeOptions & { file: string }): AsyncIterable<string | Uint8Array>;
}

/** For a format that runs over rounds, `--round` is a range of one. */
function oneRoundOrRange<Options extends Shaping>(options: Options): Options {
  if (options.round === undefined) return options;
  if (options.from !== undefined || options.to !== undefined) {
    throw new ArenaError('usage', 'Give either --round, or --from and --to.');
  }
  return { ...options, from: options.round, to: options.round };
}

const JSON_LINES: Format = {
  name: 'jsonl',
  takes: ['from', 'to', 'round'],
  async *pieces(replay, options) {
    yield* (await import('../../../exports/json-lines.ts')).jsonLines(replay, oneRoundOrRange(options));
  },
};

const CSV: Format = {
  name: 'csv',
  takes: ['from', 'to', 'round'],
  async *pieces(replay, options) {
    yield* (await import('../../../exports/csv.ts')).teamCsv(replay, oneRoundOrRange(options));
  },
};

export const YAML: Format = {
  name: 'yaml',
  takes: [],
  async *pieces({ header, stage }, { file }) {
    const { checkScenario } = await import('../../../scenario/load.ts');
    const { scenarioToYaml } = await import('../../../scenario/print.ts');
    const strategies = [{ name: 'pawn' }, ...stage.strategies.map(({ name }) => ({ name }))];
    yield withChecksum(scenarioToYaml(checkScenario(header.scenario, { strategies, file }).scenario));
    if (header.interventions.length > 0) note('The changes that this fork makes are no part of its scenario.');
  },
};

const PAGE: Format = {
  name: 'html',
  takes: ['from', 'to', 'round', 'unit'],
  async *pieces(replay, { from, to, round, unit, file }) {
    const { checkPageSize, pageWith } = await import('../../../exports/page.ts');
    const { replayBytes } = await import('../../../exports/replay-bytes.ts');
    const { readStandaloneViewer } = await import('./standalone.ts');
    const range = rangeWithin(replay, { from, to });
    if (round !== undefined) checkRound({ firstRound: range.from, lastRound: range.to }, round);
    const bytes = await replayBytes(replay, range, checkPageSize);
    yield pageWith(await readStandaloneViewer(), { replay: bytes, name: basename(file), round, unit });
  },
};

const GIF: Format = {
  name: 'gif',
  takes: SHAPING_FLAGS,
  async *pieces(replay, options) {
    const { gifOf } = await import('../../../exports/gif.ts');
    const onThinned = (step: number) => note(`The GIF shows one round in ${step}. Use --from and --to to show fewer.`);
    yield* gifOf(replay, { ...oneRoundOrRange(options), onThinned });
  },
};

const PNG: Format = {
  name: 'png',
  takes: ['round', 'unit', 'scale'],
  async *pieces(replay, options) {
    yield (await import('../../../exports/png.ts')).pngOf(replay, options);
  },
};

const BY_ENDING = new Map(
  Object.entries({ jsonl: JSON_LINES, csv: CSV, yaml: YAML, yml: YAML, html: PAGE, htm: PAGE, gif: GIF, png: PNG }),
);

const OTHER_COMMANDS = new Map([
  ['rpl', ' For some of the rounds as a replay, use `arena clip`.'],
  ['zip', ' For a bug report, use `arena report`.'],
]);

export function formatFor(output: string): Format {
  const ending = extname(output).slice(1).toLowerCase();
  const format = output === '-' ? JSON_LINES : BY_ENDING.get(ending);
  if (format) return format;
  const endings = '.jsonl, .csv, .yaml, .html, .gif or .png';
  throw new ArenaError(
    'usage',
    `Cannot tell what to write to ${output}: the name must end in ${endings}.${OTHER_COMMANDS.get(ending) ?? ''}`,
  );
}
