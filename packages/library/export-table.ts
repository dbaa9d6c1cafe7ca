import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { parseCondition, type Condition } from '../conditions/parse.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import type { TraceValue } from '../core/trace.ts';
import { csvPieces, parquetPieces, type Cell, type Column } from '../exports/table-writers.ts';
import { writePieces } from '../host/output-file.ts';
import { findReplayFiles, openReplayFile } from '../host/replay-file.ts';
import { describeRounds } from '../replay/damage.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import { untestedText } from '../tools/wording.ts';
import type { FileProgress, TaskOptions } from './options.ts';
import { TABLE_LAYOUTS, type NamedColumns, type Row, type TableLayout } from './table-rows.ts';

export interface TableProgress extends FileProgress {
  /** The replays are read twice if their strategies name some of the columns: first for those names. */
  readonly step: 'columns' | 'rows';
  /** How many files this step has finished, of `files`. */
  readonly done: number;
  readonly files: number;
}

export interface ExportTableOptions extends Partial<RoundRange>, TaskOptions<TableProgress> {
  readonly table: 'events' | 'units' | 'rounds';
  /** The `.csv` or `.parquet` file to write. A function is given CSV, a piece at a time. */
  readonly output: string | ((piece: string) => unknown);
  /** A condition. Only the events that match it get a row. */
  readonly where?: string;
}

export interface ExportTableResult {
  readonly type: 'csv' | 'parquet';
  readonly bytes: number;
  readonly rows: number;
  /** How many replays could be opened. */
  readonly replays: number;
  /** False if rows may be missing, because a file is damaged or lacks the traces that `where` needs. */
  readonly complete: boolean;
}

const COMMON_COLUMNS: readonly Column[] = [
  { name: 'file', type: 'text' },
  { name: 'seed', type: 'text' },
  { name: 'team', type: 'int32' },
  { name: 'teamName', type: 'text' },
  { name: 'strategy', type: 'text' },
];
/** A strategy may make up a new name in every turn. */
const MAX_NAMED_COLUMNS = 200;

/** Writes one flat table for any number of replays, zips or folders of them. It warns of a damaged file, and goes on. */
export async function exportTable(
  paths: string | readonly string[],
  options: ExportTableOptions,
): Promise<ExportTableResult> {
  const { output } = options;
  checkOptions(options);
  const type = typeof output === 'function' ? 'csv' : typeOf(output);
  const condition = parseCondition(options.where ?? 'round >= 0');
  // A file that is named both by itself and through its folder would count twice in every sum.
  const files = [...new Map((await findReplayFiles(paths)).map((file) => [resolve(file), file])).values()];
  const reader = new TableReader(files, condition, options);
  async function* pieces() {
    yield* (type === 'csv' ? csvPieces : parquetPieces)(await reader.table());
  }
  const bytes = await writePieces(output, pieces(), { inputs: files, signal: options.signal });
  return { type, bytes, rows: reader.rows, replays: reader.replays, complete: reader.complete };
}

function checkOptions(options: ExportTableOptions): void {
  const { table, from = 0, to = Infinity } = options;
  if (!Object.hasOwn(TABLE_LAYOUTS, table)) throw optionError('table', table, 'Expected events, units or rounds.');
  if (options.where !== undefined && table !== 'events')
    throw optionError('where', undefined, 'It applies only to the table of events.');
  if (table === 'units' && (options.from ?? options.to) !== undefined)
    throw new ArenaError('usage', 'The table of units covers whole replays, so it takes no rounds. Cut a clip first.');
  if (from > to) throw optionError('from', String(from), `It comes after the last round to include, ${to}.`);
}

function typeOf(output: string): ExportTableResult['type'] {
  const ending = extname(output).slice(1).toLowerCase();
  if (ending === 'csv' || ending === 'parquet') return ending;
  throw new ArenaError('usage', `Cannot write a table to ${output}: the name must end in .csv or .parquet.`);
}

