import { strToU8, zipSync, type Zippable } from 'fflate';
import { formatLink, type Moment } from '../core/moment.ts';
import { decidingUnit } from '../reading/moments.ts';
import { strategyFolder } from '../replay/container/zip.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { explainInReplay } from '../words/explain.ts';
import { reportMarkdown } from './markdown.ts';
import { pageWith, replayBytes } from './page.ts';
import { pngOf } from './png.ts';

/** A user's strategy with the files that it imports, by paths relative to the folder that holds them all. */
export interface StrategySource {
  readonly name: string;
  /** A program has none. Its files are there to be read, and nothing runs them from the report. */
  readonly entry?: string;
  /** The entry is first, and the order is that of the strategy's hash. */
  readonly files: ReadonlyMap<string, string>;
  /** What the sandbox runs, as its steps depend on the compiler. */
  readonly compiled?: readonly object[];
}

export interface ReportOptions {
  /** The viewer's `standalone.html`. */
  readonly viewer: string;
  /** The zip's own name, without a folder. */
  readonly fileName: string;
  /** The version of arena. */
  readonly version: string;
  readonly moment: Moment;
  readonly note?: string;
  readonly sources?: readonly StrategySource[];
}

/** Past this size the page holds only the rounds around the moment, so that the zip is not twice the replay. */
const WHOLE_IN_PAGE_BYTES = 5_000_000;
const ROUNDS_AROUND = 10;
/** The earliest date that a zip can hold. Having no time zone, it is stored alike everywhere. */
const NO_DATE = '1980-01-01T00:00:00';

/** A bug report: the replay, a page that opens at the moment, a picture, and Markdown to paste. */
export async function reportOf(
  replay: ReplayReader,
  options: ReportOptions,
): Promise<{ zip: Uint8Array; markdown: string }> {
  const { viewer, sources = [] } = options;
  const { round = replay.lastRound, turn, selection } = options.moment;
  const moment = { round, turn, selection };
  const unit = await decidingUnit(replay, moment);
  const picture = await pngOf(replay, { moment });
  const decision = unit === undefined ? undefined : await explainInReplay(replay, { round, unit });
  const runnable = sources.filter(({ entry }) => entry !== undefined);
  const sourceEntries = new Map(runnable.map(({ name, entry }) => [name, `${strategyFolder(name)}/${entry}`]));
  const programs = sources.filter(({ entry }) => entry === undefined).map(({ name }) => name);
  const { problems } = await replay.checkIntegrity();
  const markdown = reportMarkdown(replay, { ...options, moment, decision, sourceEntries, programs, problems });

  const whole = await replayBytes(replay);
  const around = { from: round - ROUNDS_AROUND, to: round + ROUNDS_AROUND };
  const inPage = whole.length > WHOLE_IN_PAGE_BYTES ? await replayBytes(replay, around) : whole;
  const entries: Zippable = {
    // Stored as it is, so that a reader can seek in it without unpacking.
    'replay.rpl': [whole, { level: 0 }],
    'replay.html': strToU8(pageWith(viewer, { replay: inPage, name: 'replay.rpl', moment })),
    'moment.png': [picture, { level: 0 }],
    'moment.txt': strToU8(`${formatLink('replay.rpl', moment)}\n`),
    'report.md': strToU8(markdown),
  };
  for (const { name, entry, files, compiled } of sources) {
    const manifest = { files: [...files.keys()], compiled, ...(entry === undefined && { isProgram: true }) };
    entries[`${strategyFolder(name)}.json`] = strToU8(JSON.stringify(manifest));
    for (const [path, text] of files) entries[`${strategyFolder(name)}/${path}`] = strToU8(text);
  }
  return { zip: zipSync(entries, { mtime: NO_DATE }), markdown };
}