/** Reads the replays one at a time, and keeps count of what it could read. */
class TableReader {
  rows = 0;
  replays = 0;
  complete = true;
  readonly #files: readonly string[];
  readonly #condition: Condition;
  readonly #options: ExportTableOptions;
  readonly #layout: TableLayout;

  constructor(files: readonly string[], condition: Condition, options: ExportTableOptions) {
    this.#files = files;
    this.#condition = condition;
    this.#options = options;
    this.#layout = TABLE_LAYOUTS[options.table];
  }

  async table() {
    const named = this.#layout.named && (await this.#findNames(this.#layout.named));
    const columns = [...COMMON_COLUMNS, ...this.#layout.columns, ...(named?.columns ?? [])];
    return { columns, batches: this.#batches(named) };
  }

  /** Damage is passed over in silence here, since reading the rows meets it again. */
  async #findNames(named: NamedColumns): Promise<NamedCells> {
    const types = new Map<string, Column['type']>();
    let hasOthers = false;
    for (const [done, file] of this.#files.entries()) {
      const replay = await openReplayFile(file).catch(ignoreBadInput);
      if (!replay) continue;
      try {
        const range = this.#rangeIn(replay);
        if (!range || !named.mayBeIn(replay)) continue;
        for await (const { round } of replay.transitions({ ...range, onLost: () => {} })) {
          this.#reach('columns', done, round.number, range.to);
          for (const [name, value] of named.valuesIn(round)) {
            const type = named.areCounts ? 'int32' : typeOfValue(value);
            const known = types.get(name);
            if (known === undefined && types.size === MAX_NAMED_COLUMNS) hasOthers = true;
            else if (known !== type) types.set(name, known === undefined ? type : 'text');
          }
        }
      } catch (error) {
        ignoreBadInput(error);
      } finally {
        await replay.close();
      }
    }
    return new NamedCells(named, types, hasOthers);
  }

  async *#batches(named: NamedCells | undefined): AsyncGenerator<Iterable<Cell[]>> {
    const labels = withoutPrivateFolders(this.#files);
    let hasRounds = false;
    for (const [done, file] of this.#files.entries()) {
      const replay = await openReplayFile(file).catch((error: unknown) => {
        if (!(error instanceof ArenaError) || this.#files.length === 1) throw error;
        this.#warnOfGap(file, `${error.message} The table leaves it out.`);
      });
      if (!replay) continue;
      this.replays++;
      try {
        hasRounds ||= this.#rangeIn(replay) !== undefined;
        const teamNames = new Map(replay.stage.teams.map(({ team, name }) => [team, name]));
        const cellsOf = ({ team, strategy, cells, named: values }: Row) => {
          this.rows++;
          const common: Cell[] = [labels[done], replay.header.seed, team, teamNames.get(team!), strategy];
          return common.concat(cells, named?.cellsOf(values) ?? []);
        };
        for await (const rows of this.#batchesOf(replay, done)) yield mapLazily(rows, cellsOf);
      } catch (error) {
        if (!(error instanceof ArenaError)) throw error;
        this.#warnOfGap(file, `${file}: ${error.message} The table leaves out the rest of it.`);
      } finally {
        await replay.close();
      }
    }
    if (this.replays === 0) throw new ArenaError('file', 'None of the files could be read, so nothing was written.');
    if (!hasRounds) throw new ArenaError('usage', 'No replay has any of the rounds to include.');
    this.#checkCondition();
  }

  async *#batchesOf(replay: ReplayReader, done: number): AsyncGenerator<Iterable<Row>> {
    const file = this.#files[done];
    for (const problem of replay.damage.problems) this.#warnOfGap(file, `${file}: ${problem}`);
    const range = this.#rangeIn(replay);
    if (!range) return;
    yield* this.#layout.batches(replay, {
      ...range,
      condition: this.#condition,
      onRound: (round) => this.#reach('rows', done, round, range.to),
      onLost: (lost) => this.#warnOfGap(file, `${file} is damaged: the table leaves out ${describeRounds(lost)}.`),
      onUntested: (turns) => this.#warnOfGap(file, `${file}: ${untestedText(turns)}`),
    });
  }

  /** A misspelled name must not pass for an empty table. It is sure to be one only if all rounds were read. */
  #checkCondition(): void {
    const { from, to, onWarning } = this.#options;
    if (this.complete && from === undefined && to === undefined) return this.#condition.checkNames();
    if (this.complete) this.#condition.checkTeamsAndStrategies();
    for (const name of this.#condition.untracedNames) onWarning?.(`No trace in these rounds has "${name}".`);
  }

  /** Replays differ in length, so one that lacks the rounds asked for simply has no rows. */
  #rangeIn({ firstRound, lastRound }: ReplayReader): RoundRange | undefined {
    const from = Math.max(this.#options.from ?? 0, firstRound);
    const to = Math.min(this.#options.to ?? Infinity, lastRound);
    return from <= to ? { from, to } : undefined;
  }

  #reach(step: TableProgress['step'], done: number, round: number, lastRound: number): void {
    this.#options.signal?.throwIfAborted();
    this.#options.onProgress?.({ step, done, files: this.#files.length, file: this.#files[done], round, lastRound });
  }

  #warnOfGap(file: string, message: string): void {
    this.complete = false;
    const details = { kind: 'export-incomplete' } as const;
    this.#options.onWarning?.(message, { message, problem: message, place: { file }, details });
  }
}

/** Puts a row's named values into their columns. Names past the limit share a last column, as a JSON object. */
class NamedCells {
  readonly columns: Column[];
  readonly #indexes: ReadonlyMap<string, number>;
  readonly #empty: readonly Cell[];
  readonly #hasOthers: boolean;

  constructor({ prefix, areCounts }: NamedColumns, types: ReadonlyMap<string, Column['type']>, hasOthers: boolean) {
    const names = [...types.keys()].sort();
    this.#indexes = new Map(names.map((name, index) => [name, index]));
    this.#hasOthers = hasOthers;
    this.columns = names.map((name) => ({ name: `${prefix}.${name}`, type: types.get(name)! }));
    if (hasOthers) this.columns.push({ name: `${prefix}Others`, type: 'text' });
    this.#empty = this.columns.map(({ type }) => (areCounts && type !== 'text' ? 0 : undefined));
  }

  cellsOf(values: Row['named']): readonly Cell[] {
    if (!values) return this.#empty;
    const cells = [...this.#empty];
    const others: [string, TraceValue][] = [];
    for (const [name, value] of values) {
      const index = this.#indexes.get(name);
      if (index === undefined) others.push([name, typeof value === 'number' && !isFinite(value) ? `${value}` : value]);
      else cells[index] = this.columns[index].type === 'text' ? String(value) : value;
    }
    if (this.#hasOthers && others.length > 0) cells[cells.length - 1] = JSON.stringify(Object.fromEntries(others));
    return cells;
  }
}

function typeOfValue(value: TraceValue): Column['type'] {
  return typeof value === 'number' ? 'double' : typeof value === 'boolean' ? 'boolean' : 'text';
}

function ignoreBadInput(error: unknown): undefined {
  if (!(error instanceof ArenaError)) throw error;
}

function* mapLazily<From, To>(items: Iterable<From>, convert: (item: From) => To): Generator<To> {
  for (const item of items) yield convert(item);
}

/**
 * A table gets passed around, and an absolute path names its user. Such paths are made relative to the current folder
 * if that holds them all, and otherwise to the deepest folder that does.
 */
function withoutPrivateFolders(files: readonly string[]): string[] {
  const absolute = files.filter((file) => isAbsolute(file)).map((file) => resolve(file));
  const holdsAll = (folder: string) => absolute.every((file) => file.startsWith(join(folder, sep)));
  let root = process.cwd();
  if (root === dirname(root) || !holdsAll(root)) root = dirname(absolute.at(0) ?? root);
  while (!holdsAll(root) && root !== dirname(root)) root = dirname(root);
  return files.map((file) => (isAbsolute(file) ? relative(root, file) : file).replaceAll(sep, '/'));
}
